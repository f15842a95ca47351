@param dev.keelson.console.page.Frame frame
@param String action
@param String label
@param String look = ""
@param String name = ""
@param String value = ""

<form method="post" action="${action}">
  @template.part.proof(frame)
  <button class="${look}" name="${name}" value="${value}">${label}</button>
</form>
