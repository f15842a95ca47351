@import dev.keelson.console.fleet.Request.State
@import dev.keelson.console.page.Words

@param dev.keelson.console.rollout.Progress progress

!{int good = progress.in(State.SUCCEEDED);}
!{int ended = good + progress.in(State.FAILED);}
!{int asked = ended + progress.in(State.SENT, State.TAKEN);}
<svg class="bar" aria-hidden="true">
  <rect class="busy" width="${Words.percent(asked, progress.total())}" height="100%"></rect>
  <rect class="bad" width="${Words.percent(ended, progress.total())}" height="100%"></rect>
  <rect class="good" width="${Words.percent(good, progress.total())}" height="100%"></rect>
</svg>
