@import dev.keelson.console.access.Operators

@param dev.keelson.console.page.Frame frame
@param String name

@template.part.layout(frame = frame, title = "Become an operator", content = @`
  <section class="card narrow">
    <h1>Become an operator</h1>
    <p>Operators choose which signed release of ${frame.product()} each machine runs. Your name goes with each request.</p>
    @template.part.problem(frame)
    <form class="stack" method="post">
      <label>Name <input name="name" value="${name}" autocomplete="username" maxlength="40" required autofocus></label>
      <label>Password
        <input name="password" type="password" autocomplete="new-password" minlength="${Operators.SHORTEST_PASSWORD}"
               required aria-describedby="password-hint">
      </label>
      <small id="password-hint">At least ${Operators.SHORTEST_PASSWORD} characters.</small>
      <button class="primary">Continue</button>
    </form>
  </section>
`)
