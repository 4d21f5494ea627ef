// Serves the app from the cache, and passes the desk's requests to the tab that runs Python.
// It belongs to no build, so the browser may stop or replace it at any time.
"use strict";

const ROOT = new URL("./", location);
const DESK = new URL("desk/", ROOT);
const NAME = `upfloat ${ROOT.pathname}`;
const everyTab = new BroadcastChannel(NAME);
const GLANCE = 100;
const PATIENCE = 30000;

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
const lockHolder = async () => (await navigator.locks.query()).held.find((lock) => lock.name === NAME)?.clientId;
let known = null; // the tab that was last found to be the host, and the lock's name for it

function ask(tab, message) {
  const { port1, port2 } = new MessageChannel();
  tab.postMessage(message, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

// Not every browser has the same ids for locks as for tabs, so each tab is asked.
async function findHost() {
  for (let waited = 0; waited < PATIENCE; waited += GLANCE) {
    const holder = await lockHolder();
    if (holder && holder === known?.holder) return known;
    const tabs = holder ? await clients.matchAll({ type: "window" }) : [];
    const answers = tabs.map((tab) => ask(tab, "host?").then(() => (known = { holder, tab })));
    await Promise.race([...answers, pause(GLANCE)]);
  }
  throw new Error("No tab runs Upfloat.");
}

// Gives the host's answer, or nothing if the host goes first.
async function askHost(request) {
  const { holder, tab } = await findHost();
  let watch;
  const gone = new Promise((resolve) => {
    watch = setInterval(async () => (await lockHolder()) === holder || resolve(null), 5 * GLANCE);
  });
  const answer = await Promise.race([ask(tab, request), gone]);
  clearInterval(watch);
  if (!answer) known = null;
  return answer;
}

async function fromDesk(request) {
  const isReading = request.method === "GET";
  // Another site's form could otherwise pass for ours, since the desk is not shown the origin.
  if (!isReading && !request.referrer.startsWith(ROOT)) return new Response(null, { status: 403 });
  const { pathname, search } = new URL(request.url);
  const body = await request.arrayBuffer();
  const headers = [...request.headers].filter(([name]) => !/^(origin|sec-|accept-encoding)/.test(name));
  headers.push(["referer", request.referrer], ["user-agent", navigator.userAgent]);
  headers.push(["accept-language", navigator.languages.join()], ["content-length", `${body.byteLength}`]);
  const asked = { method: request.method, address: pathname + search, headers, body };
  // A change is never sent twice from here. Its page says that it may not have been saved.
  const answer = (await askHost(asked)) ?? (isReading && (await askHost(asked)));
  if (!answer) return Response.error();
  const location = new Headers(answer.headers).get("location");
  if (new Headers(answer.headers).has("content-disposition")) everyTab.postMessage({ downloaded: request.url });
  if (location) return Response.redirect(new URL(location, request.url), answer.status);
  return new Response([204, 304].includes(answer.status) ? null : answer.body, answer);
}

// The address of a style sheet or a script has the hash of its content, so it can be kept for good.
async function fromDeskOnce(request) {
  const cache = await caches.open(NAME);
  const kept = await cache.match(request.url);
  if (kept) return kept;
  const response = await fromDesk(request);
  if (response.ok) await cache.put(request.url, response.clone()).catch(() => {});
  return response;
}

// A page of the desk that is opened in a tab of its own needs the app around it.
const inTheApp = (url) => Response.redirect(`${ROOT}#/${url.slice(DESK.href.length)}`);

async function fromCache(request, url) {
  return (await caches.match(url, { cacheName: NAME, ignoreSearch: true })) ?? fetch(request);
}

function answerTo(request) {
  const { url } = request;
  if (url.startsWith(`${DESK}static/`) && url.includes("?v=")) return fromDeskOnce(request);
  if (url.startsWith(DESK)) {
    return request.destination === "document" && request.method === "GET" ? inTheApp(url) : fromDesk(request);
  }
  const path = url.replace(/[?#].*/, "");
  const isOurPage = request.mode === "navigate" && [ROOT.href, `${ROOT}index.html`].includes(path);
  if (isOurPage) return fromCache(request, ROOT);
  return url.startsWith(`${ROOT}upfloat-`) ? fromCache(request, url) : null;
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
// A tab asks to be claimed after a forced reload. Its messages also keep this running during long work.
addEventListener("message", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const answer = answerTo(event.request);
  if (answer) event.respondWith(answer);
});
