@param String text
@param String label

<div class="command">
  <pre><code>${text}</code></pre>
  <button type="button" data-copy aria-label="Copy ${label}">Copy</button>
</div>
