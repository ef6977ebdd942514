// The service worker. It keeps one whole version of the page, so that it works with no network.
//
// web/build puts two constants in front: FILES, which gives the checksum of each file by its name,
// and VERSION. A new version is fetched beside the old one, and never takes over from a running page,
// which may yet start workers from its own files.

const { scope } = registration;
/** The start of the name of each version's cache. Another copy of the site may share the origin. */
const CACHE_PREFIX = `lifescope ${scope} `;
const CACHE = CACHE_PREFIX + VERSION;
const PAGE = 'index.html';
/** How long a page that has been closed or reloaded may still be listed. */
const CLOSING_MILLISECONDS = 1000;

/** Stores every file, or none if one is missing or is from another version, as during an upload. */
async function storeFiles() {
  // Some hosts add to the pages that they serve.
  const request = (name) => new Request(name, { cache: 'no-cache', integrity: name === PAGE ? '' : FILES[name] });
  const cache = await caches.open(CACHE);
  await cache.addAll(Object.keys(FILES).map(request));
}

/** Deletes the other versions, and starts serving a page that is on its first visit. */
async function takeOver() {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await clients.claim();
}

/** Returns the name of the file at an address, if it is one of the page's. */
function fileAt(address) {
  const name = address.startsWith(scope) && (address.slice(scope.length).split(/[?#]/)[0] || PAGE);
  return Object.hasOwn(FILES, name) ? name : undefined;
}

/** Returns the stored copy of a file, or else asks the network. */
async function respond(name, request) {
  const stored = await caches.match(name, { cacheName: CACHE, ignoreVary: true });
  // A browser shows no page that came by a redirect, and a copy does not say that it did.
  return stored ? new Response(stored.body, stored) : fetch(request);
}

/** Says whether a page is open, other than one. */
async function hasPageBesides({ id }) {
  const pages = await clients.matchAll({ includeUncontrolled: true });
  return pages.some((page) => page.id !== id && fileAt(page.url) === PAGE);
}

/** Takes over if the page that asks, which has not started yet, is the only one. Otherwise it tells it. */
async function answerRequestToTakeOver(asker) {
  if (await hasPageBesides(asker)) await new Promise((resolve) => setTimeout(resolve, CLOSING_MILLISECONDS));
  if (await hasPageBesides(asker)) asker.postMessage('in use');
  else await skipWaiting();
}

addEventListener('install', (event) => event.waitUntil(storeFiles()));
addEventListener('activate', (event) => event.waitUntil(takeOver()));
addEventListener('message', (event) => event.waitUntil(answerRequestToTakeOver(event.source)));
addEventListener('fetch', (event) => {
  const name = fileAt(event.request.url);
  if (name && event.request.method === 'GET') event.respondWith(respond(name, event.request));
});
