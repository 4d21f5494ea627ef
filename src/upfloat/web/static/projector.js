// Cuts the sheets into screenfuls, as large as they can be, and turns them.
"use strict";

(() => {
  const SECONDS = 12, REST = 4000;
  const ROW = 1.45, PADDING = 0.7, HEADING = 0.6; // in ems
  const NAME_COLUMNS = ["name", "opponent", "first", "second"];
  const NARROWEST_NAME = 6, WIDEST_NAME = 30, RESULT = 3; // in ems
  const SHRUNK = 0.75, TWO_LINES = 0.58; // of the usual type, for a name that is longer than most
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

  // Each column's width in ems, measured in the boldest type that the screen uses.
  function widthsOf(sheet, rows) {
    const pen = document.createElement("canvas").getContext("2d");
    pen.font = `700 32px ${getComputedStyle(screen).fontFamily}`;
    const measure = (cell) => pen.measureText(cell.textContent).width / 32;
    return [...sheet.querySelectorAll("th")].map((heading, place) => {
      const widths = rows.map((row) => measure(row.cells[place])).sort((a, b) => a - b);
      const longest = widths.at(-1), usual = widths[Math.floor(widths.length * 0.9)];
      const isName = NAME_COLUMNS.includes(heading.className);
      const least = isName ? NARROWEST_NAME : heading.className === "result" ? RESULT : 0;
      const wanted = isName ? Math.min(Math.max(usual, longest * SHRUNK), WIDEST_NAME) : longest;
      return { isName, ems: Math.max(least, wanted, measure(heading) * HEADING) + PADDING };
    });
  }

  const total = (widths) => widths.reduce((sum, { ems }) => sum + ems, 0);

  function pagesOf(sheet) {
    const all = [...sheet.querySelectorAll("tbody tr")];
    if (!all.length) return [{ sheet, rows: all, size: 16, columns: 1 }];
    const widths = widthsOf(sheet, all), ems = total(widths), fullest = fitted(all.length, ems);
    const each = Math.ceil(all.length / Math.ceil(all.length / (fullest.rows * fullest.columns)));
    const { size, columns, rows } = fitted(each, ems);
    return Array.from({ length: Math.ceil(all.length / each) }, (_, page) => (
      { sheet, size, widths, rows: all.slice(page * each, (page + 1) * each), columns: Math.min(columns, Math.ceil(each / rows)) }
    ));
  }

  // The names share all the room that the other columns leave.
  function setWidths(table, widths, size) {
    const names = total(widths.filter(({ isName }) => isName));
    const stretch = (table.clientWidth / size - total(widths) + names) / names;
    widths.forEach(({ isName, ems }, place) => {
      table.rows[0].cells[place].style.width = `${Math.floor(ems * size * (isName ? stretch : 1))}px`;
    });
  }

  // A name that is still too long gets smaller type, and then two lines, so that its end is seen.
  function shrinkLongNames() {
    const tooLong = [...screen.querySelectorAll("td > div")].filter((text) => text.scrollWidth > text.clientWidth);
    const factors = tooLong.map((text) => (0.97 * text.clientWidth) / text.scrollWidth);
    tooLong.forEach((text, place) => {
      text.style.fontSize = `${Math.max(factors[place], TWO_LINES)}em`;
      text.classList.toggle("two-lines", factors[place] < TWO_LINES);
    });
  }

  function draw() {
    const { sheet, rows, size, columns, widths } = pages[current];
    const style = { size: `${size}px`, row: `${Math.ceil(size * ROW)}px`, columns };
    for (const [name, value] of Object.entries(style)) screen.style.setProperty(`--${name}`, value);
    const each = Math.ceil(rows.length / columns), tables = [];
    for (let start = 0; start < rows.length; start += each) {
      const table = sheet.querySelector("table").cloneNode();
      table.append(sheet.querySelector("thead").cloneNode(true));
      table.createTBody().append(...rows.slice(start, start + each).map((row) => row.cloneNode(true)));
      tables.push(table);
    }
    screen.replaceChildren(...(rows.length ? tables : [sheet.lastElementChild.cloneNode(true)]));
    for (const table of tables) setWidths(table, widths, size);
    shrinkLongNames();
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
      one("#paused").hidden = !isPaused;
      turn(0);
    },
  };

  function wake() {
    document.body.classList.remove("resting");
    clearTimeout(resting);
    resting = setTimeout(() => document.body.classList.add("resting"), REST);
  }

  // Loading another page would end full screen, so the other view is fetched into this one.
  function choose(event) {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.replaceState(null, "", link.href);
    current = 0;
    document.dispatchEvent(new Event("upfloat:moved"));
  }

  addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || event.altKey || KEYS[event.key]?.());
  addEventListener("click", ({ target }) => KEYS[target.dataset.key]?.());
  one("#choices").addEventListener("click", choose);
  addEventListener("focusin", wake);
  addEventListener("pointermove", wake);
  addEventListener("pointerdown", wake);
  addEventListener("resize", lay);
  document.addEventListener("upfloat:refreshed", lay);
  wake();
  lay();
})();
