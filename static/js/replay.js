document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
  if (step && !event.target.matches("input") && !event.altKey && !event.metaKey) document.getElementById(step)?.click();
});
