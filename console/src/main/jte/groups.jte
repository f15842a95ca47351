@import dev.keelson.console.page.*
@import dev.keelson.console.store.Counts
@import dev.keelson.console.fleet.Filter
@import dev.keelson.console.rollout.ChannelFollower.Outlook

@param Frame frame
@param java.util.List<GroupPages.Row> groups

@template.part.layout(frame = frame, title = "Groups", section = "groups", live = "/groups", content = @`
  <div class="title"><h1>Groups</h1></div>
  <section class="card">
    <p class="soft">A machine is in the group of the token that it joined with, until it is moved from its own page. A rollout can
      go through groups in order, and a group can follow a channel.</p>
    @if(!groups.isEmpty())
      <table>
        <thead><tr><th>Group</th><th>Machines</th><th>Follows</th><td></td></tr></thead>
        <tbody>
        @for(var group : groups)
          <tr id="g-${group.name()}">
            <th scope="row"><bdi>${group.name()}</bdi></th>
            <td><a href="${Links.fleet(Filter.ALL.inGroup(group.name()))}">${Counts.of(group.census().total(), "machine")}</a></td>
            <td class="text line">
              @if(group.subscription().isEmpty())
                <span class="soft">No channel</span>
              @else
                !{Outlook outlook = group.outlook().get();}
                <p><strong>${group.subscription().get().channel()}</strong> <span class="soft">· set by <bdi>${group.subscription().get().setBy()}</bdi></span></p>
                @if(outlook instanceof Outlook.Due due)
                  <p>${due.offer().version().toString()} is due to be rolled out.</p>
                @elseif(outlook instanceof Outlook.Idle idle)
                  <p>It offers ${idle.version().toString()}, and no machine is waiting to be asked.</p>
                @elseif(outlook instanceof Outlook.Behind behind)
                  <p>It starts nothing until <a href="${behind.rollout().page()}">${behind.rollout().title()}</a>, has ended.
                    @template.part.badge(Badge.of(behind.rollout()))</p>
                @elseif(outlook instanceof Outlook.Shunned shunned)
                  <p class="fault">${shunned.rollout().version().toString()} ${shunned.rollout().hasHalted() ? "halted" : "was cancelled"} in
                    <a href="${shunned.rollout().page()}">rollout ${shunned.rollout().id()}</a>, so only an operator starts it again.</p>
                @elseif(outlook instanceof Outlook.Blocked blocked)
                  <p class="fault">${blocked.sentence()}</p>
                @endif
              @endif
            </td>
            <td class="end">
              @if(frame.mayOperate())
                <a class="button" href="${Links.to("/groups/follow", "group", group.name())}"
                   aria-label="Choose a channel for ${group.name()}">Choose a channel</a>
              @endif
            </td>
          </tr>
        @endfor
        </tbody>
      </table>
    @endif
  </section>
`)
