@param java.util.List<dev.keelson.console.page.Badge> badges

@for(var badge : badges)
  @template.part.badge(badge)
@endfor
