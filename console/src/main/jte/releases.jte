@import dev.keelson.console.page.*
@import dev.keelson.console.store.Counts
@import dev.keelson.console.fleet.*
@import dev.keelson.console.site.Shelf
@import dev.keelson.release.*
@import java.util.*

@param Frame frame
@param Advice advice
@param List<Shelf.Listed> releases

!{Shelf shelf = advice.shelf();}
!{Census census = advice.census();}
@template.part.layout(frame = frame, title = "Releases", section = "releases", live = "/releases", content = @`
  <div class="title"><h1>Releases</h1></div>
  @for(String fault : shelf.faults())
    <p class="notice bad">${fault}</p>
  @endfor
  @if(shelf.catalog().versions().isEmpty() && shelf.faults().isEmpty())
    <section class="card empty">
      <h2>Nothing has been published yet</h2>
      <p>Run <code>keelson release</code> into the site that this console serves. The console holds no signing key, so it
        can only choose among what you sign.</p>
    </section>
  @endif
  @if(!shelf.channels().isEmpty())
    <section class="card" id="channels">
      <h2>Channels</h2>
      <p class="soft">A new install gets its channel's version, and so does <code>self upgrade</code>. Move a channel with <code>keelson channel</code>.</p>
      <dl class="facts">
        @for(var channel : shelf.channels())
          <div>
            <dt>${channel.name()}</dt>
            <dd>
              ${channel.version().toString()}
              @if(channel.share().isPresent())
                <small>and ${channel.newest().toString()} for ${channel.share().get().percent()}% of machines</small>
              @endif
              @if(shelf.withdrawal(channel.version()).isPresent())
                @template.part.badge(Badge.WITHDRAWN)
              @elseif(channel.hasExpired(frame.now()))
                <span class="badge bad">Expired</span>
              @elseif(channel.expires().isPresent())
                <small>expires @template.part.time(frame, channel.expires().get())</small>
              @endif
            </dd>
          </div>
        @endfor
      </dl>
    </section>
  @endif
  @if(!releases.isEmpty())
    <section class="card" id="releases">
      <h2>${shelf.versions().size() > releases.size() ? "The newest " + releases.size() + " of " : ""}${Counts.of(shelf.versions().size(), "release")}</h2>
      <table>
        <thead><tr><th>Version</th><th>Builds</th><th>On</th><td></td></tr></thead>
        <tbody>
        @for(var listed : releases)
          !{Version version = listed.version();}
          <tr id="v-${version.toString()}">
            <th scope="row">
              ${version.toString()}
              @if(listed.offer().isEmpty())
                <span class="badge bad">Unusable</span>
              @endif
              @if(advice.halted().containsKey(version))
                <a class="badge bad" href="${advice.halted().get(version).page()}">Halted in rollout ${advice.halted().get(version).id()}</a>
              @elseif(advice.failed().contains(version))
                <span class="badge warn">Has failed</span>
              @elseif(advice.isAiling(version))
                <span class="badge warn">Mostly stopped or silent</span>
              @endif
              @if(version.isPrerelease())
                <span class="badge idle">Prerelease</span>
              @endif
            </th>
            <td class="text line">
              @if(listed.offer().isEmpty())
                <span class="fault">${listed.fault()}</span>
              @else
                !{Release release = listed.offer().get().release();}
                @for(var build : release.builds().entrySet())
                  <span class="build soft">${build.getKey().id()}, ${Display.megabytes(build.getValue().downloadSize())}</span>
                @endfor
                @if(!release.notes().isEmpty())
                  <details><summary>Notes</summary><p class="notes">${release.notes()}</p></details>
                @endif
              @endif
            </td>
            <td><a href="${Links.machinesOn(version)}">${Counts.of(census.on(version), "machine")}</a></td>
            <td class="end">
              @if(frame.mayOperate() && listed.offer().filter(offer -> census.that(Fit.DUE, offer).total() > 0).isPresent())
                <a class="button" href="${Links.plan(version)}" aria-label="Roll out ${version.toString()}">Roll out</a>
              @endif
            </td>
          </tr>
        @endfor
        </tbody>
      </table>
    </section>
  @endif
  @if(!shelf.catalog().withdrawn().isEmpty())
    <section class="card" id="withdrawn">
      <h2>Withdrawn</h2>
      @for(Version version : new TreeSet<>(shelf.catalog().withdrawn().keySet()).reversed())
        <div class="entry" id="w-${version.toString()}">@template.part.withdrawal(frame, version, advice)</div>
      @endfor
    </section>
  @endif
`)
