// htmx swaps nothing in when a request fails, so say that it did.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => {
    const trouble = document.getElementById("trouble");
    trouble.hidden = false;
    trouble.scrollIntoView({ block: "nearest" });
  });
}
document.addEventListener("htmx:afterSwap", () => {
  document.getElementById("trouble").hidden = true;
});
// A rate limit's answer is the form, with the refusal above it.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status === 429) Object.assign(detail, { shouldSwap: true, isError: false });
});

// A queued request sends the button that was pressed for it, not whichever was pressed last.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const button = detail.triggeringEvent?.submitter;
  if (button?.name) detail.formData.set(button.name, button.value);
});
