// Starts Pyodide, for the page and for its workers. Every module, the standard library's too, is
// in one archive. Python starts on its first part, and the others are added to its end.
import createPyodideModule from "../vendor/pyodide/pyodide.asm.mjs";
import { loadPyodide as loadStock, version } from "../vendor/pyodide/pyodide.mjs";
import { address, answered, bytesOf, download, downloadNow, lock, parts, wasm } from "./downloads.js";
import * as snapshot from "./snapshot.js";

const ARCHIVE = "/app.zip";
// Lets the first edge, and the visitor's first clicks, have the processor.
const REST_MS = 1000;
// The table's code is asked for this long before the end of Python, so that the link is never idle.
const LEAD_BYTES = 150_000;
const { instantiateStreaming } = WebAssembly;

// Pyodide only logs a warning if its WebAssembly is missing or refused, and then waits for ever.
// This never resolves, but rejects in that case. It also counts the bytes.
const watchWebAssembly = (onBytes) =>
  new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (request, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      try {
        const response = await answered(request, wasm.path);
        // Streaming insists on this type, which not every host sends.
        if (response.headers.get("Content-Type") !== "application/wasm")
          return await WebAssembly.instantiate(await bytesOf(response, wasm, onBytes), imports);
        // A copy is counted, as the browser caches compiled code only for a real response.
        if (onBytes) bytesOf(response.clone(), wasm, onBytes).catch(reject);
        return await instantiateStreaming(response, imports);
      } catch (error) {
        reject(error);
        throw error;
      }
    };
  });

const sizeOf = ({ pieces }) => pieces.reduce((sum, { size }) => sum + size, 0);
const downloadPart = ({ pieces }, onBytes) => Promise.all(pieces.map((each) => download(each, onBytes)));

async function gunzip(bytes) {
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// The first two parts' pieces are gzipped: see tools/precompile.py.
const downloadGzipped = ({ pieces }, onBytes) =>
  Promise.all(pieces.map((each) => download(each, onBytes).then(gunzip)));

function append(files, pieces) {
  for (const bytes of pieces) files.writeFile(ARCHIVE, bytes, { flags: "a" });
}

// Pyodide asks for memory enough for a snapshot, but its module always starts with 30 MiB.
async function createRoomyModule(settings) {
  const module = await createPyodideModule(settings);
  if (settings.INITIAL_MEMORY > module.HEAP8.length) module.growMemory(settings.INITIAL_MEMORY);
  return module;
}

// A Pyodide that has the archive's first two parts: its own, and the table's. `onBytes` is given
// when they come over the network. The table's then waits its turn, and comes while Python starts.
export async function boot(options = {}, onBytes = undefined) {
  const turn = Promise.withResolvers();
  let awaited = wasm.size + sizeOf(parts[0]);
  function count(bytes) {
    onBytes(bytes);
    if ((awaited -= bytes) < LEAD_BYTES) turn.resolve();
  }
  const first = downloadGzipped(parts[0], onBytes && count);
  const second = turn.promise.then(() => downloadGzipped(parts[1], onBytes));
  if (!onBytes) turn.resolve();
  const refusal = watchWebAssembly(onBytes && count);
  const loading = loadStock({
    indexURL: address("static/vendor/pyodide/"),
    lockFileContents: lock,
    env: { PYTHONPATH: ARCHIVE },
    createPyodideModule: createRoomyModule,
    // Pyodide would start without it, so a failure leaves this waiting and is reported below.
    fsInit: (files) => new Promise((done) => first.then((pieces) => done(append(files, pieces)), () => {})),
    ...options,
  });
  const [pyodide, table] = await Promise.race([Promise.all([loading, second, first]), refusal]);
  append(pyodide.FS, table);
  // A snapshot has read the table's index already.
  if (!options._loadSnapshot) pyodide.runPython("__import__('sitecustomize').notice_growth()");
  return pyodide;
}

// Resolves to Pyodide, and to `fetchParts(last)`, which brings the archive up to that part.
export async function startPython(options = {}, onBytes = undefined) {
  const stored = await snapshot.find();
  const afresh = () => boot(options, onBytes);
  const restored = () => boot({ ...options, _loadSnapshot: snapshot.read(stored) });
  const pyodide = await (stored ? restored().catch(() => snapshot.forget().then(afresh)) : afresh());
  const archive = pyodide.pyimport("sitecustomize");
  const coming = new Map();
  let held = 2;

  function add(part, pieces) {
    if (part !== parts[held]) return;
    append(pyodide.FS, pieces);
    archive.notice_growth();
    held += 1;
  }

  async function fetchParts(last = parts.at(-1).name) {
    while (held <= parts.findIndex(({ name }) => name === last)) {
      const part = parts[held];
      if (!coming.has(part)) coming.set(part, downloadPart(part).finally(() => coming.delete(part)));
      add(part, await coming.get(part));
    }
  }

  archive.begin(() => {
    for (const part of parts.slice(held)) {
      const pieces = part.pieces.map(downloadNow);
      if (pieces.includes(null)) return false;
      add(part, pieces);
    }
    return true;
  });
  return { pyodide, fetchParts };
}

// A worker whose script is a file takes its Content-Security-Policy from the host's headers.
// One whose script is a blob has the page's own. It imports `script` dynamically, as Firefox sends
// a blob's static imports past the service worker, and hands each message to its `receive`.
export function workerAddress(script) {
  const source = `
    const loading = import(${JSON.stringify(address(`static/js/${script}`))});
    loading.catch(() => postMessage({ failure: "it could not be loaded" }));
    onmessage = ({ data }) => loading.then(({ receive }) => receive(data), () => {});`;
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}

let page;

// `onProgress` is given the share of the bytes that has come.
export async function startForPage(onProgress) {
  const total = wasm.size + sizeOf(parts[0]) + sizeOf(parts[1]);
  let received = 0;
  // Files that the service worker holds come at once, and counting them would only cost time.
  const isStored = Boolean(navigator.serviceWorker?.controller);
  onProgress(isStored ? 1 : 0);
  page = startPython({}, isStored ? undefined : (bytes) => onProgress((received += bytes) / total));
  const { fetchParts } = await page;
  // page/late_panels.py waits for this, and so tries again after a failure.
  window.loadLateCode = () => fetchParts();
  window.pythonWorker = workerAddress("worker.js");
}

// Once the table is playable. A snapshot is made only where the site itself is kept, as a browser
// that refuses that keeps no snapshot either.
export async function afterStart() {
  await loadLateCode();
  if (!(await navigator.serviceWorker?.ready) || (await snapshot.find())) return;
  setTimeout(() => new Worker(workerAddress("snapshot-maker.js"), { type: "module" }), REST_MS);
}

// PyScript takes this module for Pyodide's own.
export { version };
export async function loadPyodide({ stdout, stderr }) {
  const { pyodide } = await page;
  pyodide.setStdout({ batched: stdout });
  pyodide.setStderr({ batched: stderr });
  return pyodide;
}
