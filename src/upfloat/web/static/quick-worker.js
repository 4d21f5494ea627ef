// Upfloat's own Python, run by Pyodide away from the page so that typing never waits.
import { fileBeside, startPyodide } from "./start-pyodide.js";

async function start() {
  const [python, engine] = await Promise.all([startPyodide(), fileBeside("upfloat.zip")]);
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
