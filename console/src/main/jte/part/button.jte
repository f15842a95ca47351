@import dev.keelson.console.page.Frame

@param Frame frame
@param String action
@param String label
@param String look = ""
@param String name = ""
@param String value = ""

<form method="post" action="${action}">
  <input type="hidden" name="csrf" value="${frame.csrf()}">
  <button class="${look}" name="${name}" value="${value}">${label}</button>
</form>
