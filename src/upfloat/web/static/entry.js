// Results by key or by finger. They are sent in order, and shown as saved only once they are.
"use strict";

(() => {
  const KEYS = { 1: "1-0", 0: "0-1", "=": "1/2-1/2", 5: "1/2-1/2", "+": "+-", "-": "-+", x: "--", p: "?" };
  const RETRY = 1500;
  const { byId, on } = Upfloat;
  const text = (name) => byId("entry").dataset[name];
  const rules = () => JSON.parse(text("rules"));
  const rows = (selector = "[data-table]") => [...document.querySelectorAll(`#boards tr${selector}`)];
  const keyOf = (row) => `${row.dataset.white},${row.dataset.black}`;
  const pause = (time) => new Promise((done) => setTimeout(done, time));

  const marks = new Map(); // by board: what was typed here, and how far it has got
  const entries = []; // of the history, for the undo key
  let queue = Promise.resolve();
  let waiting = 0;
  let latest = 0;
  let isByNumber = false; // then each result leads back to the box

  // Showing

  function echo(sentence, isBad = false) {
    byId("echo").textContent = sentence;
    byId("echo").className = isBad ? "grow bad" : "grow";
  }

  function tell(row, result) {
    const [left, right] = [".left", ".right"].map((side) => row.querySelector(side).textContent);
    const names = { left, right };
    const sentence = rules().words[result].replace(/\{(left|right)\}/g, (_, side) => names[side]);
    echo(`${text("at").replace("{table}", row.dataset.label)} ${sentence}`);
  }

  function paint(mark) {
    const [white, black] = mark.key.split(",");
    const row = rows(`[data-white="${white}"][data-black="${black}"]`)[0];
    if (!row) return;
    row.dataset.result = mark.result;
    row.dataset.state = mark.state;
    row.classList.toggle("is-open", mark.result === "*");
    row.querySelector(".result b").textContent = rules().signs[mark.result];
    row.querySelector(".state").textContent = text(mark.state);
  }

  function count() {
    byId("open-count").textContent = rows(".is-open:not(.match:has(+ [data-white]))").length;
    byId("undo-result").disabled = !entries.length;
  }

  // The page may have been made before some of what was typed here was saved.
  function repaint() {
    if (!byId("entry")) return;
    for (const mark of marks.values()) {
      if (mark.revision <= Number(byId("boards").dataset.revision)) marks.delete(mark.key);
      else paint(mark);
    }
    count();
  }

  // Saving

  // A warning of FIDE mode. What was typed behind it waits in the queue. Gives null if it is declined.
  async function asked(html) {
    const [dialog, body] = [byId("dialog"), byId("dialog-body")];
    const closed = () => new Promise((done) => dialog.addEventListener("close", done, { once: true }));
    if (dialog.open) await closed();
    body.innerHTML = html;
    const form = body.querySelector("form");
    let fields = null;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      fields = new FormData(form);
      dialog.close();
    });
    // Whoever types on without looking up must not confirm it with their next Enter.
    form.addEventListener("keydown", ({ key }) => {
      if (!/^[^ ]$/.test(key)) return;
      form.querySelector("h2").focus();
      form.querySelector("[data-typed]").hidden = false;
    });
    dialog.setAttribute("aria-label", form.querySelector("h2").textContent);
    dialog.showModal();
    form.querySelector("[autofocus]")?.focus();
    await closed();
    return fields;
  }

  async function send(url, fields, unanswered) {
    const headers = { "X-CSRF-Token": document.body.dataset.csrf, "HX-Request": "true" };
    for (;;) {
      try {
        const body = new URLSearchParams(fields);
        const response = await fetch(url, { method: "POST", headers, body, signal: AbortSignal.timeout(10000) });
        const answer = await response.text();
        Upfloat.reached(true);
        if (response.headers.get("HX-Retarget") !== "#dialog-body") return { ok: response.ok, answer };
        fields = await asked(answer);
        if (!fields) return { ok: false, answer: "" };
      } catch {
        Upfloat.reached(false);
        unanswered();
        await pause(RETRY); // the same action against the same revision is done only once
      }
    }
  }

  function later(job) {
    waiting += 1;
    byId("entry").setAttribute("aria-busy", "true");
    queue = queue.then(job).catch(reportError).then(async () => {
      if (waiting === 1 && isOutdated()) await Upfloat.refresh("[data-live]");
      if (!--waiting) byId("entry")?.removeAttribute("aria-busy");
    });
  }

  // With the last result comes the next step. In a match, the last board ends it.
  const isOutdated = () => Boolean(marks.size) && !rows("[data-white].is-open").length;

  async function save(mark, fields, isTurned, before) {
    const revision = Math.max(latest, Upfloat.revision);
    const { ok, answer } = await send(text("url"), { ...fields, revision }, () => {
      for (const each of marks.values()) if (each.state === "saving") paint(Object.assign(each, { state: "unsaved" }));
      echo(text("waiting"), true);
    });
    if (!ok) {
      paint(Object.assign(mark, { result: before, state: "unsaved", revision: Infinity }));
      Upfloat.show(answer.includes('class="problem"') ? answer : "");
      echo(`${text("at").replace("{table}", mark.label)} ${text("unsaved")}`, true);
      return count();
    }
    const now = JSON.parse(answer);
    latest = now.revision;
    if (now.revision === Upfloat.revision + 1 && !now.notes.length) Upfloat.seen(now.revision);
    if (now.entry) entries.push([now.entry, mark.label]);
    const result = isTurned ? rules().turned[now.result] : now.result;
    const isTaken = result === mark.result;
    if (byId("echo").textContent === text("waiting")) echo(text("saved"));
    if (marks.get(mark.key) === mark) {
      paint(Object.assign(mark, { result, revision: now.revision, state: isTaken ? "saved" : "unsaved" }));
    }
    for (const [table, score] of Object.entries(now.scores)) byId(`score-${table}`).textContent = score;
    if (now.notes.length) echo(now.notes.join(" "), true);
    if (!isTaken) await Upfloat.refresh("[data-live]");
    count();
  }

  function correct(row, fields) {
    const form = byId("correct");
    const seen = Math.max(Number(byId("boards").dataset.revision), marks.get(keyOf(row))?.revision || 0);
    for (const [name, value] of Object.entries({ ...fields, revision: Math.min(seen, Math.max(latest, Upfloat.revision)) })) {
      form.elements[name].value = value;
    }
    form.requestSubmit();
  }

  // True if it was taken, and false if it has first to be confirmed as a correction.
  function enter(row, result) {
    const { white, black, label, result: before } = row.dataset;
    const isTurned = "turned" in row.dataset;
    const fields = { round: text("round"), white, black, result: isTurned ? rules().turned[result] : result };
    if (result === before) {
      tell(row, result);
      return true;
    }
    if (result === "*" || !["*", "?"].includes(before)) {
      echo(`${text("at").replace("{table}", label)} ${text("taken")}`, true);
      later(() => correct(row, fields));
      return false;
    }
    const mark = { key: keyOf(row), label, result, state: "saving" };
    marks.set(mark.key, mark);
    document.querySelector("#messages .message:not(.with-notes)")?.remove(); // its Undo is for something else
    paint(mark);
    tell(row, result);
    later(() => save(mark, fields, isTurned, before));
    return true;
  }

  const undo = () =>
    later(async () => {
      const [entry, label] = entries.pop() ?? [];
      if (!entry) return;
      const { ok, answer } = await send(`${text("undo")}/${entry}`, { _confirmed: "true" }, () => {});
      if (!ok && !answer) entries.push([entry, label]); // it was declined
      if (!ok) return Upfloat.show(answer);
      await Upfloat.refresh("[data-live]");
      echo(`${text("at").replace("{table}", label)} ${text("undone")}`);
      if (waiting === 1) go(byId(`table-${label}`));
    });

  // Moving

  function go(row) {
    if (!row) return toBox();
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "nearest" });
  }

  function toBox() {
    byId("table-box").value = "";
    byId("table-box").focus({ preventScroll: true });
  }

  function onward(row) {
    let next = row.nextElementSibling;
    while (next && !next.matches("[data-white].is-open")) next = next.nextElementSibling;
    go(isByNumber && next?.dataset.table !== row.dataset.table ? null : next);
  }

  function sought(typed) {
    const label = typed.trim().replace(",", ".");
    const within = rows().filter((row) => !label || [row.dataset.table, row.dataset.label].includes(label));
    const row = within.find((it) => it.matches("[data-white].is-open")) ?? within.find((it) => it.matches(".is-open")) ?? within[0];
    if (!row) echo(text("unknown").replace("{table}", () => label), true);
    else if (row.dataset.white) tell(row, row.dataset.result);
    isByNumber = Boolean(label);
    go(row);
    return row;
  }

  function more(row) {
    const board = row.dataset.board ? `/${row.dataset.board}` : "";
    later(() => htmx.ajax("get", `${text("more")}/${row.dataset.table}${board}`, { source: byId("entry") }));
  }

  function press(row, key) {
    const step = { arrowdown: 1, arrowup: -1 }[key];
    const result = key === "delete" ? "*" : KEYS[key];
    if (step) {
      const shown = rows().filter((it) => it.offsetParent);
      go(shown[shown.indexOf(row) + step] ?? row);
    } else if (key === "m" || (key === "enter" && !row.dataset.white)) more(row);
    else if (key === "enter" || key === "escape") toBox();
    else if (key === "u") undo();
    else if (!result || !row.dataset.white) return false;
    else if (enter(row, result)) onward(row);
    return true;
  }

  on("keydown", (event) => {
    if (!byId("entry") || event.ctrlKey || event.metaKey || event.altKey) return;
    const { target, repeat } = event;
    const key = event.key.toLowerCase();
    const isBox = target.id === "table-box";
    const row = target.matches("button:not([tabindex])") ? null : target.closest("#boards tr[data-table]");
    if (repeat && key in KEYS && row) return event.preventDefault(); // a key held down is one result
    if (isBox && key === "enter") sought(target.value);
    else if (isBox && key === "u" && !target.value) undo();
    else if (isBox && key in KEYS && !/\d/.test(key) && target.value.trim()) {
      const found = sought(target.value);
      if (found) press(found, key);
    } else if (!row || !press(row, key)) return;
    event.preventDefault();
  });

  on("click", ({ target }) => {
    if (target.id === "undo-result") undo();
    const button = target.closest("#boards .result button");
    if (!button) return;
    const row = button.closest("tr");
    isByNumber = false;
    row.focus({ preventScroll: true });
    if (button.value) enter(row, button.value);
    else more(row);
  });

  // The keys work at once, also when the button that had the focus has gone.
  function ready() {
    const isIdle = document.activeElement.matches("body, #main");
    if (isIdle && rows(".is-open").length && matchMedia("(pointer: fine)").matches) byId("table-box")?.focus({ preventScroll: true });
  }

  on("upfloat:refreshed", repaint);
  on("upfloat:refreshed", ready);
  on("upfloat:saved", () => byId("entry") && echo(""));
  addEventListener("beforeunload", (event) => {
    if ([...marks.values()].some((mark) => !mark.revision)) event.preventDefault();
  });

  repaint();
  const linked = location.hash && byId(location.hash.slice(1));
  if (linked && byId("entry")) go(linked);
  else ready();
})();
