// The desk's Python. It is sent one request at a time, and answers when the change is stored.
// A second copy of this worker does long work, such as a forecast.
import { fileBeside, startPyodide } from "./start-pyodide.js";
import { NAME, DESK, download, fileList } from "./app-files.js";
import { OutdatedError, mount, openDatabase } from "./app-store.js";

const INSTALLED = "/app";
const HOME = "/upfloat";
const PAGE = 2 ** 16;
let python, standIns, bridge, save;

// A workbook can claim any size, so its reader sets this. Past it the worker dies, and not the tab.
globalThis.memoryLeft = Infinity;
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (pages * PAGE > memoryLeft) throw new RangeError("A file asks for too much memory.");
  memoryLeft -= pages * PAGE;
  return grow.call(this, pages);
};

// A part is a line of JSON with each file's name and size, and then the contents in that order.
function unpack(part) {
  const bytes = new Uint8Array(part);
  let start = bytes.indexOf(10) + 1;
  for (const [name, size] of Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, start))))) {
    python.FS.mkdirTree(`${INSTALLED}/${name}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`${INSTALLED}/${name}`, bytes.subarray(start, (start += size)), { canOwn: true });
  }
}

async function startPython() {
  const [started, part] = await Promise.all([startPyodide(), fileBeside("upfloat.files")]);
  python = started;
  unpack(part);
  python.runPython(`import gc, sys; gc.disable(); sys.path.insert(0, "${INSTALLED}")`);
}

const ours = (module) => python.pyimport(`upfloat.web.browser_app.${module}`);

// The garbage collector is off until now, since it would only slow the imports down.
const collectGarbageFromNow = () => python.runPython("gc.freeze(); gc.enable()");

function copyOf(proxy) {
  const copy = proxy.toJs();
  proxy.destroy();
  return copy;
}

function startSecondWorker(work, listener) {
  const hear = listener.copy();
  const worker = new Worker(import.meta.url, { type: "module" });
  worker.onmessage = ({ data }) => hear(data.failure ? "failure" : data.kind, data.failure ?? data.content);
  worker.onerror = ({ message }) => hear("failure", message);
  worker.postMessage({ order: "work", work: work.toJs() });
  return worker;
}

async function loadLatePart(part) {
  await download(await fileList(), (file) => file.name === `${part}.files`);
  unpack(await fileBeside(`${part}.files`));
  standIns.step_aside(part);
}

async function askDesk(request) {
  const [status, headers, body] = copyOf(await bridge.answer(request));
  const [missed] = standIns.missed;
  standIns.missed.clear();
  const isLoaded = missed && (await loadLatePart(missed).then(() => true, console.warn));
  return isLoaded ? askDesk(request) : { status, headers, body };
}

const ORDERS = {
  async start() {
    const [database] = await Promise.all([openDatabase(NAME), startPython()]);
    save = await mount(python.FS, HOME, database);
    standIns = ours("stand_ins");
    standIns.install();
    python.pyimport("upfloat.desk.background").use_runner(ours("runner").WorkerRunner(startSecondWorker));
    bridge = ours("bridge").Bridge(HOME, DESK.pathname.slice(0, -1));
    collectGarbageFromNow();
    return {};
  },

  async answer({ request }) {
    const response = await askDesk(request);
    const began = performance.now();
    try {
      const stored = await save();
      response.headers.push(["server-timing", `storage;dur=${performance.now() - began}`]);
      return { response, stored };
    } catch (error) {
      if (error instanceof OutdatedError) return { failure: "outdated" };
      // With no room left, pages and copies must still be had. They hold no change of the user's.
      if (request.method === "GET" || request.isFailure) return { response, stored: [] };
      return { failure: error.name === "QuotaExceededError" ? "full" : "storage" };
    }
  },

  async work({ work }) {
    await startPython();
    collectGarbageFromNow();
    const answer = ours("runner").do_work(work, (news) => postMessage({ kind: "progress", content: news.toJs() }));
    return { kind: "answer", content: copyOf(answer) };
  },
};

function crashed(error) {
  console.warn(error);
  postMessage({ failure: "crash" });
}

onunhandledrejection = ({ reason }) => reason?.pyodide_fatal_error && crashed(reason);
onmessage = ({ data }) => ORDERS[data.order](data).then((answer) => postMessage(answer), crashed);
