// Shows the Copy buttons where the browser allows copying. Elsewhere, a click on the text selects all of it.
if (navigator.clipboard) {
  document.documentElement.classList.add("copies");
  document.addEventListener("click", async ({ target }) => {
    if (target.matches("[data-copy]")) {
      await navigator.clipboard.writeText(target.previousElementSibling.textContent);
      target.textContent = "Copied";
    }
  });
}
