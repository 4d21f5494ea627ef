// Results by key or by finger. They are sent in order, and shown as saved only once they are.
//
// People type these without looking up. So a key goes to a board only if it is certain which board
// was meant, and no key that enters results ever answers a question.
"use strict";

(() => {
  const KEYS = { 1: "1-0", 0: "0-1", "=": "1/2-1/2", 5: "1/2-1/2", "+": "+-", "-": "-+", x: "--", p: "?" };
  const CHOICE_KEYS = "abcdefghijkl"; // none of them enters a result
  const NAMED_KEYS = ["escape", "arrowdown", "arrowup", "backspace", "delete"]; // used here, besides Enter
  const RETRY = 1500;
  const { byId, on } = Upfloat;
  const dialog = byId("dialog");
  const rows = (selector = "[data-table]") => [...document.querySelectorAll(`#boards tr${selector}`)];
  const pause = (time) => new Promise((done) => setTimeout(done, time));

  let given = { ...byId("entry")?.dataset }; // kept, since a result may outlast its page
  const rules = () => JSON.parse(given.rules);
  // A page may show several sections. The element around a board says where its result goes.
  const sectionOf = (row) => row.closest("[data-section]").dataset;
  const keyOf = (row) => [sectionOf(row).section, sectionOf(row).round, row.dataset.white, row.dataset.black].join();
  const boardsOf = (section) => document.querySelector(`#boards [data-section="${section}"]`);
  const labelOf = (row, label = row.dataset.label) =>
    sectionOf(row).idPrefix ? `${label} (${sectionOf(row).sectionName})` : label;
  const atTable = (label, sentence) => (label ? `${given.at.replace("{table}", () => label)} ${sentence}` : sentence);

  const marks = new Map(); // by board: what was typed here, and how far it has got
  let queue = Promise.resolve();
  let waiting = 0;
  let latest = 0;
  let isByNumber = true; // then each result leads back to the box
  let heldKeys = null; // a list, while a question or an undo is on its way

  // Showing

  function echo(sentence, isBad = false) {
    if (!byId("echo")) return;
    byId("echo").textContent = sentence;
    byId("echo").className = isBad ? "grow bad" : "grow";
  }

  // The keys that follow were meant for something else, so none is taken until Escape or a click.
  function halt(sentence) {
    if (!byId("entry")) return;
    echo(`${sentence} ${given.halted}`, true);
    byId("table-box").value = "";
    byId("echo").focus({ preventScroll: true });
  }

  const namesOn = (row) => [".left", ".right"].map((side) => row.querySelector(`${side} .name`).textContent);

  function tell(row, result) {
    const [left, right] = namesOn(row);
    const names = { left, right };
    const sentence = rules().words[result].replace(/\{(left|right)\}/g, (_, side) => names[side]);
    echo(atTable(labelOf(row), sentence));
  }

  function rowOf(mark) {
    const [section, round, white, black] = mark.key.split(",");
    const boards = boardsOf(section);
    return boards?.dataset.round === round ? boards.querySelector(`[data-white="${white}"][data-black="${black}"]`) : null;
  }

  function paint(mark) {
    const row = rowOf(mark);
    if (!row) return;
    row.dataset.result = mark.result;
    row.dataset.state = mark.state;
    row.classList.toggle("is-open", mark.result === "*");
    row.querySelector(".result b").textContent = rules().signs[mark.result];
    row.querySelector(".state").textContent = given[mark.state];
    for (const [table, score] of Object.entries(mark.scores ?? {})) {
      byId(`${mark.section.idPrefix}score-${table}`)?.replaceChildren(score);
    }
  }

  function count() {
    if (!byId("open-count")) return;
    const boards = rows("[data-table]:not(.match:has(+ [data-white]))");
    const open = boards.filter((row) => row.classList.contains("is-open"));
    byId("open-count").textContent = open.length;
    Object.assign(byId("entered"), { max: boards.length || 1, value: boards.length - open.length });
  }

  // The page may have been made before some of what was typed here was saved.
  function repaint() {
    const shown = Number(byId("boards")?.dataset.revision ?? Infinity);
    for (const mark of marks.values()) {
      const isOver = mark.isRefused ? rowOf(mark)?.dataset.result !== mark.result : mark.revision <= shown;
      if (isOver) marks.delete(mark.key);
      else paint(mark);
    }
    count();
    showBusy();
  }

  function showBusy() {
    if (waiting && !dialog.open) byId("entry")?.setAttribute("aria-busy", "true");
    else byId("entry")?.removeAttribute("aria-busy");
  }

  // Asking

  // The "close" event will not do: it comes a frame late, when the next question may be open.
  const dialogClosed = () =>
    new Promise((done) => {
      const observer = new MutationObserver(() => {
        if (dialog.open) return;
        observer.disconnect();
        done();
      });
      observer.observe(dialog, { attributeFilter: ["open"] });
    });

  // Shows a question, and gives the fields that confirm it, or null if it is declined.
  async function asked(html) {
    if (dialog.open) await dialogClosed();
    byId("dialog-body").innerHTML = html;
    const form = dialog.querySelector("form");
    let fields = null;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      fields = new FormData(form);
      if (event.submitter?.name) fields.append(event.submitter.name, event.submitter.value);
      dialog.close();
    });
    if (isByNumber) toBox(); // where the focus returns to, for the next table's number
    Upfloat.openDialog();
    showBusy();
    await dialogClosed();
    showBusy();
    return fields;
  }

  // Enter is one of the keys for results, so here it is Y that confirms.
  on("upfloat:asked", () => {
    if (!byId("entry")) return;
    if (heldKeys?.splice(0).length) byId("typed-ahead").hidden = false;
    const usual = dialog.querySelector("[autofocus]");
    if (usual?.matches("input, select, textarea")) return;
    Upfloat.disarmDialog();
    if (usual?.type !== "submit") return;
    usual.setAttribute("aria-keyshortcuts", "y");
    const hint = Object.assign(document.createElement("p"), { className: "remark wide-only", textContent: given.confirmKeys });
    usual.parentElement.append(hint);
  });

  dialog.addEventListener("keydown", (event) => {
    const buttons = [...dialog.querySelectorAll("[aria-keyshortcuts]")];
    const button = buttons.find((each) => each.getAttribute("aria-keyshortcuts") === event.key.toLowerCase());
    if (!button || event.ctrlKey || event.metaKey || event.repeat) return;
    event.preventDefault();
    button.click();
  });

  // Saving

  async function send(url, fields, unanswered = () => echo(given.waiting, true)) {
    const headers = { "X-CSRF-Token": document.body.dataset.csrf };
    for (;;) {
      const response = await Upfloat.ask(url, { method: "POST", headers, body: new URLSearchParams(fields) });
      const answer = await response?.text().catch(() => undefined);
      if (answer === undefined) {
        unanswered();
        await pause(RETRY); // the same action against the same revision is done only once
      } else if (response.headers.get("HX-Retarget") === "#dialog-body") {
        fields = await asked(answer);
        if (!fields) return { ok: false, answer: "", isDeclined: true };
      } else return { ok: response.ok, answer };
    }
  }

  const refresh = () => Upfloat.refresh("[data-live]");
  const showProblem = (answer) => Upfloat.show(answer.includes('class="problem"') ? answer : "");

  function later(job) {
    waiting += 1;
    showBusy();
    queue = queue.then(job).then(() => waiting === 1 && isOutdated() && refresh()).catch(reportError).then(() => {
      waiting -= 1;
      showBusy();
    });
  }

  // Keys that are typed meanwhile are taken afterwards, if the job gives true.
  function laterHoldingKeys(job) {
    heldKeys = [];
    later(async () => {
      let goesOn = false;
      try {
        goesOn = await job();
      } finally {
        const keys = heldKeys;
        heldKeys = null;
        if (goesOn) keys.forEach(replay);
        else if (keys.length) halt(`${byId("echo")?.textContent} ${given.notTaken}`);
      }
    });
  }

  // With a section's last result comes the next step. In a match, the last board ends it.
  const isOutdated = () =>
    [...marks.values()].some((mark) => !boardsOf(mark.section.section)?.querySelector("[data-white].is-open"));

  async function save(mark, fields, isTurned) {
    const revision = Math.max(latest, Upfloat.revision);
    const { ok, answer } = await send(mark.section.url, { ...fields, revision }, () => {
      for (const each of marks.values()) if (each.state === "saving") paint(Object.assign(each, { state: "unsaved" }));
      echo(given.waiting, true);
    });
    if (!ok) {
      paint(Object.assign(mark, { result: "*", state: "unsaved", isRefused: true }));
      showProblem(answer);
      echo(atTable(mark.label, given.unsaved), true);
      count();
      return answer && refresh();
    }
    const now = JSON.parse(answer);
    latest = now.revision;
    if (now.revision === Upfloat.revision + 1 && !now.changes_more) Upfloat.seen(now.revision);
    const result = isTurned ? rules().turned[now.result] : now.result;
    const isTaken = result === mark.result;
    if (byId("echo")?.textContent === given.waiting) echo(given.saved);
    if (marks.get(mark.key) === mark) {
      const state = isTaken ? "saved" : "unsaved";
      paint(Object.assign(mark, { result, revision: now.revision, scores: now.scores, state }));
    }
    if (now.notes.length) echo(now.notes.join(" "), true);
    const isOvertaken = now.revision < Number(byId("boards")?.dataset.revision);
    if (!isTaken || now.changes_more || isOvertaken) await refresh();
    count();
  }

  // Does an action to a board that has a result, once the question about it is confirmed.
  function change(row, action, fields) {
    const [label, { section }] = [labelOf(row), sectionOf(row)];
    const [shown, mark] = [Number(byId("boards").dataset.revision), marks.get(keyOf(row))];
    echo(atTable(label, given.asking), true);
    laterHoldingKeys(async () => {
      const revision = Math.max(shown, mark?.revision ?? 0);
      const { ok, answer, isDeclined } = await send(`${given.actions}/${action}`, { ...fields, section, revision });
      if (ok) Upfloat.show(answer);
      else if (!isDeclined) showProblem(answer);
      echo(atTable(label, ok ? given.saved : given.unchanged), !ok);
      if (isDeclined) return true;
      await refresh();
      return ok;
    });
  }

  // Gives true if the result was taken, and false if a question has first to be answered.
  function enter(row, result) {
    const { white, black, result: before } = row.dataset;
    const isTurned = "turned" in row.dataset;
    const board = { round: sectionOf(row).round, white, black };
    const fields = { ...board, result: isTurned ? rules().turned[result] : result };
    if (result === before && "ratedOtherwise" in row.dataset) {
      change(row, "withdraw-correction", { ...board, _confirm: given.withdraw });
      return false;
    }
    if (result === before) {
      tell(row, result);
      return true;
    }
    if (before !== "*") {
      change(row, before === "?" && result !== "*" ? "enter-result" : "correct-result", fields);
      return false;
    }
    const mark = { key: keyOf(row), section: { ...sectionOf(row) }, label: labelOf(row), result, state: "saving" };
    marks.delete(mark.key); // so that they are painted in the order in which they are saved
    marks.set(mark.key, mark);
    document.querySelector("#messages .message:not(.with-notes)")?.remove(); // its Undo is for something else
    paint(mark);
    tell(row, result);
    later(() => save(mark, fields, isTurned));
    return true;
  }

  // The history knows what was done last, so this works after a reload too.
  function undo() {
    const url = given.lastChange;
    laterHoldingKeys(async () => {
      const response = await Upfloat.ask(url);
      const last = response?.ok ? await response.json() : { refusal: given.notUndone };
      if (last.refusal) return echo(last.refusal, true);
      const { ok, answer } = await send(`${given.undo}/${last.revision}`, { _confirmed: "true" });
      if (!ok) {
        showProblem(answer);
        return echo(given.notUndone, true);
      }
      await refresh();
      Upfloat.show(answer);
      echo(atTable(last.table, document.querySelector("#messages .message p").textContent));
      go(byId(`${boardsOf(last.section)?.dataset.idPrefix}table-${last.table}`));
      return true;
    });
  }

  function more(row) {
    const board = row.dataset.board ? `/${row.dataset.board}` : "";
    const url = `${sectionOf(row).more}/${row.dataset.table}${board}`;
    if (isByNumber) toBox();
    laterHoldingKeys(() => htmx.ajax("get", url, { source: byId("main") }).catch(() => {}));
  }

  // Moving

  function go(row) {
    if (!row) return toBox();
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "nearest" });
  }

  function toBox(text = "") {
    if (!byId("table-box")) return;
    byId("table-box").value = text;
    byId("table-box").focus({ preventScroll: true });
  }

  function onward(row) {
    const all = rows();
    const next = all.slice(all.indexOf(row) + 1).find((other) => other.matches("[data-white].is-open"));
    const isSameTable = next?.parentElement === row.parentElement && next.dataset.table === row.dataset.table;
    go(isByNumber && !isSameTable ? null : next);
  }

  // Asks which section is meant, and goes to its table. `found` has a row of each.
  function askSection(label, found) {
    const make = (tag, properties, ...children) => {
      const element = Object.assign(document.createElement(tag), properties);
      element.append(...children);
      return element;
    };
    const choices = found.map((row, place) => {
      const { section, sectionName } = sectionOf(row);
      const key = CHOICE_KEYS[place];
      const about = make("span", {}, make("strong", {}, sectionName), make("br", {}), namesOn(row).join(" – "));
      const button = make("button", { name: "section", value: section }, about);
      if (key) button.prepend(make("kbd", {}, key.toUpperCase()));
      if (key) button.setAttribute("aria-keyshortcuts", key);
      return button;
    });
    const heading = make("h2", {}, given.which.replace("{table}", () => label));
    const hint = make("p", { className: "remark wide-only" }, given.whichKeys);
    const question = heading.outerHTML + make("form", { className: "results-list" }, ...choices, hint).outerHTML;
    const roundsAsked = given.rounds;
    isByNumber = true;
    laterHoldingKeys(async () => {
      const section = (await asked(question))?.get("section");
      if (roundsAsked !== given.rounds) return halt(given.otherRound);
      return !section || Boolean(sought(label, section));
    });
  }

  function sought(typed, section = null) {
    const label = typed.trim().replace(",", ".");
    const within = rows()
      .filter((row) => !label || [row.dataset.table, row.dataset.label].includes(label))
      .filter((row) => !section || sectionOf(row).section === section);
    const oneEach = within.filter((row, place) => row.parentElement !== within[place - 1]?.parentElement);
    if (label && oneEach.length > 1) return askSection(label, oneEach);
    const first = (selector) => within.find((row) => row.matches(selector));
    const row = first("[data-white].is-open") ?? first(".is-open") ?? within[0];
    if (!row) return halt(given.unknown.replace("{table}", () => label));
    if (row.dataset.white) tell(row, row.dataset.result);
    isByNumber = Boolean(label);
    go(row);
    return row;
  }

  // Keys. Each of these functions gives true if it has used the key.

  function pressOnRow(row, key) {
    const step = { arrowdown: 1, arrowup: -1 }[key];
    const result = key === "delete" ? "*" : KEYS[key];
    if (step) {
      const shown = rows().filter((other) => other.offsetParent);
      go(shown[shown.indexOf(row) + step] ?? row);
    } else if (key === "m" || (key === "enter" && !row.dataset.white)) more(row);
    else if (key === "enter" || key === "escape") toBox();
    else if (result && row.dataset.white) enter(row, result) && onward(row);
    else if (/^\d$/.test(key) && !result) toBox(key); // it can only be a table's number
    else return false;
    return true;
  }

  function pressInBox(box, key) {
    if (key === "enter") sought(box.value);
    else if (key === "escape") toBox();
    else if (key in KEYS && !/\d/.test(key) && box.value.trim()) {
      const row = sought(box.value);
      if (row) pressOnRow(row, key);
      else heldKeys?.push(key); // a question follows, which says that the key was not taken
    } else return false;
    return true;
  }

  function press(target, key) {
    const isBox = target.id === "table-box";
    const row = target.matches("button:not([tabindex])") ? null : target.closest("#boards tr[data-table]");
    const isTyping = isBox ? target.value : target.matches("input:not([type=checkbox]), select, textarea");
    if (heldKeys) {
      const isForBoards = /^\S$/.test(key) || NAMED_KEYS.includes(key) || (key === "enter" && Boolean(isBox || row));
      if (isForBoards) heldKeys.push(key);
      return isForBoards;
    }
    if (key === "u" && !isTyping) undo();
    else if (isBox) return pressInBox(target, key);
    else if (row) return pressOnRow(row, key);
    else if (target.id === "echo" && key === "escape") {
      echo("");
      toBox();
    } else return false;
    return true;
  }

  function replay(key) {
    const target = document.activeElement;
    if (press(target, key) || target.id !== "table-box") return;
    if (key === "backspace") target.value = target.value.slice(0, -1);
    else if (!NAMED_KEYS.includes(key)) target.value += key;
  }

  on("keydown", (event) => {
    const { target, repeat } = event;
    if (!byId("entry") || target.closest("dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const isHeldDown = repeat && (key in KEYS || key === "u" || key === "enter"); // which counts once
    if (isHeldDown || press(target, key)) event.preventDefault();
  });

  on("click", ({ target, detail }) => {
    if (heldKeys) return;
    if (target.id === "undo-result" && detail <= 1) undo();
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
    if (isIdle && matchMedia("(pointer: fine)").matches) byId("table-box")?.focus({ preventScroll: true });
  }

  // Following changes that are made elsewhere

  // Says what the next key would go to: a board, or the table whose number is being typed.
  function aim() {
    const row = document.activeElement.closest("#boards tr[data-table]");
    if (row) return `${row.id},${keyOf(row)}`;
    return byId("table-box")?.value ? given.rounds : "";
  }

  let before = {};
  on("upfloat:refreshing", () => {
    const isHalted = document.activeElement.id === "echo";
    before = { aim: aim(), round: byId("entry") && given.rounds, halted: isHalted && byId("echo").textContent };
  });

  on("upfloat:refreshed", () => {
    given = { ...given, ...byId("entry")?.dataset };
    repaint();
    const isOtherRound = before.round && before.round !== given.rounds;
    if (before.aim && before.aim !== aim()) halt(isOtherRound ? given.otherRound : given.otherPlayers);
    else if (before.halted) echo(before.halted, true);
    else if (isOtherRound) echo(given.otherRound, true);
    ready();
  });

  on("upfloat:saved", () => {
    echo("");
    if (document.activeElement.id === "echo") toBox();
  });
  dialog.addEventListener("close", ready);

  addEventListener("beforeunload", (event) => {
    if ([...marks.values()].some((mark) => !mark.revision && !mark.isRefused)) event.preventDefault();
  });

  count();
  const linked = location.hash && byId(location.hash.slice(1));
  if (linked && byId("entry")) go(linked);
  else ready();
})();
