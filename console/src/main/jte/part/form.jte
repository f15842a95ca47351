@import dev.keelson.console.page.*

@param Frame frame
@param Form form
@param String action
@param boolean focus = true

!{var first = form.fields().stream().filter(field -> field.kind().isShown()).findFirst();}
<form class="stack" method="post" action="${action}">
  @template.part.proof(frame)
  @for(var field : form.fields())
    @template.part.field(frame, field, focus && first.filter(field::equals).isPresent())
  @endfor
  <div class="row">
    <button class="${form.look()}">${form.button()}</button>
    @if(!form.back().isEmpty())
      <a class="button" href="${form.back()}">Go back</a>
    @endif
  </div>
</form>
