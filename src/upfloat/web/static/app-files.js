// Keeps the app's own files in the browser's cache. The cached index.html says which build is in use.

export const BUILD = new URL("./", import.meta.url);
export const ROOT = new URL("../", BUILD);
export const DESK = new URL("desk/", ROOT);
// Two folders of one site may hold different versions, so each has its own storage, lock and channel.
export const NAME = `upfloat ${ROOT.pathname}`;

const TYPES = { js: "text/javascript", css: "text/css", svg: "image/svg+xml", png: "image/png" };
TYPES.txt = "text/plain; charset=utf-8";

async function fromHost(url) {
  const response = await fetch(url, { cache: "no-store" });
  if (!response.ok) throw new Error(`${url} is missing.`);
  return response;
}

export async function fileList(build = BUILD) {
  const cache = await caches.open(NAME);
  const url = new URL("files.json", build);
  const kept = await cache.match(url);
  const list = await (kept ?? (await fromHost(url))).json();
  if (!kept) await cache.put(url, new Response(JSON.stringify(list)));
  return list.files.map((file) => ({ ...file, url: new URL(file.name, build), source: new URL(file.source, build) }));
}

async function checked(file, onBytes) {
  const pieces = [];
  const reader = (await fromHost(file.source)).body.getReader();
  for (let piece; !(piece = await reader.read()).done; onBytes(piece.value.length)) pieces.push(piece.value);
  const bytes = await new Blob(pieces).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hash = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== file.hash) throw new Error(`${file.source} is not as it was built.`);
  const stream = new Response(bytes).body;
  const content = file.isPacked ? stream.pipeThrough(new DecompressionStream("gzip")) : stream;
  const headers = { "content-type": TYPES[file.name.split(".").pop()] ?? "application/octet-stream" };
  return new Response(await new Response(content).arrayBuffer(), { headers });
}

// Puts the wanted files in the cache. What the build in use has already is not downloaded again.
export async function download(list, isWanted, onProgress = () => {}) {
  const [cache, inUse] = await Promise.all([caches.open(NAME), fileList().catch(() => [])]);
  const files = list.filter(isWanted);
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  const onBytes = (count) => onProgress((done += count) / total);

  async function keep(file) {
    if ((await cache.keys(file.url)).length) return onBytes(file.size);
    const same = inUse.find((other) => other.hash === file.hash);
    const kept = same && (await cache.match(same.url));
    if (kept) onBytes(file.size);
    await cache.put(file.url, kept || (await checked(file, onBytes)));
  }

  await Promise.all(files.map((file) => navigator.locks.request(`download ${file.url}`, () => keep(file))));
}

// Gives the page that the host has now, and the address of its build.
export async function latest() {
  const page = await (await fromHost(new URL("index.html", ROOT))).text();
  const [, subfolder] = page.match(/data-worker="(upfloat-\w+\/)/);
  return { page, build: new URL(subfolder, ROOT) };
}

// From now on the service worker answers with this page, whatever the host has.
export async function use({ page }) {
  const headers = { "content-type": "text/html; charset=utf-8" };
  await (await caches.open(NAME)).put(ROOT, new Response(page, { headers }));
}

// Makes this build the one in use on a first visit. Afterwards, removes those before it.
export async function settle() {
  const cache = await caches.open(NAME);
  const inUse = await cache.match(ROOT);
  if (!inUse) {
    const found = await latest();
    return found.build.href === BUILD.href ? use(found) : location.reload();
  }
  const subfolder = BUILD.href.slice(ROOT.href.length);
  if (!(await inUse.text()).includes(subfolder)) return location.reload();
  await navigator.locks.request(`update ${NAME}`, { ifAvailable: true }, async (lock) => {
    for (const { url } of lock ? await cache.keys() : []) {
      if (url.startsWith(`${ROOT}upfloat-`) && !url.startsWith(BUILD)) await cache.delete(url);
    }
  });
}
