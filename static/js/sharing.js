// Buttons that print the page, or copy a field.
document.addEventListener("click", async ({ target }) => {
  if (target.matches("[data-print]")) print();
  if (target.matches("[data-copy]")) {
    const field = document.getElementById(target.dataset.copy);
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      target.textContent = "Copied";
    } catch {
      // A site without HTTPS has no clipboard.
      target.textContent = "Selected: now copy it";
    }
  }
});
