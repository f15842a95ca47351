@param java.util.function.UnaryOperator<String> settings
@param String name
@param String label
@param String hint

<label>${label}
  <input name="${name}" value="${settings.apply(name)}" inputmode="numeric" required aria-describedby="${name}-hint">
</label>
<small id="${name}-hint">${hint}</small>
