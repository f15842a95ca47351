@param dev.keelson.console.page.Frame frame

<input type="hidden" name="csrf" value="${frame.csrf()}">
<input type="hidden" name="once" value="${frame.once()}">
