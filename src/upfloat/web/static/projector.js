// Cuts the sheets into screenfuls, as large as they can be, and turns them.
"use strict";

(() => {
  const SECONDS = 12, REST = 4000;
  const ROW = 1.45; // in ems, as are a table's fixed columns and each letter of its names
  const WIDTHS = { names: [8, 1.15], boards: [4.2, 1.15], standings: [6.6, 0.66] };
  const FEW = 24; // rows, which leave room for longer names
  const LARGEST = 0.07, SMALLEST = 0.026; // of the screen's shorter side
  const one = (selector) => document.querySelector(selector);
  const screen = one("#screen");
  let pages = [], current = 0, zoom = 1, isPaused = false, turning, resting, boards;

  // The largest type at which one screen holds it all; or else the smallest that is readable.
  function fitted(count, ems) {
    const { width, height } = screen.getBoundingClientRect(), side = Math.min(innerWidth, innerHeight);
    const least = Math.min(side * SMALLEST * zoom, width / ems);
    for (let size = Math.max(least, Math.min(side * LARGEST, width / ems)); ; size = Math.max(least, size * 0.97)) {
      const columns = Math.max(1, Math.floor((width + size) / ((ems + 1) * size)));
      const rows = Math.max(1, Math.floor(height / Math.ceil(size * ROW)) - 1);
      if (rows * columns >= count || size <= least) return { size, columns, rows };
    }
  }

  function pagesOf(sheet) {
    const all = [...sheet.querySelectorAll("tbody tr")];
    if (!all.length) return [{ sheet, rows: all, size: 16, columns: 1 }];
    const { kind } = sheet.dataset, [fixed, letter] = WIDTHS[kind];
    const lengths = (cell) => all.map((row) => row.cells[cell].textContent.length).sort((a, b) => a - b);
    const longest = (cell) => lengths(cell)[Math.floor(all.length * 0.95)]; // a few may be cut
    const name = kind === "boards" ? Math.max(longest(1), longest(3)) : longest(kind === "names" ? 0 : 1);
    const result = kind === "boards" ? Math.max(3.8, 0.8 + 0.65 * lengths(2).at(-1)) : 0;
    const ems = fixed + result + letter * Math.min(Math.max(name, 14), all.length > FEW ? 20 : 28), fullest = fitted(all.length, ems);
    const each = Math.ceil(all.length / Math.ceil(all.length / (fullest.rows * fullest.columns)));
    const { size, columns, rows } = fitted(each, ems);
    return Array.from({ length: Math.ceil(all.length / each) }, (_, page) => (
      { sheet, size, result, rows: all.slice(page * each, (page + 1) * each), columns: Math.min(columns, Math.ceil(each / rows)) }
    ));
  }

  function draw() {
    const { sheet, rows, size, columns, result } = pages[current];
    const style = { size: `${size}px`, row: `${Math.ceil(size * ROW)}px`, columns, result };
    for (const [name, value] of Object.entries(style)) screen.style.setProperty(`--${name}`, value);
    const each = Math.ceil(rows.length / columns), tables = [];
    for (let start = 0; start < rows.length; start += each) {
      const table = sheet.querySelector("table").cloneNode();
      table.append(sheet.querySelector("thead").cloneNode(true));
      table.createTBody().append(...rows.slice(start, start + each).map((row) => row.cloneNode(true)));
      tables.push(table);
    }
    screen.replaceChildren(...(rows.length ? tables : [sheet.lastElementChild.cloneNode(true)]));
    one("#heading").replaceChildren(...sheet.firstElementChild.cloneNode(true).childNodes);
    one("#count").textContent = pages.length > 1 ? `${current + 1} / ${pages.length}` : "";
  }

  function turn(by) {
    current = (current + by + pages.length) % pages.length;
    draw();
    clearTimeout(turning);
    one("#clock").getAnimations().forEach((it) => it.cancel());
    turning = null;
    if (isPaused || pages.length < 2) return;
    turning = setTimeout(() => turn(1), SECONDS * 1000);
    one("#clock").animate({ transform: ["scaleX(0)", "scaleX(1)"] }, SECONDS * 1000);
  }

  // A result leaves the page and its time alone. New boards start from their first page.
  function lay() {
    const sheets = [...one("#sheets").children], before = boards;
    boards = sheets.map((sheet) => sheet.dataset.boards);
    one("#heading").textContent = "…"; // so that the header has its height
    pages = sheets.flatMap(pagesOf);
    const changed = sheets.find((_, n) => before && before[n] !== boards[n]);
    current = changed ? pages.findIndex((page) => page.sheet === changed) : Math.min(current, pages.length - 1);
    changed || !turning || pages.length < 2 ? turn(0) : draw();
  }

  function scale(by) {
    zoom = Math.min(3, Math.max(0.5, zoom * by));
    lay();
  }

  const KEYS = {
    ArrowLeft: () => turn(-1),
    ArrowRight: () => turn(1),
    "-": () => scale(1 / 1.15),
    "+": () => scale(1.15),
    f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.()),
    p() {
      isPaused = !isPaused;
      one("[data-key=p]").setAttribute("aria-pressed", isPaused);
      turn(0);
    },
  };

  function wake() {
    document.body.classList.remove("resting");
    clearTimeout(resting);
    resting = setTimeout(() => document.body.classList.add("resting"), REST);
  }

  addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || event.altKey || KEYS[event.key]?.());
  addEventListener("click", ({ target }) => KEYS[target.dataset.key]?.());
  addEventListener("pointermove", wake);
  addEventListener("pointerdown", wake);
  addEventListener("resize", lay);
  document.addEventListener("upfloat:refreshed", lay);
  const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
  wake();
  lay();
})();
