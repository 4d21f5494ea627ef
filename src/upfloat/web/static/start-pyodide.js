// Starts Pyodide from the files beside this one. The quick page and the app both use it.
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";

const here = (name) => new URL(name, import.meta.url).href;

async function bytes(response) {
  if (!(await response).ok) throw new Error(`${(await response).url} is missing.`);
  return (await response).arrayBuffer();
}

export const fileBeside = (name) => bytes(fetch(here(name)));

export function startPyodide() {
  // Not every host gives WebAssembly its media type, and Pyodide would wait for ever on a failure.
  const failure = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (response, imports) => {
      const made = bytes(response).then((code) => WebAssembly.instantiate(code, imports));
      made.catch(reject);
      return made;
    };
  });
  return Promise.race([loadPyodide({ indexURL: here("."), createPyodideModule }), failure]);
}
