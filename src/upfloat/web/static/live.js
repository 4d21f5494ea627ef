// Keeps a public page up to date. The server sends a mark of its edition, and may add the page.
// A static site has no server of ours, so there the mark is in a script that is loaded again.
"use strict";

(() => {
  const RETRY = 3000, SILENCE = 50000, POLL = 1000, SITE_POLL = 15000, SITE_RECHECK = 300000;
  const { news: newsFile, ranks: ranksFile } = document.currentScript.dataset;
  const onDisk = location.protocol === "file:";
  const polls = "polls" in document.body.dataset;
  const offline = document.getElementById("offline");
  const served = new Map();
  let stream, seen, markOnDisk, watchdog, waiting, asked = 0;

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
      const answer = await fetch(newsFile ? uncached(location.pathname) : location.href, { cache: "no-cache" });
      const text = await answer.text();
      if (turn !== asked) return;
      if (answer.status === 404 && seen) {
        // The event is there, but no longer this page.
        if (!polls && !location.pathname.endsWith("/index.html")) return location.replace("index.html");
        if (location.search) {
          history.replaceState(null, "", "projector");
          return refresh();
        }
      }
      if (!answer.ok) throw new Error(answer.status);
      show(text);
      showRank();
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
    watchdog = setTimeout(listen, (newsFile ? SITE_POLL : RETRY) * (0.5 + Math.random()));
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

  // No browser, proxy or host has a copy under this address that is older than a few seconds.
  function uncached(file) {
    return `${file}?t=${Math.floor(Date.now() / 5000)}&v=${seen ?? ""}`;
  }

  // Gives the value in one of a static site's scripts. A page on a disk may not fetch, but may do this.
  function valueIn(file) {
    const script = Object.assign(document.createElement("script"), { src: uncached(file) });
    return new Promise((resolve, reject) => {
      script.onload = () => (script.value ? resolve(script.value) : reject());
      script.onerror = reject;
      document.head.append(script);
    }).finally(() => script.remove());
  }

  async function showRank() {
    if (!document.getElementById("rank")) return;
    const ranks = await valueIn(ranksFile).catch(() => ({}));
    const place = document.getElementById("rank"), rank = ranks[location.pathname.split("/").pop().replace(/(\.html)?$/, ".html")];
    if (place) Object.assign(place, { textContent: rank }).parentNode.hidden = !rank;
  }

  // The page itself may have come from a cache, so the first news always fetches it again. So does
  // a later check, for a host that ignores the query and kept the old page longer than the old news.
  function pollSite() {
    let timer, isClosed = false, checked = Date.now();
    async function ask() {
      const mark = await valueIn(newsFile).catch(() => null);
      if (isClosed) return;
      if (!mark) return lost();
      if (onDisk) {
        if (mark !== (markOnDisk ??= mark)) return location.reload();
        seen = mark;
        offline.hidden = true;
      } else if (Date.now() - checked > SITE_RECHECK) [seen, checked] = [null, Date.now()];
      heard({ data: `${mark} 0` });
      timer = setTimeout(ask, SITE_POLL);
    }
    ask();
    return { close: () => ((isClosed = true), clearTimeout(timer)) };
  }

  // A browser has only six connections to a server. So a page that is out of sight holds none, and
  // the projector polls, since its windows stay in sight and share those six with the desk.
  function listen() {
    hangUp();
    if (document.hidden) return;
    stream = newsFile ? pollSite() : polls ? poll() : openStream();
    watchdog = setTimeout(lost, SILENCE);
  }

  document.addEventListener("visibilitychange", listen);
  document.addEventListener("upfloat:moved", refresh);
  addEventListener("online", listen);
  addEventListener("pageshow", listen);
  addEventListener("pagehide", hangUp);
  showRank();
})();
