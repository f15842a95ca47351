@import dev.keelson.console.page.*
@import dev.keelson.console.store.Counts
@import dev.keelson.release.Version
@import java.util.*

@param Frame frame
@param Version version
@param Advice advice

!{int left = advice.census().on(version);}
<p>The publisher has withdrawn ${version.toString()}, saying ${Display.quoted(advice.shelf().withdrawal(version).orElse(""))}
  @if(left == 0)
    No machine is on it.
  @else
    It is still on <a href="${Links.machinesOn(version)}">${Counts.of(left, "machine")}</a>.
  @endif
</p>
@if(frame.mayOperate())
  @for(Version refuge : advice.refugesFrom(version))
    <a class="button primary" href="${Links.plan(refuge, Optional.of(version), List.of())}">Move to ${refuge.toString()}</a>
  @endfor
@endif
