// Legends' court: setting a lineup by tap, drag or keyboard, and showing where a Player Event will lie.
(() => {
  const DRAG_PIXELS = 8;
  const board = document.getElementById("board");

  function arrange(rules) {
    const numbers = (text) => text.split(" ").filter(Boolean);
    const [previous, mustStart] = [numbers(rules.dataset.previous), numbers(rules.dataset.mustStart)];
    const arena = board.querySelector(".arena");
    const spots = [...arena.querySelectorAll(".near .spot")];
    const bench = arena.querySelector(".near .bench");
    const cards = new Map([...arena.querySelectorAll("[data-player]")].map((card) => [card.dataset.player, card]));
    const inputs = [...rules.querySelectorAll("input")];
    const say = (text) => (rules.querySelector("[data-said]").textContent = text);
    let lineup = inputs.map((input, at) => input.value || spots[at].querySelector("[data-player]")?.dataset.player || null);
    let held = null;

    const stayers = (five) => five.filter((player, at) => player !== null && player === previous[at]);
    const barred = (five) => stayers(five).length > rules.dataset.mayStay;

    // Whoever stood there takes the mover's old place, unless rotation keeps him from it.
    function moved(player, to) {
      const five = [...lineup];
      const from = five.indexOf(player);
      if (from >= 0) five[from] = to === null ? null : five[to];
      if (to !== null) five[to] = player;
      if (from >= 0 && from !== to && barred(five) && five[from] === previous[from]) five[from] = null;
      return five;
    }

    function move(player, to) {
      const [five, card] = [moved(player, to), cards.get(player)];
      if (barred(five)) {
        say(`Rotation: ${card.dataset.name} played ${spots[to].dataset.position} in the last Game, and must move.`);
        return;
      }
      [lineup, held] = [five, null];
      say(`${card.dataset.name} ${to === null ? "is on the bench" : `starts at ${spots[to].dataset.position}`}.`);
      show();
      card.focus({ preventScroll: true });
    }

    function show() {
      for (const [player, card] of cards) {
        const spot = spots[lineup.indexOf(player)];
        if (spot && card.parentElement !== spot) spot.append(card);
        if (!spot && card.parentElement !== bench) bench.prepend(card);
        card.setAttribute("aria-pressed", player === held);
      }
      spots.forEach((spot, at) => {
        const closed = held !== null && barred(moved(held, at));
        spot.classList.toggle("barred", closed);
        spot.classList.toggle("open", held !== null && !closed);
        spot.querySelector(".stand").disabled = lineup[at] !== null;
        inputs[at].value = lineup[at] ?? "";
      });
      const met = {
        full: !lineup.includes(null),
        fresh: lineup.filter((player) => player !== null && !previous.includes(player)).length >= rules.dataset.fromBench,
        moved: !barred(lineup),
        staying: mustStart.every((player) => lineup.includes(player)),
      };
      for (const check of rules.querySelectorAll("[data-check]")) check.classList.toggle("met", met[check.dataset.check]);
      board.querySelector("[data-confirm]").disabled = Object.values(met).includes(false);
    }

    function drop(player, on) {
      const [spot, other] = [spots.indexOf(on?.closest(".spot")), on?.closest("[data-player]")?.dataset.player];
      const from = lineup.indexOf(player);
      if (spot >= 0) move(player, spot);
      else if (other && from >= 0) move(other, from);
      else if (bench.contains(on) && from >= 0) move(player, null);
      else return false;
      return true;
    }

    let dragged = false;
    arena.addEventListener("click", ({ target }) => {
      if (dragged) return;
      const tapped = target.closest("[data-player]")?.dataset.player ?? null;
      if (held !== null && tapped !== held && drop(held, target)) return;
      if (tapped === null && target.closest(".near .spot")) say("Tap a card first.");
      held = tapped === held ? null : tapped;
      show();
    });

    arena.addEventListener("keydown", ({ key, target }) => {
      const player = target.dataset.player;
      if (player && /^[1-5]$/.test(key)) move(player, key - 1);
      if (player && ["0", "Backspace", "Delete"].includes(key)) move(player, null);
      if (key === "Escape") held = null;
      show();
    });

    arena.addEventListener("pointerdown", (down) => {
      const card = down.target.closest("[data-player]");
      if (!card || down.button) return;
      const listening = new AbortController();
      const on = (type, listener) => document.addEventListener(type, listener, { signal: listening.signal });
      on("pointermove", ({ pageX, pageY }) => {
        const [x, y] = [pageX - down.pageX, pageY - down.pageY];
        if (!dragged && Math.hypot(x, y) < DRAG_PIXELS) return;
        [dragged, held] = [true, card.dataset.player];
        show();
        card.classList.add("dragged");
        card.style.translate = `${x}px ${y}px`;
      });
      const letGo = ({ type, clientX, clientY }) => {
        listening.abort();
        if (!dragged) return;
        const under = document.elementsFromPoint(clientX, clientY).find((element) => !card.contains(element));
        card.classList.remove("dragged");
        card.style.translate = "";
        if (type === "pointerup") drop(held, under);
        held = null;
        show();
        // The click that ends a drag is not a tap.
        setTimeout(() => (dragged = false));
      };
      on("pointerup", letGo);
      on("pointercancel", letGo);
    });
    show();
  }

  function previewMarkers() {
    for (const old of board.querySelectorAll(".marker.planned")) old.remove();
    for (const input of board.querySelectorAll('[data-kind="place_events"] input:checked')) {
      const marker = Object.assign(document.createElement("span"), { className: "marker planned" });
      marker.textContent = input.closest("fieldset").querySelector("legend").firstChild.textContent;
      board.querySelector(`.near [data-spot="${input.value}"] .markers`)?.append(marker);
    }
  }

  function arrive() {
    const rules = document.getElementById("lineup");
    if (rules) arrange(rules);
    previewMarkers();
  }

  // On the document, so that it runs after the frame has settled its inputs.
  document.addEventListener("htmx:afterSettle", arrive);
  board.addEventListener("change", previewMarkers);
  arrive();
})();
