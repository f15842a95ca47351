@param dev.keelson.console.page.Frame frame

@if(!frame.problem().isEmpty())
  <p class="notice bad" role="alert">${frame.problem()}</p>
@endif
