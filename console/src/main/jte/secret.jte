@import dev.keelson.console.access.Token.Kind

@param dev.keelson.console.page.Frame frame
@param Kind kind
@param String secret
@param String address

@template.part.layout(frame = frame, title = "Copy it now", section = "access", content = @`
  <section class="card narrow">
    <h1>Copy it now</h1>
    <p>The console keeps only its hash, so it cannot be shown again.</p>
    <p><code class="secret">${secret}</code></p>
    @if(kind == Kind.ENROLMENT)
      <p>Give it to the owners of machines, with this console's address, <code>${address}</code>.</p>
    @elseif(kind == Kind.API)
      <p>A script sends it to <code>${address}/api/v1/</code> as <code>Authorization: Bearer TOKEN</code>.</p>
    @else
      <p>Whoever opens this link within a day becomes an operator. It works once.</p>
    @endif
    <a class="button" href="/access">Done</a>
  </section>
`)
