// Typing a card in: a chosen name fills in its record, and totals show their averages.
const typing = document.getElementById("typing");
const boxes = typing.elements;
const names = document.getElementById("names");
const STATS = ["ppg", "apg", "rpg", "spg", "bpg"];
let filled = {};

function showAverages() {
  const games = Number(boxes.games.value);
  for (const stat of STATS) {
    const text = boxes[stat].value.trim();
    const isTotal = boxes.shows.value === "totals" && /^(\d+|[1-9]\d{0,2}[.,]\d{3})$/.test(text);
    const tenths = Math.floor((20 * Number(text.replace(/[.,]/, "")) + games) / (2 * games));
    const average = isTotal && games > 0 ? `${(tenths / 10).toFixed(1)} ${stat.toUpperCase()}` : "";
    typing.querySelector(`output[data-of=${stat}]`).value = average;
  }
}

// Another name must not inherit the figures that the last one brought.
function forgetPlayer() {
  boxes.player.value = "";
  for (const [name, value] of Object.entries(filled)) {
    if (name !== "name" && boxes[name].value === value) boxes[name].value = "";
  }
  filled = {};
}

names.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-fills]");
  if (!chosen) return;
  filled = Object.fromEntries(Object.entries(JSON.parse(chosen.dataset.fills)).filter(([, value]) => value !== ""));
  for (const [name, value] of Object.entries(filled)) boxes[name].value = value;
  names.replaceChildren();
  showAverages();
  (filled.ppg ? typing.querySelector("button.primary") : boxes.games).focus();
});

// Names that arrive after the typist has moved on would only push the form about.
names.addEventListener("htmx:beforeSwap", (event) => {
  if (!names.parentElement.contains(document.activeElement)) event.preventDefault();
});

typing.addEventListener("input", ({ target }) => {
  if (target === boxes.name) forgetPlayer();
  showAverages();
});

// Enter moves along the season's row, as a keypad has no Tab.
typing.addEventListener("keydown", (event) => {
  const row = ["name", "games", ...STATS, "ft_pct"];
  const next = row.includes(event.target.name) && row[row.indexOf(event.target.name) + 1];
  if (event.key === "Enter" && next) {
    event.preventDefault();
    names.replaceChildren();
    boxes[next].focus();
  }
});

showAverages();
if (!boxes.name.value) boxes.name.focus();
