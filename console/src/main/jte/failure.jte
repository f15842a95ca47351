@param dev.keelson.console.page.Frame frame
@param String title
@param String sentence

@template.part.layout(frame = frame, title = title, content = @`
  <section class="card narrow">
    <h1>${title}</h1>
    <p role="alert">${sentence}</p>
    <p><a href="/">Go to the fleet</a></p>
  </section>
`)
