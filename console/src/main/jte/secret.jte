@import dev.keelson.console.page.*
@import dev.keelson.console.access.Grant

@param Frame frame
@param Grant grant
@param String secret
@param String console
@param JoinCommands commands

@template.part.layout(frame = frame, title = "Copy it now", section = "access", content = @`
  <section class="card medium">
    <h1>Copy it now</h1>
    <p>This is ${grant.describe()}. This page shows it for ten minutes. The console keeps only its hash.</p>
    @if(grant.kind() == Grant.Kind.ENROLMENT)
      @if(!commands.isSafe())
        <p class="notice warn">Machines refuse a console that is not on https. Put a TLS proxy in front of this one, and start it with
          <code>--public-url</code>.</p>
      @endif
      <p>On each machine, these commands install ${frame.product()} and have it join. It is listed under its host name, unless you add
        <code>--name NAME</code> at the end.</p>
      <p class="soft">Neither starts a service that its publisher has not set to start by itself. The same script does that with <code>start</code>.</p>
      <h2>Linux and macOS</h2>
      @template.part.command(commands.shell(), "the commands for Linux and macOS")
      <h2>Windows, in PowerShell</h2>
      @template.part.command(commands.powerShell(), "the commands for Windows")
      <h2>The token alone</h2>
      @template.part.command(secret, "the token")
    @elseif(grant.kind() == Grant.Kind.API)
      @template.part.command(secret, "the token")
      <p>A script sends it to <code>${console}/api/v1/</code> as <code>Authorization: Bearer TOKEN</code>.</p>
    @else
      @template.part.command(console + SignInPages.JOIN + secret, "the link")
      <p>It works once, within a day, for whoever opens it.</p>
    @endif
    <a class="button" href="${grant.kind() == Grant.Kind.ENROLMENT ? "/" : "/access"}">Done</a>
  </section>
`)
