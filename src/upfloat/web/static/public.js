// Finding a name, and remembering it in this browser.
"use strict";

(() => {
  const MOST_REMEMBERED = 4;
  const KEY = `upfloat ${location.pathname.replace(/[^/]*$/, "")}`;
  const one = (selector) => document.querySelector(selector);
  const box = one("#find");
  let remembered = [];

  try {
    remembered = [...JSON.parse(localStorage.getItem(KEY) ?? "[]")];
  } catch {} // storage may be forbidden

  function remember(pages) {
    remembered = [...new Set(pages)].slice(0, MOST_REMEMBERED);
    try {
      localStorage.setItem(KEY, JSON.stringify(remembered));
    } catch {}
  }

  // A name that is typed in full also finds its shortened form.
  function fits(name, typed) {
    const words = wordsOf(name), initials = (name.match(/\p{L}+\./gu) ?? []).flatMap(wordsOf);
    const whole = typed.filter((it) => words.some((word) => word.includes(it)));
    return whole.length && typed.every((it) => whole.includes(it) || initials.some((start) => it.startsWith(start)));
  }

  function filter() {
    const typed = wordsOf(box.value), rows = [...one("#everyone").children];
    for (const row of rows) row.hidden = typed.length > 0 && !fits(row.querySelector("b").textContent, typed);
    one("#nobody").hidden = !typed.length || rows.some((row) => !row.hidden);
    leadToSection(typed.length ? rows.filter((row) => !row.hidden) : []);
  }

  // The tabs lead to the section of the name that was found, or else of the one last remembered.
  function leadToSection(found) {
    const sectionOf = (row) => row.querySelector("a").getAttribute("href").split("-")[0];
    const sections = new Set(found.map(sectionOf));
    const own = sections.size === 1 ? found[0] : one("#mine li");
    for (const tab of document.querySelectorAll("[data-of-section]")) {
      const usual = (tab.dataset.ofSection ||= tab.getAttribute("href"));
      tab.setAttribute("href", own ? usual.replace(/^\d+/, sectionOf(own)) : usual);
    }
  }

  function mark() {
    const links = remembered.map((page) => [...document.querySelectorAll(`#page a[href="${CSS.escape(page)}"]`)]).flat();
    if (!box) return links.forEach((link) => link.closest("table:not(.games) tr")?.classList.add("selected"));
    const copies = links.map((link) => Object.assign(link.parentNode.cloneNode(true), { hidden: false }));
    one("#mine ul").replaceChildren(...copies);
    one("#mine").hidden = !copies.length;
    filter();
  }

  if (box) {
    box.hidden = false;
    box.addEventListener("input", filter);
    box.addEventListener("keydown", ({ key }) => {
      const found = document.querySelectorAll("#everyone li:not([hidden]) a");
      if (key === "Enter") found.length === 1 ? found[0].click() : found[0]?.focus();
    });
    one("#page").addEventListener("click", ({ target }) => {
      const link = target.closest("a");
      if (link) remember([link.getAttribute("href"), ...remembered]);
    });
    one("#forget").addEventListener("click", () => {
      remember([]);
      mark();
      box.focus();
    });
  }
  document.addEventListener("upfloat:refreshed", mark);
  addEventListener("pageshow", mark);
})();
