// Finding by a few letters, and boxes that are ready for the next name as soon as one is sent.
"use strict";

(() => {
  const PAUSE = 80;
  const { byId, on } = Upfloat;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  let timer = null;
  let looking = Promise.resolve();
  let waiting = 0; // arrow keys that were pressed before the list came

  // The address says what is looked for, so that every refresh of the list keeps to it.
  function remember() {
    const url = new URL(location.href);
    for (const name of ["q", "start", "players"]) url.searchParams.delete(name);
    if (byId("find").value) url.searchParams.set("q", byId("find").value);
    for (const box of all("[data-ticked]:checked")) url.searchParams.append("players", box.value);
    history.replaceState(null, "", url);
  }

  function look() {
    clearTimeout(timer);
    timer = null;
    remember();
    looking = Upfloat.refresh("[data-live]");
  }

  on("input", ({ target }) => {
    if (target.id !== "find") return;
    target.form.querySelector(".problems")?.replaceChildren();
    clearTimeout(timer);
    timer = setTimeout(look, PAUSE);
  });

  on("change", ({ target }) => {
    if (target.matches("[data-ticked]")) remember();
    if (target.id === "tick-all") {
      for (const box of all("[name=players]", target.form)) box.checked = target.checked;
    }
    countSelected();
  });

  // The bar above the list offers its actions only while somebody is selected.
  function countSelected() {
    if (!byId("selected-count")) return;
    const boxes = all("#selection [name=players]");
    const count = boxes.filter((box) => box.checked).length;
    byId("selected-count").value = count;
    byId("selection").classList.toggle("has-selection", count > 0);
    byId("tick-all").checked = count === boxes.length;
    byId("tick-all").indeterminate = count > 0 && count < boxes.length;
  }
  on("upfloat:refreshed", countSelected);
  addEventListener("pageshow", countSelected);

  // A selection that was acted on must not be carried into the next action unnoticed.
  on("upfloat:saved", () => {
    for (const box of all("#selection :checked")) box.checked = false;
    countSelected();
  });

  on("keydown", async (event) => {
    const { target, key } = event;
    const box = byId("find");
    const isInList = target.matches("#list :is(.arrival, tbody a, [data-ticked])");
    if (!box || !(target === box || isInList) || event.isComposing) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (isInList && (key === "Backspace" || /^\S$/u.test(key))) return box.focus();
    if (key === "Enter" && waiting) {
      event.preventDefault();
      await looking;
      return document.activeElement.click();
    }
    const opens = key === "Enter" && target === box && box.form.id !== "by-letters";
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (!step && !opens) return;
    event.preventDefault();
    if (timer) look();
    if (step) waiting += 1;
    await looking;
    if (step) waiting -= 1;
    const rows = all("#list :is(.arrival, tbody th a, [data-ticked], [data-walk-in])");
    const open = rows.filter((row) => !row.checked);
    if (step) {
      const next = rows.indexOf(document.activeElement) + step;
      (rows[Math.min(next, rows.length - 1)] ?? box).focus();
    } else if (box.value && open.length === 1) {
      open[0].click();
      box.select();
    }
  });

  // Typing ahead. When a key has to wait for an answer, the keys after it wait too.

  let heldKeys = null;
  let saving = null; // gives true once the last form is saved, and false if it is not
  let isTypedOver = false; // since that form was sent
  let sentValues = new Map(); // by the fields of that form

  // Takes this key and the following ones again when `isReady` gives true.
  Upfloat.holdKeys = async (event, isReady) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    const keys = (heldKeys = [event]);
    const goesOn = await isReady;
    heldKeys = null;
    if (goesOn) keys.forEach(replay);
    else setAside(keys);
  };

  // The name that was not saved returns to its box, and those after it wait in the box for a list.
  function setAside(keys) {
    if (!byId("several") || !sentValues.has(byId("add-name"))) return;
    const typed = [...sentValues].filter(([field, sent]) => field.id === "add-name" || field.value !== sent);
    let text = typed.map(([field]) => field.value).join("\t");
    for (const { key } of keys) {
      if (key === "Backspace") text = text.slice(0, -1);
      else text += key.length === 1 ? key : ({ Enter: "\n", Tab: "\t" }[key] ?? "");
    }
    for (const [field, sent] of sentValues) field.value = sent;
    addToList(text);
  }

  function addToList(text) {
    const area = byId("several").querySelector("textarea");
    byId("several").open = true;
    area.value = [area.value.trimEnd(), text].filter(Boolean).join("\n");
    area.focus();
  }

  function replay({ key, shiftKey }) {
    const field = document.activeElement;
    const event = new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true });
    if (!field.dispatchEvent(event) || !field.form) return;
    if (key === "Enter") htmx.trigger(field.form, "submit");
    else if (key === "Backspace") document.execCommand("delete");
    else if (key === "Tab") {
      const shown = [...field.form.elements].filter((each) => each.offsetParent);
      shown[shown.indexOf(field) + (shiftKey ? -1 : 1)]?.focus();
    } else if (key.length === 1) document.execCommand("insertText", false, key);
  }

  function holdIfEarly(event) {
    const { key, target } = event;
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // both together are AltGr
    if (event.isComposing || isShortcut || !/^(.|Enter|Tab|Backspace|Arrow(Up|Down))$/.test(key)) return;
    if (heldKeys) {
      heldKeys.push(event);
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (key === "Enter" && isTypedOver && target.matches("form[data-ready][aria-busy] input")) {
      Upfloat.holdKeys(event, saving);
    }
  }
  document.addEventListener("keydown", holdIfEarly, { capture: true });
  on("input", () => (isTypedOver = true));

  const whenSaved = (xhr) =>
    new Promise((done) => {
      xhr.addEventListener("loadend", () => xhr.getResponseHeader("Upfloat-Saved") || done(false));
      document.addEventListener("upfloat:saved", () => setTimeout(done, 0, true), { once: true });
    });

  // What was sent stays in the form until it is saved, but typing on replaces it.
  on("htmx:beforeRequest", ({ detail: { elt, xhr } }) => {
    if (!elt.matches("form[data-ready], form[data-clears]")) return;
    const isOwn = "ready" in elt.dataset;
    const box = isOwn ? elt.elements[elt.dataset.ready] : byId("find");
    const fields = isOwn ? all("input:not([type=hidden], [type=checkbox]), [name=sex]", elt) : [box];
    const sent = fields.map((field) => field.value);
    [saving, isTypedOver] = [whenSaved(xhr), false];
    sentValues = new Map(fields.map((field, place) => [field, sent[place]]));
    // A tap on a row must not bring up a phone's keyboard.
    if (isOwn || box.value || matchMedia("(pointer: fine)").matches) {
      box.focus({ preventScroll: true });
      box.select();
    }
    xhr.addEventListener("load", () => {
      if (!xhr.getResponseHeader("Upfloat-Saved")) return box.setSelectionRange(999, 999);
      fields.forEach((field, place) => field.value === sent[place] && (field.value = ""));
      for (const ticked of all("[type=checkbox]", elt)) ticked.checked = false;
      if (box.id === "find") remember();
      else if (elt.elements.is_present) byId("find").focus();
    });
  });

  // These forms are not replaced, and the same name again must not be taken for a retry.
  on("upfloat:saved", ({ detail }) => {
    for (const form of all("form[data-ready]")) form.elements.revision.value = detail.revision;
  });
  on("upfloat:refreshed", ({ detail }) => {
    const form = byId("by-letters");
    if (form) form.elements.revision.value = detail.revision;
  });

  on("click", ({ target }) => {
    if (!target.closest("[data-walk-in]")) return;
    byId("add-name").value = byId("find").value;
    byId("add-name").focus();
    byId("find").value = "";
    byId("by-letters").querySelector(".problems").replaceChildren();
    look();
  });

  // A list that is pasted into the box for one name would become one long name.
  on("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (event.target.id !== "add-name" || !byId("several") || !/[\n\t]/.test(text.trim())) return;
    event.preventDefault();
    addToList(text);
  });
})();
