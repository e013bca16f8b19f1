// The builder by keyboard.
(() => {
  const clicks = document.getElementById("clicks");
  const box = document.querySelector("form.search").elements.q;
  // Until the next keystroke in the box, Ctrl+Z there means the card and not the text.
  let justAdded = false;
  box.addEventListener("input", () => (justAdded = false));

  // A search brings the deck too, if it has been changed in another tab.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.headers["Deck-Version"] = clicks.elements.version.value;
  });

  // The server finds the card, because the rows on the page may be a keystroke behind the box.
  function addNamed() {
    const button = Object.assign(document.createElement("button"), { name: "edit", value: `add-named ${box.value}` });
    clicks.append(button);
    clicks.requestSubmit(button);
    button.remove();
    box.select();
    justAdded = true;
  }

  function move(from, step) {
    const list = from.closest(".card-rows") ?? document.querySelector("#pool .card-rows");
    const buttons = [...(list?.querySelectorAll("li > button:last-of-type") ?? [])];
    const next = buttons.findIndex((button) => button.parentElement === from.parentElement) + step;
    (next < 0 ? box : buttons[next])?.focus();
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    const control = event.ctrlKey || event.metaKey;
    const typing = target.matches("input, select, textarea") && !(control && justAdded && target === box);
    if (event.isComposing || event.altKey) return;
    if (key === "Enter" && target === box && /^[^:<>=]*[^:<>=\s][^:<>=]*$/.test(box.value)) addNamed();
    else if (step && (target === box || target.closest(".card-rows"))) move(target, step);
    else if (key.toLowerCase() === (control ? "z" : "u") && !event.shiftKey && !typing) {
      document.getElementById("undo").click();
    } else return;
    event.preventDefault();
  });
})();
