@import dev.keelson.console.page.*

@param Frame frame
@param String by
@param dev.keelson.console.store.Slice<dev.keelson.console.access.Audit.Entry> entries

!{String address = Links.to("/audit", "by", by);}
@template.part.layout(frame = frame, title = "Audit log", section = "audit", live = Links.page(address, entries.page()), content = @`
  <div class="title">
    <h1>Audit log</h1>
    @if(!by.isEmpty())
      <a href="/audit">Show everyone's</a>
    @endif
  </div>
  <section class="card">
    @template.part.pager(entries, address)
    <table id="list">
      <thead><tr><th>Who</th><th>When</th><th>What</th></tr></thead>
      <tbody>
      @for(var entry : entries.items())
        <tr>
          <th scope="row"><a href="${Links.to("/audit", "by", entry.by())}"><bdi>${entry.by()}</bdi></a></th>
          <td class="soft">@template.part.time(frame, entry.at())</td>
          <td class="text line">
            @if(entry.page().isEmpty())
              ${entry.line()}
            @else
              <a href="${entry.page()}">${entry.line()}</a>
            @endif
          </td>
        </tr>
      @endfor
      </tbody>
    </table>
  </section>
`)
