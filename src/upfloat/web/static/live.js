// Keeps a public page up to date. The server sends a mark of its edition, and may add the page.
"use strict";

(() => {
  const RETRY = 3000, SILENCE = 50000;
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
      if (answer.status === 404 && stream?.readyState === EventSource.OPEN) {
        // The event is there, but no longer this page.
        return location.replace(location.pathname.endsWith(".html") ? "index.html" : "projector");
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
    const atOnce = !seen || spread === "0" || "atOnce" in document.body.dataset;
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

  // A browser has six connections to a server, so a page that is out of sight holds none.
  function listen() {
    hangUp();
    if (document.hidden) return;
    stream = new EventSource(`live?page=${location.pathname.split("/").pop()}`);
    stream.onmessage = heard;
    stream.onerror = lost;
    watchdog = setTimeout(lost, SILENCE);
  }

  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  addEventListener("pageshow", listen);
  addEventListener("pagehide", hangUp);
})();
