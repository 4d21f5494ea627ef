// Finding a player in the rating lists while the name is typed.
"use strict";

(() => {
  const PAUSE = 60;
  const { byId, on } = Upfloat;
  const isBox = (field) => field.id === "add-name" && byId("found");
  let asked = 0;
  let looking = Promise.resolve();
  let filled = {};
  let waiting = 0; // arrow keys that were pressed before the answer came

  function offer(html) {
    byId("found").innerHTML = html.trim();
    byId("add-name").setAttribute("aria-expanded", Boolean(html.trim()));
    byId("add-name").removeAttribute("aria-activedescendant");
  }

  function highlight(chosen) {
    for (const option of byId("found").children) option.setAttribute("aria-selected", option === chosen);
    if (chosen) byId("add-name").setAttribute("aria-activedescendant", chosen.id);
    else byId("add-name").removeAttribute("aria-activedescendant");
    chosen?.scrollIntoView({ block: "nearest" });
  }

  function close() {
    asked += 1;
    offer("");
  }

  async function look(text) {
    const own = ++asked;
    await new Promise((resume) => setTimeout(resume, PAUSE));
    if (own !== asked) return;
    const answer = await Upfloat.ask(`${byId("found").dataset.url}?${new URLSearchParams({ q: text })}`);
    const html = answer?.ok ? await answer.text().catch(() => "") : "";
    if (own === asked) offer(html);
  }

  // What the list said of one person must not be saved for another.
  function forget(form, fields) {
    for (const field of form.querySelectorAll("[name^='listed.']")) field.remove();
    for (const name of fields) {
      if (form.elements[name]?.value === String(filled[name])) form.elements[name].value = "";
    }
    filled = {};
    byId("picked").textContent = "";
  }

  const details = () => Object.keys(filled).filter((name) => name !== "name");

  function pick(option) {
    const box = byId("add-name");
    forget(box.form, details());
    filled = JSON.parse(option.dataset.fill);
    for (const [name, value] of Object.entries(filled)) {
      const hidden = () => Object.assign(document.createElement("input"), { type: "hidden", name });
      const field = box.form.elements[name] ?? box.form.appendChild(hidden());
      if (value !== "") field.value = value;
    }
    byId("picked").textContent = option.querySelector("small").textContent;
    close();
    box.focus();
  }

  on("input", ({ target }) => {
    if (target.name === "fide_id" && target.form.id === "add" && byId("found")) {
      forget(target.form, ["rating"]);
    }
    if (!isBox(target)) return;
    if (target.form.hasAttribute("aria-busy")) close();
    forget(target.form, details());
    highlight(null); // it was chosen for other letters
    looking = look(target.value).catch(() => {});
  });

  on("keydown", async (event) => {
    const { target, key } = event;
    if (!isBox(target) || event.isComposing) return;
    const chosen = () => byId("found").querySelector("[aria-selected=true]");
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (key === "Escape") close();
    const isTaking = key === "Tab" || key === "Enter"; // and Enter also sends the form
    if (isTaking && waiting) Upfloat.holdKeys(event, looking.then(() => true));
    else if (isTaking && chosen()) pick(chosen());
    if (!step) return;
    event.preventDefault();
    waiting += 1;
    const own = asked;
    await looking;
    waiting -= 1;
    if (own !== asked) return;
    const options = [...byId("found").children];
    highlight(options[Math.min(options.indexOf(chosen()) + step, options.length - 1)]);
  });

  on("click", ({ target }) => {
    const option = target.closest("#found li");
    if (option) pick(option);
    if (target.closest("[data-walk-in]")) byId("add-name").dispatchEvent(new Event("input", { bubbles: true }));
  });

  on("htmx:beforeRequest", ({ detail: { elt } }) => elt.id === "add" && byId("found") && close());
  on("upfloat:saved", () => {
    if (byId("found") && !byId("add-name").value) forget(byId("add"), details());
  });
})();
