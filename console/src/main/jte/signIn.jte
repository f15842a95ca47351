@param dev.keelson.console.page.Frame frame
@param String name
@param boolean unclaimed

@template.part.layout(frame = frame, title = "Sign in", content = @`
  <section class="card narrow">
    <h1>Sign in</h1>
    @if(unclaimed)
      <p>This console has no operator yet. Open the one-time link that it printed when it started.</p>
    @else
      @template.part.problem(frame)
      <form class="stack" method="post" action="/sign-in">
        <label>Name <input name="name" value="${name}" autocomplete="username" required autofocus></label>
        <label>Password <input name="password" type="password" autocomplete="current-password" required></label>
        <button class="primary">Sign in</button>
      </form>
    @endif
    <p class="soft">For a new link, or a new password, run <code>keelson console invite</code> where the console runs.</p>
  </section>
`)
