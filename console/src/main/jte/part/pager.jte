@import dev.keelson.console.page.*
@import dev.keelson.console.store.Counts

@param dev.keelson.console.store.Slice<?> slice
@param String address

<%-- It stands above its list, and a link keeps the focus on the next page, so that Enter turns one page after another. --%>
@if(slice.pages() > 1)
  <nav class="pager" id="pager" aria-label="Pages">
    @if(slice.page() > 1)
      <a class="button" id="previous" rel="prev" href="${Links.page(address, slice.page() - 1)}#previous">Previous</a>
    @endif
    @if(slice.page() < slice.pages())
      <a class="button" id="next" rel="next" href="${Links.page(address, slice.page() + 1)}#next">Next</a>
    @endif
    <form action="${java.net.URI.create(address).getRawPath()}#pager">
      @for(var term : Links.query(address))
        <input type="hidden" name="${term.getKey()}" value="${term.getValue()}">
      @endfor
      <label>Page <input name="page" value="${slice.page()}" type="number" min="1" max="${slice.pages()}"></label>
      of ${Counts.of(slice.pages())}
    </form>
  </nav>
@endif
