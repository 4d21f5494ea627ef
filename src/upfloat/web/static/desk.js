// What every page does: errors beside their form, refreshing in place, the dialog and the pulse.
"use strict";

const Upfloat = (() => {
  const PULSE = 2000;
  const PATIENCE = 10000;
  const LONGEST_CLICK = 1000;
  const FIELDS = "input:not([type=hidden], [type=file]), textarea, select";
  const byId = (id) => document.getElementById(id);
  const PREFIX = document.currentScript.getAttribute("src").replace(/\/static\/desk\.js.*/, "");
  const deskUrl = (path) => PREFIX + path;
  const dialog = byId("dialog");
  const sending = new Set();
  const warned = new WeakSet(); // forms that were refused because the event had changed
  let revision = Number(byId("main").dataset.revision);
  let asking = null; // the form that the dialog is to confirm
  let hasTypedOn = false; // since the last form was sent
  let refusal = null; // why a form was just refused, which must be read even if the page gives way
  let refreshing = Promise.resolve();

  const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  let isRefused = false; // the page already says why nothing is saved
  const reached = (is) => (byId("offline").hidden = is || isRefused);

  // Gives the server's response, or null if none comes in time.
  async function ask(url, options = {}) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PATIENCE);
    try {
      const headers = { ...options.headers, "HX-Request": "true" };
      const response = await fetch(url, { ...options, headers, signal: patience.signal });
      reached(true);
      return response;
    } catch {
      reached(false);
      return null;
    }
  }

  // Refreshing

  const isTicked = (field) => field.type === "checkbox" || field.type === "radio";

  function isEdited(field) {
    if (isTicked(field)) return field.checked !== field.defaultChecked;
    if (!field.options) return field.value !== field.defaultValue;
    const first = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(first, 0) && field.options.length > 0;
  }

  // What a control is known by, before and after the page is replaced.
  function keyOf(control) {
    if (control.id) return control.id;
    const form = control.form;
    const about = [...(form?.querySelectorAll("[type=hidden]:not([name=revision])") ?? [])];
    const own = isTicked(control) ? control.value : control.matches(FIELDS) || control.textContent;
    const parts = [control.tagName, control.name, own, form?.getAttribute("action")];
    return JSON.stringify([...parts, about.map((field) => field.value)]);
  }

  // What was typed before somebody else's change must not overwrite it without a warning.
  function keepRevision(old, fresh) {
    const [was, field] = [old, fresh].map((form) => form?.querySelector("[name=revision]"));
    if (was && field && !warned.has(old)) field.value = was.value;
  }

  function replace(old, fresh, sent) {
    const kept = [...old.querySelectorAll(FIELDS)].filter((it) => !sent?.contains(it));
    const edited = new Map(kept.filter(isEdited).map((field) => [keyOf(field), field]));
    const open = new Set([...old.querySelectorAll("details[open] > summary")].map(keyOf));
    const active = old.contains(document.activeElement) ? document.activeElement : null;
    const focus = active && keyOf(active);
    for (const field of edited.size ? fresh.querySelectorAll(FIELDS) : []) {
      const was = edited.get(keyOf(field));
      if (was && isTicked(was)) field.checked = was.checked;
      else if (was) field.value = was.value;
      if (was) keepRevision(was.form, field.form);
    }
    for (const summary of open.size ? fresh.querySelectorAll("details > summary") : []) {
      if (open.has(keyOf(summary))) summary.parentElement.open = true;
    }
    old.replaceWith(fresh);
    htmx.process(fresh);
    if (!active) return;
    const again = [...fresh.querySelectorAll(active.tagName)].find((it) => keyOf(it) === focus);
    const next = again ?? fresh.querySelector("[autofocus]") ?? byId("main");
    next.focus({ preventScroll: true });
    if (again?.value === active.value && typeof active.selectionStart === "number") {
      again.setSelectionRange(active.selectionStart, active.selectionEnd);
    }
  }

  // Gives, as text, all of the page that a refresh of its live parts would leave as it is.
  function frameOf(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.textContent;
    if (node.matches("[data-live], [name=revision], [type=search]")) return `<${node.id}>`;
    const attributes = node.id === "main" ? [] : [...node.attributes].map(({ name, value }) => `${name}=${value}`);
    return `<${node.tagName} ${attributes.join(" ")}>${[...node.childNodes].map(frameOf).join("")}</>`;
  }

  let frame = frameOf(byId("main"));

  // A button that is replaced between the press and the release is never clicked.
  let clicking = null;
  document.addEventListener("pointerdown", () => {
    clicking = new Promise((done) => {
      document.addEventListener("pointerup", () => setTimeout(done), { once: true });
      setTimeout(done, LONGEST_CLICK);
    });
  });

  async function load(selector, sent) {
    const known = revision;
    const response = await ask(location.href);
    if (!response) return;
    // A form that has removed this page's subject leads on by itself, with its message and Undo.
    if (response.status === 404 && document.querySelector("form[aria-busy] [name=next]")) return;
    if (response.status === 404) return location.assign(document.querySelector(".event-name")?.href ?? deskUrl("/"));
    // The page may have ceased to exist, as the overview does when a split is undone.
    const elsewhere = response.redirected ? response.url : response.headers.get("HX-Redirect");
    if (elsewhere) {
      location.assign(elsewhere);
      if (refusal) sessionStorage.setItem("refusal", refusal);
      return;
    }
    const html = response.ok && (await response.text().catch(() => null));
    if (!html) return;
    await clicking;
    const page = new DOMParser().parseFromString(html, "text/html");
    const now = Number(page.getElementById("main").dataset.revision);
    // Live parts in an outdated frame would show one state and act on another.
    const freshFrame = frameOf(page.getElementById("main"));
    const parts = freshFrame === frame ? selector : "#main";
    const cleared = sent?.closest(selector) ? sent : null;
    frame = freshFrame;
    announce("upfloat:refreshing");
    document.title = page.title;
    for (const old of document.querySelectorAll(`#top, #banners, ${parts}`)) {
      const fresh = old.isConnected && page.getElementById(old.id);
      if (fresh) replace(old, document.adoptNode(fresh), cleared);
    }
    revision = revision === known ? now : Math.max(revision, now);
    byId("stale").hidden = true;
    announce("upfloat:refreshed", { revision });
  }

  // Replace parts of the page, which have ids, by what the server has now. Typed text is kept.
  const refresh = (selector = "#main", sent = null) =>
    (refreshing = refreshing.catch(() => {}).then(() => load(selector, sent)));

  let lostNotices = null; // what is shown while the event's file is deleted or damaged

  async function tellOfLostFile(refusal) {
    const response = await ask(deskUrl("/notices"));
    // An event in the bin has no notice, so the refusal itself says where it is.
    const notices = response?.ok ? (await response.text()).trim() || (await refusal.text()) : lostNotices;
    if (notices !== lostNotices) byId("banners").innerHTML = notices;
    lostNotices = notices;
  }

  // The link that let this page in has been revoked, or a restart has changed the secret.
  async function tellOfRefusal(refusal) {
    lostNotices = await refusal.text();
    if (!byId("banners").querySelector(".problem")) byId("banners").innerHTML = lostNotices;
  }

  async function pulse() {
    const known = revision;
    const response = await ask(`${document.body.dataset.pulse}?revision=${lostNotices === null ? known : 0}`);
    if (response) isRefused = response.status === 401;
    if (response?.status === 401) return tellOfRefusal(response);
    if ([404, 422].includes(response?.status)) return tellOfLostFile(response);
    if (response?.status !== 200 || sending.size || known !== revision) return;
    lostNotices = null;
    announce("upfloat:changed");
    // Only a refresh that arrives moves the revision on, so one that fails is tried again.
    if (document.querySelector("[data-live]")) return refresh("[data-live]");
    revision = Number(response.headers.get("Upfloat-Revision"));
    byId("banners").innerHTML = await response.text();
    byId("stale").hidden = false;
  }

  async function beat() {
    if (!document.hidden) await pulse().catch(() => {});
    setTimeout(beat, PULSE);
  }

  // Messages and errors

  function show(html) {
    byId("messages").innerHTML = html;
    htmx.process(byId("messages"));
  }

  function complain(source, html) {
    const form = source.closest?.("form");
    let place = form?.querySelector(".problems");
    const isRoomy = form?.isConnected && !form.matches(".inline") && !form.closest("td, #messages");
    if (!place && (isRoomy || dialog.open)) {
      const home = isRoomy ? form : byId("dialog-body");
      place = Object.assign(document.createElement("div"), { className: "problems" });
      const buttons = home.querySelector(":scope > .actions");
      home.insertBefore(place, buttons);
    }
    if (!place) return show(html);
    place.innerHTML = html;
    place.scrollIntoView({ block: "nearest" });
    const field = form?.elements.namedItem(place.firstElementChild?.dataset.field ?? "");
    if (field?.matches?.(FIELDS)) {
      field.setAttribute("aria-invalid", "true");
      field.closest("details")?.setAttribute("open", "");
      field.focus();
    }
  }

  function problemFrom(xhr) {
    if (xhr.responseText.includes('class="problem"')) return xhr.responseText;
    const problem = byId("unsent").content.firstElementChild.cloneNode(true);
    if (xhr.responseText) problem.querySelector("p").textContent = xhr.responseText.slice(0, 300);
    return problem.outerHTML;
  }

  // htmx

  const on = (name, handle) => document.addEventListener(name, handle);

  on("htmx:configRequest", ({ detail }) => {
    detail.headers["X-CSRF-Token"] = document.body.dataset.csrf;
  });

  on("htmx:confirm", (event) => {
    if (event.detail.elt.matches("form[aria-busy]")) event.preventDefault();
  });

  on("htmx:beforeRequest", ({ detail: { elt, xhr, requestConfig } }) => {
    const isPost = requestConfig.verb === "post";
    const isForm = isPost && elt.matches("form");
    if (isPost) sending.add(xhr);
    if (isPost) hasTypedOn = false;
    if (isForm) {
      elt.setAttribute("aria-busy", "true");
      elt.querySelector(".problems")?.replaceChildren();
      elt.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
    }
    // A refresh may take the form away before its answer comes, and htmx cannot place that answer.
    const showIfGone = (event) => {
      if (elt.isConnected || !xhr.getResponseHeader("Upfloat-Saved")) return;
      event.preventDefault();
      show(xhr.responseText);
    };
    if (isForm) elt.addEventListener("htmx:beforeOnLoad", showIfGone, { once: true });
    let isAborted = false;
    xhr.addEventListener("abort", () => (isAborted = true));
    xhr.addEventListener("loadend", async () => {
      if (!isAborted) await answered(elt, xhr, isPost);
      sending.delete(xhr);
      if (isForm && !xhr.getResponseHeader("HX-Redirect")) elt.removeAttribute("aria-busy");
    });
  });

  async function answered(source, xhr, isPost) {
    reached(xhr.status !== 0);
    if (xhr.status >= 400 || (xhr.status === 0 && isPost)) {
      complain(source, problemFrom(xhr));
      if (xhr.status === 409) {
        // Show what has changed. The form keeps its text, but the refresh takes its complaint.
        warned.add((source.querySelector("[name=_confirmed]") && asking) || source);
        refusal = problemFrom(xhr);
        await refresh();
        refusal = null;
        if (!source.isConnected) show(problemFrom(xhr));
      }
    } else if (xhr.getResponseHeader("Upfloat-Saved")) {
      const form = (source.querySelector("[name=_confirmed]") && asking) || source;
      dialog.close();
      await refresh(form.dataset.refresh, form);
      announce("upfloat:saved", { revision });
    } else if (xhr.getResponseHeader("HX-Retarget") === "#dialog-body" && isPost) {
      if (source.isConnected) asking = source; // or else one question has led to another
    }
  }

  // The dialog. Whoever types on without looking up must not answer it with their next Enter.

  const dialogHeading = () => dialog.querySelector("h1, h2");

  function disarmDialog() {
    dialogHeading()?.setAttribute("tabindex", "-1");
    dialogHeading()?.focus();
  }

  function openDialog() {
    byId("typed-ahead").hidden = true;
    if (!dialog.open) dialog.showModal();
    if (dialogHeading()) dialog.setAttribute("aria-label", dialogHeading().textContent);
    dialog.querySelector("[autofocus]")?.focus();
    announce("upfloat:asked");
  }

  on("htmx:afterSwap", ({ target, detail }) => {
    if (target.id !== "dialog-body") return;
    openDialog();
    if (hasTypedOn && detail.requestConfig.verb === "post") disarmDialog();
  });

  on("keydown", (event) => {
    const { key, target } = event;
    const isCharacter = /^\S$/u.test(key) && !event.ctrlKey && !event.metaKey;
    hasTypedOn ||= isCharacter;
    if (!dialog.open || event.defaultPrevented || !dialog.querySelector("form")) return;
    if (key === "Enter" && event.repeat) return event.preventDefault();
    if (target.matches(FIELDS) || !(isCharacter || (key === "Enter" && target === dialogHeading()))) return;
    disarmDialog();
    byId("typed-ahead").hidden = false;
  });

  // The second click of a double click must not land on a button that has taken the first's place.
  let clicked = null;
  on("click", (event) => {
    if (event.detail > 1 && !clicked?.isConnected) event.preventDefault();
    if (event.detail <= 1) clicked = event.target;
  });

  on("click", ({ target }) => {
    if (target.closest("[data-refresh-page]")) refresh();
    if (target.closest("[data-print]")) print();
    const closed = target.closest("[data-close]")?.closest(".message, .problem, dialog");
    if (closed === dialog) dialog.close();
    else closed?.remove();
  });

  // The clipboard's own interface is missing on a desk that is reached over the network.
  on("click", async ({ target }) => {
    const button = target.closest("[data-copy]");
    if (!button) return;
    const field = document.querySelector(button.dataset.copy);
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      if (!document.execCommand("copy")) return;
    }
    button.textContent = button.dataset.done;
  });

  // A menu closes on a choice, on a click beside it, and on Escape.
  on("click", ({ target }) => {
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (menu.firstElementChild.contains(target)) continue;
      if (menu.contains(target)) menu.firstElementChild.focus();
      menu.open = false;
    }
  });
  on("keydown", ({ key }) => {
    const menu = key === "Escape" && document.querySelector(".menu[open]");
    if (!menu) return;
    menu.open = false;
    menu.firstElementChild.focus();
  });

  on("visibilitychange", () => document.hidden || pulse());

  try {
    if (sessionStorage.refusal) show(sessionStorage.refusal);
    sessionStorage.removeItem("refusal");
  } catch {
    // The browser is set to store nothing.
  }

  addEventListener("pageshow", (event) => event.persisted && location.reload());
  setTimeout(beat, PULSE);

  return {
    byId,
    deskUrl,
    on,
    refresh,
    show,
    pulse,
    ask,
    openDialog,
    disarmDialog,
    get revision() {
      return revision;
    },
    // A page that saves by its own means says what it has seen, so that it is not told of it.
    seen: (latest) => (revision = Math.max(revision, Number(latest))),
  };
})();
