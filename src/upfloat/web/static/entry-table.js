// The table of an entry list. The server reads it again after each change, while work goes on in it.
"use strict";

(() => {
  const { byId, on } = Upfloat;
  const controls = () => [...byId("reading").querySelectorAll(":is(input, select)[id]")];
  const stateOf = (control) => (control.type === "checkbox" ? control.checked : control.value);
  const readAgain = () => byId("reading").dispatchEvent(new Event("input", { bubbles: true }));
  const isCell = (target) => target.matches("[data-cell]");
  let sent = new Map();
  let restore = () => {};

  // A cell is read when it is left, and not after each letter.
  document.addEventListener("input", (event) => isCell(event.target) && event.stopPropagation(), true);
  on("focusout", ({ target }) => isCell(target) && target.value !== target.defaultValue && readAgain());
  on("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !isCell(event.target)) return;
    event.preventDefault();
    readAgain();
  });

  on("click", ({ target }) => {
    if (!target.dataset.tick) return;
    for (const box of target.closest("section").querySelectorAll("[type=checkbox]:enabled")) {
      box.checked = target.dataset.tick === "all";
    }
    readAgain();
  });

  on("htmx:configRequest", ({ target }) => {
    if (target.id === "reading") sent = new Map(controls().map((control) => [control.id, stateOf(control)]));
  });

  // Whatever was changed while the answer was on its way is kept, and so is the place in the table.
  on("htmx:beforeSwap", ({ target }) => {
    if (target.id !== "reading") return;
    const version = () => target.querySelector("[name='_list.version']")?.value;
    const [was, cells, active] = [version(), byId("list-cells"), document.activeElement];
    const newer = controls().filter((control) => stateOf(control) !== sent.get(control.id));
    const scrolled = [cells?.scrollLeft ?? 0, cells?.scrollTop ?? 0];
    const wasOpen = byId("list-table")?.open;
    restore = () => {
      if (wasOpen && byId("list-table")) byId("list-table").open = true;
      byId("list-cells")?.scrollTo(...scrolled);
      if (version() !== was) return;
      for (const old of newer) Object.assign(byId(old.id) ?? {}, { value: old.value, checked: old.checked });
      if (!active.id.startsWith("list-")) return;
      byId(active.id)?.focus({ preventScroll: true });
      if (isCell(active)) byId(active.id)?.setSelectionRange(active.selectionStart, active.selectionEnd);
    };
  });
  on("htmx:afterSwap", ({ target }) => target.id === "reading" && restore());
})();
