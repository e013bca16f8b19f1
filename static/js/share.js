// Copies the link beside a button. A page served over plain HTTP has no clipboard, and selects the link instead.
document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  const link = target.previousElementSibling;
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    target.textContent = "Copied";
  } catch {
    target.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
});
