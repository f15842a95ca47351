@import dev.keelson.console.page.*
@import dev.keelson.console.store.Counts
@import dev.keelson.console.fleet.*
@import dev.keelson.console.rollout.*

@param String name
@param Rollout rollout
@param Requests.Selection selection
@param Progress progress

<li>
  <bdi>${name}</bdi>
  @template.part.progress(progress)
  <span>
    <a href="${Links.rollout(rollout, selection.in(Standing.UPGRADED))}#machines">${Counts.of(progress.in(Standing.UPGRADED))}</a> of
    <a href="${Links.rollout(rollout, selection)}#machines">${Counts.of(progress.total())}</a>
  </span>
</li>
