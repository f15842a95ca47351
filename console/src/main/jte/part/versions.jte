@import dev.keelson.console.page.*
@import dev.keelson.console.store.Counts
@import dev.keelson.console.fleet.Filter
@import dev.keelson.release.Version
@import java.util.*

@param List<Map.Entry<Version, Integer>> versions
@param int total
@param Filter filter
@param dev.keelson.console.site.Shelf shelf

<ul class="chart">
  @for(var entry : versions.stream().sorted(Map.Entry.<Version, Integer>comparingByKey().reversed()).toList())
    <li>
      <span class="clipped" title="${entry.getKey().toString()}">${entry.getKey().toString()}</span>
      <svg class="bar" aria-hidden="true">
        <rect class="${shelf.withdrawal(entry.getKey()).isPresent() ? "bad" : "busy"}" height="100%"
              width="${Display.percent(entry.getValue(), total)}"></rect>
      </svg>
      <a href="${Links.fleet(filter.on(Optional.of(entry.getKey())))}"
         aria-label="${Counts.of(entry.getValue(), "machine")} on ${entry.getKey().toString()}">${Counts.of(entry.getValue(), "machine")}</a>
    </li>
  @endfor
</ul>
