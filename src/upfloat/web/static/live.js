// Keeps a public page up to date. The server sends a mark of its edition, and may add the page.
"use strict";

(() => {
  const RETRY = 3000, SILENCE = 50000, POLL = 1000;
  const polls = "polls" in document.body.dataset;
  const offline = document.getElementById("offline");
  const served = new Map();
  let stream, seen, watchdog, waiting, asked = 0;

  const parts = (page) => page.querySelectorAll("[id][data-live]");
  for (const part of parts(document)) served.set(part.id, part.innerHTML);

  // Whatever was awaited before is now out of date.
  function nextTurn() {
    clearTimeout(waiting);
    waiting = null;
    return ++asked;
  }

  async function refresh() {
    const turn = nextTurn();
    try {
      const answer = await fetch(location.href, { cache: "no-cache" });
      const text = await answer.text();
      if (turn !== asked) return;
      if (answer.status === 404 && seen) {
        // The event is there, but no longer this page.
        if (!polls) return location.replace("index.html");
        if (location.search) {
          history.replaceState(null, "", "projector");
          return refresh();
        }
      }
      if (!answer.ok) throw new Error(answer.status);
      show(text);
    } catch {
      if (turn === asked) lost();
    }
  }

  function show(text) {
    const page = new DOMParser().parseFromString(text, "text/html");
    const focused = document.activeElement?.getAttribute("href");
    const changed = [...parts(page)].filter((part) => served.get(part.id) !== part.innerHTML);
    for (const part of changed) {
      const old = document.getElementById(part.id), hadFocus = old.contains(document.activeElement);
      const scrolled = [...old.querySelectorAll(".table-wrap")].map((it) => it.scrollLeft);
      served.set(part.id, part.innerHTML);
      old.replaceChildren(...part.childNodes);
      old.querySelectorAll(".table-wrap").forEach((it, n) => (it.scrollLeft = scrolled[n] ?? 0));
      if (hadFocus) old.querySelector(`[href="${focused}"]`)?.focus({ preventScroll: true });
    }
    offline.hidden = true;
    document.title = page.title;
    if (changed.length) document.dispatchEvent(new Event("upfloat:refreshed"));
  }

  function heard({ data }) {
    const [news, ...page] = data.split("\n"), [mark, spread] = news.split(" ");
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, SILENCE); // Wi-Fi can die without a word
    if (mark === seen) return;
    const atOnce = !seen || spread === "0" || polls;
    seen = mark;
    if (page.length) {
      nextTurn();
      show(page.join("\n"));
    } else if (atOnce) refresh();
    else waiting ??= setTimeout(refresh, Math.random() * spread);
  }

  function hangUp() {
    stream?.close();
    clearTimeout(watchdog);
    stream = seen = null;
  }

  function lost() {
    hangUp();
    offline.hidden = false;
    watchdog = setTimeout(listen, RETRY * (0.5 + Math.random()));
  }

  // Asks for the mark again and again. Like a stream, it can be closed.
  function poll() {
    const control = new AbortController();
    async function ask() {
      try {
        const answer = await fetch("live", { signal: control.signal });
        if (!answer.ok) throw new Error(answer.status);
        heard({ data: (await answer.text()).replace("data:", "").trim() });
        setTimeout(ask, POLL);
      } catch {
        if (!control.signal.aborted) lost();
      }
    }
    ask();
    return { close: () => control.abort() };
  }

  function openStream() {
    const source = new EventSource(`live?page=${location.pathname.split("/").pop()}`);
    return Object.assign(source, { onmessage: heard, onerror: lost });
  }

  // A browser has only six connections to a server. So a page that is out of sight holds none, and
  // the projector polls, since its windows stay in sight and share those six with the desk.
  function listen() {
    hangUp();
    if (document.hidden) return;
    stream = polls ? poll() : openStream();
    watchdog = setTimeout(lost, SILENCE);
  }

  document.addEventListener("visibilitychange", listen);
  document.addEventListener("upfloat:moved", refresh);
  addEventListener("online", listen);
  addEventListener("pageshow", listen);
  addEventListener("pagehide", hangUp);
})();
