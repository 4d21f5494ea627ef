// Runs precompile.py in Pyodide, under Node.js. This folder has Pyodide and the sources.
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";

const here = dirname(fileURLToPath(import.meta.url));
try {
  const python = await loadPyodide({ indexURL: here, createPyodideModule, env: { PYTHONHASHSEED: "0" } });
  mkdirSync(`${here}/made`);
  python.mountNodeFS("/build", here);
  python.runPython(
    "import runpy; runpy.run_path('/build/sources/upfloat/web/browser_app/precompile.py')['main']()",
  );
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
