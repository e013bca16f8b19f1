// The board's frame, for any game: polling, clocks, and knowing when a choice is complete.
(() => {
  const POLL_UNSEEN_MS = 3000;
  const board = document.getElementById("board");
  const find = (selector) => board.querySelector(selector);
  let requests = 0; // every request that the GM has made, so that a poll which one overtook can be dropped
  let busy = false;
  let dwelling;

  board.addEventListener("htmx:beforeSend", () => {
    requests += 1;
    busy = true;
    clearTimeout(dwelling);
  });
  for (const done of ["htmx:afterSwap", "htmx:afterRequest"]) board.addEventListener(done, () => (busy = false));

  const setCutOff = (now) => (find("[data-cut-off]").hidden = !now);

  async function poll() {
    const { pollEvery, version } = find("#status").dataset;
    if (!pollEvery || busy) return;
    const before = requests;
    const response = await fetch(`${find(".scene").dataset.poll}&version=${version}`);
    const html = await response.text();
    setCutOff(!response.ok);
    if (before !== requests || !response.ok || response.status === 204) return;
    if (response.status === 206) {
      find("#status").outerHTML = html;
      document.title = find("#status").dataset.title;
      tick();
    } else {
      htmx.swap(board, html, { swapStyle: "innerHTML", settleDelay: 0 });
    }
  }

  let polling = false;
  let nextPoll;
  async function keepPolling() {
    if (polling) return;
    polling = true;
    clearTimeout(nextPoll);
    await poll().catch(() => setCutOff(true));
    polling = false;
    pollSoon();
  }
  function pollSoon() {
    clearTimeout(nextPoll);
    const every = find("#status").dataset.pollEvery;
    if (every) nextPoll = setTimeout(keepPolling, document.hidden ? POLL_UNSEEN_MS : every);
  }
  document.addEventListener("visibilitychange", keepPolling);

  function inWords(seconds) {
    if (seconds >= 2 * 86400) return `${Math.round(seconds / 86400)} days`;
    if (seconds >= 2 * 3600) return `${Math.round(seconds / 3600)} hours`;
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }

  function tick() {
    for (const clock of board.querySelectorAll(".clock")) {
      clock.dataset.ends ??= Date.now() + 1000 * clock.dataset.seconds;
      const left = Math.max(0, Math.round((clock.dataset.ends - Date.now()) / 1000));
      clock.textContent = inWords(left);
      clock.classList.toggle("low", left <= 10);
    }
  }

  function checkChoices() {
    const inputs = [...board.querySelectorAll("[data-take]")];
    const taken = (name) => inputs.filter((input) => input.name === name && input.checked).length;
    if (!inputs.length) return;
    find("[data-confirm]").disabled = inputs.some((input) => taken(input.name) !== +input.dataset.take);
    const count = find("[data-count]");
    if (count) count.textContent = `(${taken(inputs[0].name)} of ${inputs[0].dataset.take})`;
  }

  board.addEventListener("change", ({ target }) => {
    if (!target.dataset.take) return;
    // One tap too many lets go of the earliest.
    target.dataset.when = performance.now();
    const taken = [...board.querySelectorAll(`[name="${target.name}"]:checked`)];
    taken.sort((one, other) => (one.dataset.when ?? 0) - (other.dataset.when ?? 0));
    if (taken.length > target.dataset.take) taken[0].checked = false;
    checkChoices();
  });

  function arrive() {
    history.replaceState(null, "", find(".scene").dataset.address);
    tick();
    pollSoon();
    // For a moment the old form and the new one are both in the page, and an old radio can uncheck a new one.
    for (const input of board.querySelectorAll("[data-take]")) input.checked = input.defaultChecked;
    checkChoices();
    const next = find("[data-dwell]");
    clearTimeout(dwelling);
    if (next) dwelling = setTimeout(() => next.click(), 1000 * next.dataset.dwell);
    const suggested = find("[data-suggested]") && (find(".suggested") ?? find("[data-confirm]"));
    (suggested ?? find("[data-focus]") ?? find(".dock")).focus({ preventScroll: true });
    // On a phone the dock covers the foot of the table, so bring what must be tapped out from under it.
    board.style.setProperty("--dock", `${find(".dock").offsetHeight}px`);
    const wanted = [...board.querySelectorAll(".table-top :is(label, button)")].at(-1) ?? find("[data-in-view]");
    if (getComputedStyle(find(".dock")).position === "sticky") wanted?.scrollIntoView({ block: "nearest" });
  }

  board.addEventListener("htmx:afterSettle", arrive);
  arrive();
  setInterval(tick, 500);
})();
