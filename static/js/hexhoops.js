// The Hex Hoops court: choose a card, a player, a hex and a facing. The server has worked out what each choice allows.
(() => {
  const HEX = "M-9.2 0L-4.6-8H4.6L9.2 0L4.6 8H-4.6Z";
  const CONE = "M0 0L-520-300H520Z";
  const ARROW_KEYS = { ArrowUp: [0, -17], ArrowDown: [0, 17], ArrowLeft: [-15, 0], ArrowRight: [15, 0] };

  function draw(parent, tag, attributes, text = "") {
    const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    shape.textContent = text;
    return parent.appendChild(shape);
  }

  class Court {
    constructor(svg) {
      this.svg = svg;
      this.offense = +svg.dataset.offense;
    }

    layer(name) {
      const layer = this.svg.querySelector(`[data-layer=${name}]`);
      layer.replaceChildren();
      return layer;
    }

    player(number) {
      return this.svg.querySelector(`[data-player="${number}"]`);
    }

    centre(q, r) {
      const side = 1 - 2 * this.offense;
      return [15 * r * side, -8.6603 * (2 * q + r) * side];
    }

    angle(facing) {
      return 60 * facing + 180 * this.offense;
    }

    spotOf(player) {
      return player.dataset.spot.split(" ").map(Number);
    }

    showVision(x, y, angle) {
      // An inner <svg> clips the cone to the floor.
      const floor = { x: -115, y: -251, width: 230, height: 502, viewBox: "-115 -251 230 502" };
      const clipped = draw(this.layer("vision"), "svg", floor);
      draw(clipped, "path", { d: CONE, class: "hex-vision", transform: `translate(${x} ${y}) rotate(${angle})` });
    }
  }

  class Chooser {
    constructor(court, panel) {
      Object.assign(this, { court, panel }, JSON.parse(panel.dataset.previews));
      this.confirm = panel.closest("form").querySelector("[data-confirm]");
      panel.addEventListener("click", (event) => this.press(event.target));
      court.svg.addEventListener("keydown", (event) => this.type(event));
      const filled = JSON.parse(panel.dataset.filled || "null");
      const cards = [...panel.querySelectorAll("[data-card]:enabled")].map((card) => card.dataset.card);
      this.chooseCard(cards.includes(filled?.card) ? filled.card : (cards[0] ?? ""));
      if (filled) this.fillIn(filled);
    }

    find(selector) {
      return this.panel.querySelector(selector);
    }

    // A Pass is told apart by its receiver, and any other play by who moves.
    whose(play) {
      return play.receiver ?? play.player;
    }

    get offers() {
      return this.plays[this.card] ?? [];
    }

    get rows() {
      return this.play ? this.tables[this.play.table] : [];
    }

    fillIn(answer) {
      if (this.shifting) {
        this.find("[data-short] input").checked = answer.hexes === 1;
        return this.face(answer.direction);
      }
      this.choosePlayer(this.whose(answer));
      const row = this.rows.find(([q, r]) => q === answer.to?.[0] && r === answer.to?.[1]);
      if (row) this.chooseHex(row, answer.facing);
    }

    chooseCard(card) {
      this.card = card;
      // The hexes of a whole Defensive Shift, or 0 for any other card.
      this.shifting = +(this.find(`[data-card="${card}"]`)?.dataset.shift ?? 0);
      this.play = this.row = this.facing = undefined;
      const buttons = this.offers.map((play) => {
        const name = this.court.player(this.whose(play)).dataset.name;
        const button = Object.assign(document.createElement("button"), { type: "button", ariaLabel: name });
        button.textContent = name.split(" ").slice(1).join(" ") || name;
        button.dataset.choose = this.whose(play);
        return button;
      });
      const onlyHim = this.offers.length === 1 && this.offers[0].receiver === null;
      this.find("[data-who]").replaceChildren(...(onlyHim ? [] : buttons));
      if (this.offers.length === 1) this.choosePlayer(this.whose(this.offers[0]));
      else this.show();
    }

    choosePlayer(number) {
      const play = this.offers.find((offer) => this.whose(offer) === number);
      if (play) {
        this.play = play;
        this.chooseHex(this.rows[0]);
      }
      return Boolean(play);
    }

    chooseHex(row, facing = row[2]) {
      this.row = row;
      this.face(row[5][facing] === null ? row[2] : facing);
    }

    face(facing) {
      this.facing = facing;
      this.show();
    }

    turn() {
      const onwards = [1, 2, 3, 4, 5, 6].map((turn) => (this.facing + turn) % 6);
      this.face(onwards.find((facing) => this.row[5][facing] !== null));
    }

    tapHex(row) {
      if (row === this.row) this.turn();
      else this.chooseHex(row);
    }

    // Returns whether the tap was a choice.
    tapPlayer(player) {
      const number = +player.dataset.player;
      if (number !== this.play?.player) return this.choosePlayer(number);
      const own = this.nearest(this.rows, this.court.spotOf(player), 1);
      if (own) this.tapHex(own);
      return Boolean(own);
    }

    nearest(rows, [x, y], within = Infinity) {
      const away = (row) => Math.hypot(...this.court.centre(...row).map((value, axis) => value - [x, y][axis]));
      return rows.filter((row) => away(row) < within).sort((one, other) => away(one) - away(other))[0];
    }

    press(target) {
      const { card, choose, facing } = target.closest("button")?.dataset ?? {};
      if (card) this.chooseCard(card);
      else if (choose) this.choosePlayer(+choose);
      else if (facing) this.face(+facing);
      else this.show();
    }

    type(event) {
      if (!this.row || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key in ARROW_KEYS) {
        const [x, y] = this.court.centre(...this.row);
        const [dx, dy] = ARROW_KEYS[event.key];
        const onwards = this.rows.filter((row) => {
          const [toX, toY] = this.court.centre(...row);
          return (toX - x) * dx + (toY - y) * dy > 1;
        });
        this.chooseHex(this.nearest(onwards, [x + dx, y + dy]) ?? this.row);
      } else if (event.key.toLowerCase() === "r") this.turn();
      else if (event.key === "Enter") this.confirm.click();
      else return;
      event.preventDefault();
    }

    get answer() {
      if (this.facing === undefined) return undefined;
      if (this.shifting) return { card: this.card, direction: this.facing, hexes: this.find("[data-short] input").checked ? 1 : this.shifting };
      const move = { player: this.play.player, to: this.row.slice(0, 2), facing: this.facing };
      return { card: this.card || undefined, ...move, receiver: this.play.receiver ?? undefined };
    }

    get note() {
      if (this.shifting) return this.facing === undefined ? "Choose a direction." : "They slide that way, as far as they can.";
      if (this.row) return this.notes[this.row[5][this.facing]];
      if (!this.offers.length) return "No card can be played from here.";
      return this.offers[0].receiver === null ? "Tap the player who moves." : "Tap the player to pass to.";
    }

    show() {
      const chosen = { card: this.card, choose: this.play && this.whose(this.play), facing: this.facing };
      for (const [name, value] of Object.entries(chosen)) {
        for (const button of this.panel.querySelectorAll(`[data-${name}]`)) button.ariaPressed = button.dataset[name] === String(value);
      }
      for (const button of this.panel.querySelectorAll("[data-facing]")) {
        button.disabled = !this.shifting && (this.row?.[5][button.dataset.facing] ?? null) === null;
      }
      this.find("[data-short]").hidden = !this.shifting;
      this.find("[data-card-text]").textContent = this.find(`[data-card="${this.card}"]`)?.dataset.text ?? "";
      this.find("[data-note]").textContent = this.note;
      const answer = this.answer;
      Object.assign(this.find("[name=pick-0]"), { value: JSON.stringify(answer) ?? "", disabled: !answer });
      this.confirm.disabled = !answer;
      this.showReach();
      this.showPlayers();
    }

    showReach() {
      const layer = this.court.layer("reach");
      for (const row of this.rows) {
        const [q, r, , tone, chance] = row;
        const transform = `translate(${this.court.centre(q, r)})`;
        const hex = draw(layer, "path", { d: HEX, transform, class: `hex-reach ${tone}`, "data-hex": `${q},${r}` });
        hex.addEventListener("click", () => this.tapHex(row));
        if (chance !== null) draw(layer, "text", { transform, class: "hex-chance" }, `${chance}%`);
      }
    }

    showPlayers() {
      const { court, play } = this;
      const layer = court.layer("choice");
      for (const player of court.svg.querySelectorAll("[data-player]")) {
        const number = +player.dataset.player;
        player.classList.toggle("offered", this.offers.some((offer) => this.whose(offer) === number));
        player.classList.toggle("chosen", number === play?.receiver);
        player.classList.toggle("leaving", number === play?.player);
      }
      if (!play) return court.layer("vision");
      const [x, y] = court.centre(...this.row);
      if (play.receiver !== null) {
        const [toX, toY] = court.spotOf(court.player(play.receiver));
        draw(layer, "polyline", { class: "hex-trail of-ball", points: `${x},${y} ${toX},${toY}` });
      }
      const ghost = layer.appendChild(court.player(play.player).cloneNode(true));
      for (const name of ["data-player", "data-in-view"]) ghost.removeAttribute(name);
      ghost.classList.remove("leaving", "offered");
      ghost.classList.add("ghost", "chosen");
      ghost.setAttribute("transform", `translate(${x} ${y})`);
      ghost.querySelector("use").setAttribute("transform", `rotate(${court.angle(this.facing)})`);
      court.showVision(x, y, court.angle(this.facing));
    }
  }

  function arrive() {
    const svg = document.querySelector("#court:not([data-ready])");
    if (!svg) return;
    const court = new Court(svg);
    const panel = document.getElementById("hex-play");
    const chooser = panel && new Chooser(court, panel);
    svg.addEventListener("click", ({ target }) => {
      const player = target.closest("[data-player]");
      if (player && !chooser?.tapPlayer(player)) court.showVision(...court.spotOf(player));
    });
    svg.dataset.ready = "";
  }

  // Putting a player who is already on into another spot swaps the two.
  document.addEventListener("change", ({ target }) => {
    const spots = [...(target.closest(".hex-lineup")?.querySelectorAll("select") ?? [])];
    const twin = spots.find((spot) => spot !== target && spot.value === target.value);
    if (twin) twin.value = target.dataset.was ?? target.querySelector("[selected]").value;
    for (const spot of spots) spot.dataset.was = spot.value;
  });
  document.addEventListener("htmx:afterSwap", arrive);
  arrive();
})();
