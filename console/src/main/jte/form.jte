@import dev.keelson.console.page.*

@param Frame frame
@param Form form
@param String action

@template.part.layout(frame = frame, title = form.title(), content = @`
  <section class="card narrow">
    <h1>${form.title()}</h1>
    @for(String paragraph : form.paragraphs())
      <p>${paragraph}</p>
    @endfor
    @if(!form.button().isEmpty())
      @template.part.form(frame = frame, form = form, action = action)
    @elseif(!form.back().isEmpty())
      <a class="button" href="${form.back()}">Continue</a>
    @endif
  </section>
`)
