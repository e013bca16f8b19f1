// Filter controls write their terms into the search box, and show what is typed there.
(() => {
  const form = document.querySelector("form.search");
  if (!form) return;
  const box = form.elements.q;
  const controls = [...form.querySelectorAll("[data-term]")];

  // The query's terms, with each bracketed group as one.
  function terms() {
    const found = [];
    let depth = 0;
    for (const piece of box.value.match(/(?:["“][^"”]*["”]?|[^\s"“])+/g) ?? []) {
      if (depth > 0) found[found.length - 1] += ` ${piece}`;
      else found.push(piece);
      const bare = piece.replace(/["“][^"”]*["”]?/g, "");
      depth += bare.split("(").length - bare.split(")").length;
    }
    return found;
  }

  const hasChoice = (found) => found.some((term) => term.toLowerCase() === "or");
  const startsWith = (start) => (term) => term.toLowerCase().startsWith(start);

  function write(start, term) {
    let kept = terms();
    // A filter narrows the whole search, not just the last of its choices.
    if (hasChoice(kept) && start !== "sort:") kept = [`(${kept.join(" ")})`];
    box.value = [...kept.filter((one) => !startsWith(start)(one)), term].join(" ").trim();
  }

  function termOf(control) {
    const start = control.dataset.term;
    if (control.type === "checkbox") return control.checked ? start : "";
    const value = control.value.replace(/["“”]/g, " ");
    return value && start + (/[\s()]/.test(value) ? `"${value}"` : value);
  }

  function show() {
    const found = terms();
    for (const control of controls) {
      const start = control.dataset.term;
      const term = hasChoice(found) && start !== "sort:" ? undefined : found.find(startsWith(start));
      const value = term?.slice(start.length).replace(/["“”]/g, "") ?? "";
      if (control.type === "checkbox") control.checked = term !== undefined;
      else if (!control.options) control.value = Number.isNaN(Number(value)) ? "" : value;
      else control.value = [...control.options].find((one) => one.value.toLowerCase() === value.toLowerCase())?.value ?? "";
    }
  }

  for (const control of controls) control.addEventListener("input", () => write(control.dataset.term, termOf(control)));
  box.addEventListener("input", show);
  show();

  // A column's heading sorts by it, and a second press turns the order round.
  document.addEventListener("click", ({ target }) => {
    if (!target.dataset?.sort) return;
    const term = `sort:${target.dataset.sort}`;
    write("sort:", terms().includes(term) ? `${term}-asc` : term);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, textarea") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    box.focus();
    box.select();
  });
})();
