// The page around the desk: it starts the app, mirrors the desk's address, and offers updates.
import { BUILD, DESK, NAME, ROOT, download, fileList, latest, settle, use } from "./app-files.js";
import { noteStored, offerCopies } from "./app-copies.js";
import { takeTurns } from "./app-host.js";

const BEFORE_LATE_FILES = 10000;
const BETWEEN_UPDATE_CHECKS = 3600000;
const byId = (id) => document.getElementById(id);
const frame = byId("desk");
const tabs = new BroadcastChannel(NAME);
let mirrored = null;
let isPairingWanted = false;

function tell(state) {
  for (const part of document.querySelectorAll("[data-state]")) part.hidden = part.dataset.state !== state;
}

function fail(error) {
  console.warn(error);
  [byId("starting").hidden, frame.hidden] = [false, true];
  byId("status").hidden = true;
  tell(error.name === "QuotaExceededError" ? "full" : "failed");
}

// The address

function deskAddress() {
  const address = frame.contentDocument?.URL ?? "";
  return address.startsWith(DESK) ? `/${address.slice(DESK.href.length)}` : null;
}

const shownEvent = () => decodeURIComponent(deskAddress()?.match(/^\/events\/([^/?#]+)/)?.[1] ?? "");

function followAddress() {
  const wanted = new URL(`.${location.hash.slice(1) || "/"}`, DESK).href;
  const address = wanted.startsWith(DESK) ? wanted : DESK.href;
  if (address !== frame.contentDocument?.URL) frame.contentWindow.location.replace(address);
}

function mirror() {
  const address = deskAddress();
  if (address === null) return;
  document.title = frame.contentDocument.title || "Upfloat";
  if (address === mirrored) return;
  mirrored = address;
  history.replaceState(null, "", address === "/" ? location.pathname : `#${address}`);
  byId("copy-shown").hidden = !shownEvent();
  byId("bars").hidden = /^\/events\/[^/]+\/projector/.test(address);
}

// The desk's first page takes over what was typed while Python was loading.
function handOver() {
  const [early, box] = [byId("players"), frame.contentDocument.querySelector("#new [name=players]")];
  [byId("starting").hidden, frame.hidden] = [true, false];
  frame.contentWindow.focus();
  frame.contentDocument.querySelector("[autofocus]")?.focus();
  if (!box || !early.value) return;
  box.value = early.value;
  box.closest("details")?.setAttribute("open", "");
  box.focus();
  box.setSelectionRange(early.selectionStart, early.selectionEnd);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  if (isPairingWanted) frame.contentWindow.htmx.trigger(box.form, "submit");
  early.value = "";
}

// The browser would print only as much of the frame as fits the window.
function printTheDesk(event) {
  if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || frame.hidden) return;
  event.preventDefault();
  frame.contentWindow.print();
}

// Chromium sends a link with this attribute past the service worker. The desk names its files anyway.
function downloadAsLink({ target }) {
  const link = target.closest("a[download]");
  if (link?.href.startsWith(DESK)) link.removeAttribute("download");
}

// A page can be used before it has loaded, so the next one is listened to as soon as this one goes.
function listenToPage() {
  frame.contentWindow.addEventListener("keydown", printTheDesk);
  frame.contentWindow.addEventListener("click", downloadAsLink, true);
  frame.contentWindow.addEventListener("click", followLanguageMenu, true);
  frame.contentWindow.addEventListener("pagehide", listenToNextPage);
}

const listenToNextPage = () => setTimeout(() => deskAddress() && listenToPage());

function onPageLoaded() {
  if (deskAddress() === null) return;
  if (frame.hidden) handOver();
  listenToPage();
  mirror();
}

// Storage and updates

async function showPersistence(isAsking) {
  const isKept = await navigator.storage?.[isAsking ? "persist" : "persisted"]?.();
  for (const part of document.querySelectorAll("[data-kept]")) part.hidden = part.dataset.kept !== `${!!isKept}`;
}

async function downloadLateFiles() {
  await download(await fileList(), (file) => file.isLate);
  [byId("not-offline").hidden, byId("offline-ready").hidden] = [true, false];
}

let hasAsked = false;

function onStored(paths) {
  noteStored(paths);
  if (hasAsked || !paths.some((path) => path.endsWith(".upfloat"))) return;
  hasAsked = true;
  showPersistence(true);
  downloadLateFiles().catch(console.warn);
}

async function lookForUpdate() {
  const found = await latest().catch(() => null); // there may be no connection
  byId("update").hidden = !found || found.build.href === BUILD.href;
}

async function update() {
  const [bar, button] = [byId("update-progress"), byId("update-now")];
  [bar.hidden, button.disabled, byId("update-failed").hidden] = [false, true, true];
  try {
    const found = await latest();
    await download(await fileList(found.build), () => true, (share) => (bar.value = share));
    await use(found);
    tabs.postMessage("updated");
    location.reload();
  } catch (error) {
    console.warn(error);
    [bar.hidden, button.disabled, byId("update-failed").hidden] = [true, false, false];
  }
}

// Starting

async function comeUnderServiceWorker() {
  const { serviceWorker } = navigator;
  const claimed = new Promise((resolve) => (serviceWorker.oncontrollerchange = resolve));
  if (serviceWorker.controller) return;
  await serviceWorker.register(new URL("upfloat-service-worker.js", ROOT));
  (await serviceWorker.ready).active.postMessage("claim");
  await claimed;
}

async function start() {
  const bar = byId("progress");
  const files = fileList().then((list) => download(list, (file) => !file.isLate, (share) => (bar.value = share)));
  await Promise.all([files, comeUnderServiceWorker()]);
  await settle();
  bar.removeAttribute("value");
  takeTurns(document.body.dataset.worker, { onStored, onFailure: fail });
  followAddress();
  offerCopies(shownEvent);
  showPersistence(false);
  addEventListener("hashchange", followAddress);
  setInterval(mirror, 250); // the desk's scripts change its address too
  const downloadLate = () => downloadLateFiles().catch(console.warn);
  const isLateKept = await caches.match(new URL("printing.files", BUILD));
  setTimeout(downloadLate, isLateKept ? 0 : BEFORE_LATE_FILES);
  addEventListener("online", downloadLate);
}

frame.addEventListener("load", onPageLoaded);
addEventListener("keydown", printTheDesk);
addEventListener("beforeprint", () => (frame.style.height = `${frame.contentDocument.documentElement.scrollHeight}px`));
addEventListener("afterprint", () => (frame.style.height = ""));
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("beforeinstallprompt", (offer) => {
  byId("install").hidden = false;
  byId("install").onclick = () => offer.prompt().then(() => (byId("install").hidden = true));
});
addEventListener("appinstalled", () => showPersistence(true));
tabs.onmessage = ({ data }) => {
  if (data === "updated") location.reload();
  // A tab that was opened for a download would otherwise never get a page.
  if (frame.hidden && data.downloaded === `${DESK}${location.hash.slice(2)}`) location.replace("#/");
};
byId("update-now").onclick = () => navigator.locks.request(`update ${NAME}`, update);
byId("update-later").onclick = () => (byId("update").hidden = true);
byId("show-storage").onclick = () => byId("storage").showModal();
byId("close-storage").onclick = () => byId("storage").close();
byId("ask-to-keep").onclick = () => showPersistence(true);
byId("pair").onclick = () => {
  isPairingWanted = true;
  byId("will-pair").hidden = false;
};

if (document.querySelector("[data-state=loading]:not([hidden])")) {
  start().catch(fail).then(lookForUpdate);
  setInterval(lookForUpdate, BETWEEN_UPDATE_CHECKS);
}
