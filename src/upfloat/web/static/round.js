// Choosing one or two players on a round's sheet, by mouse or by typing.
"use strict";

(() => {
  const { byId, on } = Upfloat;
  const boxes = () => [...document.querySelectorAll("#sheet [name=p]")];
  const plain = (text) => wordsOf(text).join(" ");
  let chosen = [];

  // A third choice replaces the second, so that one player can be tried against many.
  function choose(ids) {
    chosen = ids.length > 2 ? [ids[0], ids.at(-1)] : ids;
    for (const box of boxes()) box.checked = chosen.includes(box.value);
    const panel = byId("chosen");
    if (!panel) return;
    if (!chosen.length) panel.replaceChildren(); // and still ask, to outlast an answer on its way
    const query = new URLSearchParams(chosen.map((id) => ["p", id]));
    htmx.ajax("get", `${panel.dataset.url}?${query}`, { source: panel, target: panel }).catch(() => {});
  }

  const toggle = (id) => choose(chosen.includes(id) ? chosen.filter((it) => it !== id) : [...chosen, id]);

  function find(field) {
    const typed = plain(field.value.trim());
    const nameOf = (box) => box.parentElement.textContent;
    const fits = (box) => typed.split(" ").every((word) => plain(nameOf(box)).includes(word));
    const exact = boxes().filter((it) => it.dataset.number === typed || plain(nameOf(it)) === typed);
    const found = exact.length ? exact : boxes().filter(fits);
    const told = byId("found");
    const some = found.slice(0, 5).map((box) => `${nameOf(box)} (${box.dataset.number})`);
    told.textContent = found[1] ? `${told.dataset.several} ${some.join("; ")}` : found[0] ? "" : told.dataset.none;
    if (found.length !== 1) return;
    field.value = "";
    found[0].scrollIntoView({ block: "nearest" });
    toggle(found[0].value);
  }

  function clear() {
    choose([]);
    if (matchMedia("(pointer: fine)").matches) byId("find")?.focus({ preventScroll: true });
  }

  on("change", ({ target }) => target.matches("#sheet [name=p]") && toggle(target.value));
  on("click", ({ target }) => target.closest("[data-unchoose]") && clear());
  on("keydown", ({ key, target }) => {
    if (key === "Enter" && target.id === "find" && target.value.trim()) find(target);
    if (key === "Escape" && target.closest(".round-sheet")) clear();
  });
  on("upfloat:saved", () => chosen.length && clear());
  on("upfloat:refreshed", () => {
    const ticked = chosen.filter((id) => boxes().some((box) => box.checked && box.value === id));
    if (ticked.length < chosen.length) choose(ticked); // the page has moved on to another stage
  });
  on("upfloat:changed", () => chosen.length && choose(chosen));
})();
