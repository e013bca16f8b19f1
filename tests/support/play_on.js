// Plays the board's own controls until there is nothing left to press, and returns what it pressed.
// It finds a control and presses it in one step, so no poll can redraw the board in between.
async ({ until, watching, patience }) => {
  const board = document.getElementById("board");
  const find = (selector) => board.querySelector(selector);
  const pressed = [];

  const event = (type) =>
    new Promise((resolve, reject) => {
      board.addEventListener(type, resolve, { once: true });
      setTimeout(() => reject(new Error(`No ${type} came to: ${find(".dock").innerText}`)), patience);
    });

  async function press(button) {
    const answered = event("htmx:afterRequest");
    pressed.push(button.textContent.trim());
    button.click();
    const { detail } = await answered;
    if (!detail.successful || find(".dock [role=alert]")) throw new Error(`Refused: ${find(".dock").innerText}`);
  }

  // As a newcomer might: declines what may be declined, and otherwise takes the first that is offered.
  function decide() {
    const plain = find("#decision [name=answer][value=null], #decision [name=answer][value=false]") ?? find("#decision [name=answer]");
    if (plain) return plain;
    if (find("#lineup") && !find("[data-suggested]")) return find("#decision [hx-get]");
    for (const input of board.querySelectorAll("[data-take]")) {
      if (board.querySelectorAll(`[name="${input.name}"]:checked`).length < input.dataset.take) input.click();
    }
    return find("[data-confirm]");
  }

  function next() {
    if (until && find(".scoreline").textContent.includes(until)) return null;
    if (find("[data-next]")) return find(watching ? "[data-next]" : "[data-next] + button");
    return find("#decision") ? decide() : find("[data-lift]");
  }

  while (!find("[data-next], #decision, [data-lift], [data-ended]")) {
    // Coming back to the tab makes it poll at once.
    const redrawn = event("htmx:afterSettle");
    document.dispatchEvent(new Event("visibilitychange"));
    await redrawn;
  }
  for (let button; (button = next()); ) await press(button);
  return pressed;
}
