// Choosing PICKUP's lanes: a card that is moved changes places with the one that was there.
document.addEventListener(
  "change",
  ({ target }) => {
    const lanes = target.closest("[data-lanes]");
    if (!lanes) return;
    const chosen = [...lanes.querySelectorAll("input:checked")];
    const twin = chosen.find((input) => input !== target && input.value === target.value);
    if (!twin) return;
    const inItsLane = [...lanes.querySelectorAll(`[name="${twin.name}"]`)];
    inItsLane.find((input) => chosen.every((one) => one.value !== input.value)).checked = true;
  },
  true,
);
