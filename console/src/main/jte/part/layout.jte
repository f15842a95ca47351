@import dev.keelson.console.page.*
@import gg.jte.Content

@param Frame frame
@param String title
@param String section = ""
@param String live = ""
@param Content content

<%-- A page that is live is fetched again from that address, which after a refused form is not the browser's. --%>
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · ${frame.product()}</title>
  <link rel="icon" href="/assets/icon.svg">
  <link rel="stylesheet" href="/assets/console.css">
  <script type="module" src="/assets/copy.js"></script>
  @if(!live.isEmpty())
    <script type="module" src="/assets/live.js"></script>
  @endif
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header>
  <a class="brand" href="/"><img src="/assets/icon.svg" alt="" width="22" height="22">${frame.product()}</a>
  @if(frame.session().isPresent())
    <nav aria-label="Sections">
      <a href="/" aria-current="${section.equals("fleet")}">Fleet</a>
      <a href="/groups" aria-current="${section.equals("groups")}">Groups</a>
      <a href="/releases" aria-current="${section.equals("releases")}">Releases</a>
      <a href="/rollouts" aria-current="${section.equals("rollouts")}">Rollouts</a>
      <a href="/audit" aria-current="${section.equals("audit")}">Audit</a>
      @if(frame.isAdmin())
        <a href="/access" aria-current="${section.equals("access")}">Access</a>
        <a href="/webhook" aria-current="${section.equals("webhook")}">Webhook</a>
      @endif
    </nav>
    <div class="operator">
      <a href="/account" title="Change your password"><bdi>${frame.operator()}</bdi></a>
      @template.part.button(frame = frame, action = "/sign-out", label = "Sign out", look = "quiet")
    </div>
  @endif
</header>
<p id="stale" role="alert" hidden></p>
@if(!frame.problemWith("").isEmpty())
  <div id="problem"><p class="notice bad" role="alert">${frame.problemWith("")}</p></div>
@endif
<main id="main" data-live="${live}">
  ${content}
</main>
</body>
</html>
