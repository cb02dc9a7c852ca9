// Keeps one whole version of the site, and serves every request from it. The build fills in
// SITE and moves this file to the site's root, as a worker only sees addresses below its own.
// A page asks only for files in its own version's folder, so it is never given another's.
const SITE = /* site, filled in by tools/offline.py */ null;

// Caches are shared by every site of a host, such as a user's other GitHub Pages.
const PREFIX = `upcard ${registration.scope} `;
const CACHE = PREFIX + SITE.version;
const PAGE = "index.html";
const MANUAL = `${registration.scope}manual/`;
const VERSION_FOLDER = /^v-[0-9a-f]{12}\//;

const otherCaches = async () =>
  (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);

// The hash refuses a file of any other version, be it stale or from a later deployment.
async function download(path) {
  const integrity = SITE.files[path];
  const response = await fetch(path, { integrity }).catch(() =>
    fetch(path, { integrity, cache: "reload" }),
  );
  // A page cannot be answered with a redirect, and some hosts redirect index.html.
  return response.redirected ? new Response(response.body, response) : response;
}

async function integrityOf(bytes) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return `sha256-${btoa(String.fromCharCode(...hash))}`;
}

// Resolves to a function that finds a file in the other versions' caches, if it has not changed.
async function unchangedFiles() {
  const others = await Promise.all((await otherCaches()).map((name) => caches.open(name)));
  const held = (await Promise.all(others.map((cache) => cache.keys()))).flat();
  return async (path) => {
    const ending = `/${path.replace(VERSION_FOLDER, "")}`;
    for (const request of held.filter(({ url }) => url.endsWith(ending))) {
      const response = await caches.match(request);
      const bytes = await response?.arrayBuffer();
      // The old response knows its old address, from which a script would import its neighbours.
      if (bytes && (await integrityOf(bytes)) === SITE.files[path]) return new Response(bytes, response);
    }
  };
}

// Gets whatever the cache lacks: at first everything, later what has been cleared from it.
async function fill() {
  const [cache, unchanged] = await Promise.all([caches.open(CACHE), unchangedFiles()]);
  const getIfMissing = async (path) =>
    (await cache.match(path)) ?? cache.put(path, (await unchanged(path)) ?? (await download(path)));
  await Promise.all(Object.keys(SITE.files).map(getIfMissing));
}

async function answer(path, request) {
  const cache = await caches.open(CACHE);
  const held = await cache.match(path);
  if (held) return held;
  // The browser or the user has cleared the cache.
  const response = await download(path).catch(() => null);
  if (response) return cache.put(path, response.clone()).then(() => response);
  // If the host answers, this version is gone from there too. Stand down for the new one.
  const live = await fetch(request);
  await registration.unregister();
  return live;
}

async function isOnlyTab(page) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const runsApp = (url) => url.startsWith(registration.scope) && !url.startsWith(MANUAL);
  return tabs.every(({ id, url }) => id === page.id || !runsApp(url));
}

// What a page may ask for. Each is told whether that page is of this version.
const REQUESTS = {
  // Tabs share one game, and only the one that asks is known to be between rounds.
  async "take-over"(page) {
    if (await isOnlyTab(page)) await skipWaiting();
    else page.postMessage("other-tabs");
  },

  // A hard reload runs this version while an older one is still active. That one must now open
  // this version's page, or a plain reload would go back to code that cannot read the saves.
  async "compare"(page, isOwn) {
    if (!isOwn) return page.postMessage("other-version");
    const own = await caches.match(PAGE, { cacheName: CACHE });
    if (!own || !registration.waiting || registration.installing) return;
    for (const name of await otherCaches()) await (await caches.open(name)).put(PAGE, own.clone());
  },

  async "fill-cache"(page, isOwn) {
    // A hard reload also leaves the page with no service worker.
    if (isOwn) await clients.claim();
    const isInUse = !isOwn || !(await isOnlyTab(page)) || registration.installing || registration.waiting;
    if (!isInUse) await Promise.all((await otherCaches()).map((name) => caches.delete(name)));
    page.postMessage(await fill().then(() => "cache-whole", () => "cache-partial"));
  },
};

// A version that is deployed a second time may find a later one's page in its cache: see "compare".
addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.delete(PAGE)).then(fill));
});
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => {
  const [request, version] = event.data.split(" ");
  event.waitUntil(REQUESTS[request](event.source, version === SITE.version));
});
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  const asked = request.url.slice(registration.scope.length).split(/[?#]/)[0];
  const path = !asked || asked.endsWith("/") ? asked + PAGE : asked;
  if (Object.hasOwn(SITE.files, path)) event.respondWith(answer(path, request));
  // For a tab that still runs another version.
  else if (VERSION_FOLDER.test(path)) event.respondWith(caches.match(path).then((held) => held ?? fetch(request)));
});
