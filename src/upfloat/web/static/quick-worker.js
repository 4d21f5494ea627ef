// Upfloat's own Python, run by Pyodide away from the page so that typing never waits.
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";

const here = (name) => new URL(name, import.meta.url).href;

async function bytes(response) {
  if (!(await response).ok) throw new Error(`${(await response).url} is missing.`);
  return (await response).arrayBuffer();
}

async function start() {
  // Not every host gives WebAssembly its media type, and Pyodide would wait for ever on a failure.
  const failure = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (response, imports) => {
      const made = bytes(response).then((code) => WebAssembly.instantiate(code, imports));
      made.catch(reject);
      return made;
    };
  });
  const loading = loadPyodide({ indexURL: here("."), createPyodideModule });
  const [python, engine] = await Promise.all([
    Promise.race([loading, failure]),
    bytes(fetch(here("upfloat.zip"))),
  ]);
  python.unpackArchive(engine, "zip");
  return python.pyimport("upfloat.web.quick").answer;
}

const ready = start();

onmessage = async ({ data }) => {
  try {
    postMessage((await ready).callKwargs(data));
  } catch (error) {
    console.error(error);
    postMessage(null);
  }
};
