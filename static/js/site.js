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
