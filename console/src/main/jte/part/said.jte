@param dev.keelson.console.page.Frame frame
@param dev.keelson.console.fleet.Request request

@if(request.receipt().isPresent())
  <p class="soft">It said @template.part.time(frame, request.changedAt()): <q>${request.receipt().get().line()}</q></p>
@endif
