// The sentence of a page that only says no, such as a rate limit's or an outage's.
const refusalIn = (xhr) => new DOMParser().parseFromString(xhr.response, "text/html").getElementById("refusal")?.textContent;

// htmx swaps nothing in when a request fails, so say that it did.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    const trouble = document.getElementById("trouble");
    trouble.textContent = refusalIn(detail.xhr) ?? "That did not reach Card Court. Check your connection, and try again.";
    trouble.hidden = false;
    trouble.scrollIntoView({ block: "nearest" });
  });
}
document.addEventListener("htmx:afterSwap", () => {
  document.getElementById("trouble").hidden = true;
});
// A rate limit's answer is usually the form, with the refusal above it.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status === 429 && !refusalIn(detail.xhr)) Object.assign(detail, { shouldSwap: true, isError: false });
});

// A queued request sends the button that was pressed for it, not whichever was pressed last.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const button = detail.triggeringEvent?.submitter;
  if (button?.name) detail.formData.set(button.name, button.value);
});

// Buttons that print the page, or copy the field before them.
document.addEventListener("click", async ({ target }) => {
  if (target.matches("[data-print]")) print();
  if (target.matches("[data-copy]")) {
    const field = target.previousElementSibling;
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
