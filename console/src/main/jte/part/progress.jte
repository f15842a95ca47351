@import dev.keelson.console.page.*
@import dev.keelson.console.fleet.Standing

@param dev.keelson.console.rollout.Progress progress

!{int good = progress.in(Standing.UPGRADED);}
!{int wrong = good + progress.in(Standing.WRONG);}
!{int unknown = wrong + progress.in(Standing.UNKNOWN, Standing.PASSED_OVER);}
!{int busy = unknown + progress.in(Standing.UNDER_WAY) + progress.in(Standing.WATCHED);}
<svg class="bar" aria-hidden="true">
  <rect class="busy" width="${Display.percent(busy, progress.total())}" height="100%"></rect>
  <rect class="warn" width="${Display.percent(unknown, progress.total())}" height="100%"></rect>
  <rect class="bad" width="${Display.percent(wrong, progress.total())}" height="100%"></rect>
  <rect class="good" width="${Display.percent(good, progress.total())}" height="100%"></rect>
</svg>
