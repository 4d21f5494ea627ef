// Keeps the board under the pointer where it is, while notices and cards come and go above it.
"use strict";

(() => {
  const { byId, on } = Upfloat;
  const root = document.documentElement;
  const clicked = new Set(); // the ids of rows that "Only unfinished" must not hide yet
  let anchor = null; // the id of the row under the pointer, and its place in the window
  let gap = 0;

  const topOf = (id) => byId(id)?.getBoundingClientRect().top;

  function setGap(height) {
    gap = Math.max(0, height);
    root.style.setProperty("--steadying-gap", `${gap}px`);
  }

  function hold() {
    for (const id of clicked) byId(id)?.classList.add("was-clicked");
    if (!anchor || !byId(anchor.id)) return;
    const shift = () => topOf(anchor.id) - anchor.top;
    if (Math.abs(shift()) < 1) return;
    if (gap) setGap(gap - shift());
    // A short page has to grow before it can scroll, and at the top it cannot scroll back.
    root.style.minHeight = `${Math.ceil(scrollY + shift() + innerHeight)}px`;
    scrollBy(0, shift());
    if (shift() <= -1) setGap(gap - shift());
  }

  function follow({ target }) {
    const row = target.closest?.("#boards tr[id]");
    anchor = row ? { id: row.id, top: topOf(row.id) } : null;
    if (target.closest?.("#boards")) return;
    for (const id of clicked) byId(id)?.classList.remove("was-clicked");
    clicked.clear();
  }

  on("pointermove", follow);
  on("pointerdown", follow);
  on("click", () => {
    if (anchor) clicked.add(anchor.id);
    hold();
  });
  on("scroll", () => anchor && (anchor.top = topOf(anchor.id) ?? anchor.top));
  on("keydown", () => (anchor = null));
  on("upfloat:refreshed", hold);
  new ResizeObserver(hold).observe(document.body);
})();
