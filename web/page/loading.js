// Gets the program: from the network at the first visit, and afterwards from the service worker's copy.

/** The longest that the start of the page waits for a new version to take over. */
const UPDATE_MILLISECONDS = 3000;

/** Returns the bytes of the WebAssembly. It calls `onProgress` with the count that have been downloaded. */
export async function fetchProgram(onProgress) {
  // It is stored compressed, as many servers compress nothing. They would unpack one named `.gz`.
  const response = await fetch('lifescope.wasm.gzip');
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const reader = response.body.getReader();
  const parts = [];
  let count = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    count += part.value.length;
    onProgress(count);
  }
  const unpacked = new Blob(parts).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(unpacked).arrayBuffer();
}

/** Has the browser keep the site, or fetch a newer one. It refuses without HTTPS, and the page works all the same. */
export function keepForOffline() {
  navigator.serviceWorker?.register('offline.js').catch(() => {});
}

/**
 * Changes to a newer version that has been fetched, unless another page is using the old one. The page
 * is then loaded again. If the browser is slow to change, the old version starts in the meantime.
 */
export async function takeUpdate() {
  const workers = navigator.serviceWorker;
  if (!workers?.controller) return;
  workers.oncontrollerchange = () => location.reload();
  const registration = await workers.getRegistration();
  if (!registration?.waiting) return;
  await new Promise((resolve) => {
    workers.onmessage = resolve;
    setTimeout(resolve, UPDATE_MILLISECONDS);
    registration.waiting.postMessage('take over');
  });
}
