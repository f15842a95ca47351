@import dev.keelson.console.page.Frame
@import gg.jte.Content

@param Frame frame
@param String title
@param String section = ""
@param boolean live = false
@param Content content

<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · ${frame.product()}</title>
  <link rel="icon" href="/assets/icon.svg">
  <link rel="stylesheet" href="/assets/console.css">
  @if(live)
    <script type="module" src="/assets/live.js"></script>
  @endif
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header>
  <a class="brand" href="/"><img src="/assets/icon.svg" alt="" width="22" height="22">${frame.product()}</a>
  @if(!frame.operator().isEmpty())
    <nav aria-label="Sections">
      <a href="/" aria-current="${section.equals("fleet")}">Fleet</a>
      <a href="/releases" aria-current="${section.equals("releases")}">Releases</a>
      <a href="/rollouts" aria-current="${section.equals("rollouts")}">Rollouts</a>
      <a href="/access" aria-current="${section.equals("access")}">Access</a>
    </nav>
    <div class="operator">
      <span>${frame.operator()}</span>
      @template.part.button(frame = frame, action = "/sign-out", label = "Sign out", look = "quiet")
    </div>
  @endif
</header>
<p id="stale" role="alert" hidden>The console does not answer, so this page may be out of date. Trying again.</p>
<main id="main">
  ${content}
</main>
</body>
</html>
