// The builder by keyboard.
(() => {
  const clicks = document.getElementById("clicks");
  const box = document.querySelector("form.search").elements.q;

  // The server finds the card, because the rows on the page may be a keystroke behind the box.
  function addNamed() {
    const button = Object.assign(document.createElement("button"), { name: "edit", value: `add-named ${box.value}` });
    clicks.append(button);
    clicks.requestSubmit(button);
    button.remove();
    box.select();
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
    if (event.isComposing || event.altKey) return;
    if (key === "Enter" && target === box && /^[^:<>=]*[^:<>=\s][^:<>=]*$/.test(box.value)) addNamed();
    else if (step && (target === box || target.closest(".card-rows"))) move(target, step);
    else if (key.toLowerCase() === (control ? "z" : "u") && !event.shiftKey && !target.matches("input, select, textarea")) {
      document.getElementById("undo").click();
    } else return;
    event.preventDefault();
  });
})();
