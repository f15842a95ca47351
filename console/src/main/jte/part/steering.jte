@import dev.keelson.console.rollout.*

@param dev.keelson.console.page.Frame frame
@param Situation situation

!{Rollout rollout = situation.rollout();}
<%-- The id makes it a new element in each state, so the focus never lands on a button with another meaning. --%>
<div class="row" id="steer-${rollout.state()}">
  @if(rollout.state() == Rollout.State.RUNNING)
    @template.part.button(frame = frame, action = rollout.page() + "/pause", label = "Pause")
  @elseif(situation.withdrawal().isEmpty() && rollout.state() == Rollout.State.PAUSED && situation.progress().newlyWrong() == 0)
    @template.part.button(frame = frame, action = rollout.page() + "/resume", label = "Resume", name = "seen", value = "0")
  @elseif(situation.withdrawal().isEmpty())
    <a class="button" href="${rollout.page()}/resume">Resume…</a>
  @endif
  <a class="button danger" id="cancel" href="${rollout.page()}/cancel">Cancel…</a>
</div>
