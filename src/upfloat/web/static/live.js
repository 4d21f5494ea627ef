// Keeps a public page up to date. The server tells only that something has changed.
"use strict";

(() => {
  const RETRY = 3000, SILENCE = 50000;
  const offline = document.getElementById("offline");
  const served = new Map();
  let stream, seen, watchdog, waiting, asked = 0;

  const parts = (page) => page.querySelectorAll("[id][data-live]");
  for (const part of parts(document)) served.set(part.id, part.innerHTML);

  async function refresh() {
    clearTimeout(waiting);
    waiting = null;
    const turn = ++asked;
    try {
      const answer = await fetch(location.href, { cache: "no-cache" });
      const text = await answer.text();
      if (turn !== asked) return;
      if (answer.status === 404 && stream?.readyState === EventSource.OPEN) {
        // The event is there, but no longer this page.
        return location.replace(location.pathname.endsWith(".html") ? "index.html" : "projector");
      }
      if (!answer.ok) throw new Error(answer.status);
      show(new DOMParser().parseFromString(text, "text/html"));
      offline.hidden = true;
    } catch {
      if (turn === asked) lost();
    }
  }

  function show(page) {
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
    document.title = page.title;
    if (changed.length) document.dispatchEvent(new Event("upfloat:refreshed"));
  }

  function heard({ data }) {
    const [mark, spread] = data.split(" ");
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, SILENCE); // Wi-Fi can die without a word
    if (mark === seen) return;
    const atOnce = !seen || spread === "0" || "atOnce" in document.body.dataset;
    seen = mark;
    if (atOnce) refresh();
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
    stream = new EventSource("live");
    stream.onmessage = heard;
    stream.onerror = lost;
    watchdog = setTimeout(lost, SILENCE);
  }

  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  addEventListener("pageshow", listen);
  addEventListener("pagehide", hangUp);
})();
