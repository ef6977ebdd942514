// Stores the records of unsaved work in IndexedDB, each in a transaction of its own.
//
// A record is { key, text, written, seen }. Its key starts with the name of the page that wrote it,
// and that page holds a Web Lock while it is open, so that no other lists its work.
//
// A browser may end a page before a transaction does. So a page that is being left copies the records
// that it is still writing to localStorage, where earlier releases stored all their work. Whatever is
// found there is moved to IndexedDB, and is used from there if it cannot be moved.

/** The start of every key in localStorage, and of every lock's name. */
const PREFIX = 'lifescope.work.';
/** The one key under which the first release stored its work. */
const FIRST_RELEASE_KEY = 'lifescope.work';
/** The two object stores: each record without its text, so that listing is quick, and the texts. */
const STORES = ['headings', 'texts'];

/** The name of this page, which no other has. */
export const pageName = crypto.getRandomValues(new Uint32Array(2)).join('-');
navigator.locks?.request(PREFIX + pageName, () => new Promise(() => {})).catch(() => {});

/** The records that are being written, by key. */
const unfinished = new Map();
/** The promise of the open database, or null. */
let database = null;
/** The promise that the last request has ended. */
let lastRequest = Promise.resolve();

/** Runs an async function after all those that were given before, and returns its promise. */
function inOrder(request) {
  const result = lastRequest.then(request);
  lastRequest = result.catch(() => {});
  return result;
}

/** Opens the database, and makes it if this is the first visit. */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('lifescope', 1);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // Another page may need to upgrade it or delete it.
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
}

/** Gives `use` both stores in one transaction. Returns the result of any request that `use` returns. */
async function transact(mode, use) {
  try {
    const transaction = (await (database ??= openDatabase())).transaction(STORES, mode);
    return await new Promise((resolve, reject) => {
      transaction.onabort = () => reject(transaction.error ?? new Error('the browser stopped the write'));
      try {
        const request = use(...STORES.map((name) => transaction.objectStore(name)));
        transaction.oncomplete = () => resolve(request?.result);
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
  } catch (error) {
    // The connection may be what failed, so the next request makes a new one.
    database?.then((connection) => connection.close(), () => {});
    database = null;
    throw error;
  }
}

/** Returns a record without its text, but with the part of that which the window needs for a listing. */
function headingOf({ key, text, written, seen }) {
  // The keys of earlier releases have no dot, and their records have no first line that sums them up.
  return { key, head: key.includes('.') ? text.split('\n', 1)[0] : text, written, seen };
}

/** Puts a record in IndexedDB. */
function put(record) {
  return transact('readwrite', (headings, texts) => {
    texts.put(record.text, record.key);
    headings.put(headingOf(record), record.key);
  });
}

/** Returns what a use of localStorage returns, or undefined if the browser refuses it. */
export function tryLocally(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Returns the record under a key in localStorage, if there is one. */
function localRecord(key) {
  const { work, written, seen } = tryLocally((local) => JSON.parse(local.getItem(PREFIX + key))) ?? {};
  return typeof work === 'string' ? { key, text: work, written: Number(written) || 0, seen: !!seen } : undefined;
}

/** Puts a record in localStorage, and says whether it fitted. */
function putLocally({ key, text, written, seen }) {
  return tryLocally((local) => (local.setItem(PREFIX + key, JSON.stringify({ work: text, written, seen })), true)) ?? false;
}

/** Removes a record from localStorage, unless it was written after some time. */
function removeLocally(key, time = Infinity) {
  if (localRecord(key)?.written <= time) localStorage.removeItem(PREFIX + key);
}

/** Gives any work that the first release left a key like that of the others. */
function adoptFirstReleaseWork() {
  const text = tryLocally((local) => local.getItem(FIRST_RELEASE_KEY));
  if (!text) return;
  // It is removed first, as there may be no room for two copies.
  localStorage.removeItem(FIRST_RELEASE_KEY);
  if (!putLocally({ key: `first-${pageName}`, text, written: Date.now() })) localStorage.setItem(FIRST_RELEASE_KEY, text);
}

/** Stores a text under a key. The promise is rejected if it cannot. */
export async function write(key, text) {
  const record = { key, text, written: Date.now(), seen: false };
  unfinished.set(key, record);
  try {
    await inOrder(() => put(record));
    removeLocally(key, record.written);
  } finally {
    if (unfinished.get(key) === record) unfinished.delete(key);
  }
}

/** Copies the records that are being written to localStorage, and says whether all of them fitted. */
export function secureUnfinished() {
  const smallestFirst = [...unfinished.values()].sort((a, b) => a.text.length - b.text.length);
  return smallestFirst.map(putLocally).every(Boolean);
}

/** Removes a record. If that fails, it is just listed again. */
export function remove(key) {
  unfinished.delete(key);
  removeLocally(key);
  inOrder(() => transact('readwrite', (...stores) => stores.forEach((store) => store.delete(key))));
}

/** Notes that the offer of a record has been answered. If that fails, it is just offered again. */
export function markSeen(key) {
  const local = localRecord(key);
  if (local) putLocally({ ...local, seen: true });
  inOrder(() =>
    transact('readwrite', (headings) => {
      headings.get(key).onsuccess = ({ target }) => target.result && headings.put({ ...target.result, seen: true }, key);
    }),
  );
}

/** Lists the headings of all records but those of other open pages, each with its age in seconds. */
export function list() {
  return inOrder(async () => {
    // Without HTTPS there are no locks, and the work of every page is listed.
    const { held = [] } = (await navigator.locks?.query().catch(() => {})) ?? {};
    const isInOtherPage = (key) => held.some(({ name }) => name === PREFIX + key.split('.')[0] && name !== PREFIX + pageName);
    const stored = await transact('readonly', (headings) => headings.getAll()).catch(() => []);
    const headings = new Map(stored.map((heading) => [heading.key, heading]));
    adoptFirstReleaseWork();
    const localKeys = (tryLocally(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    for (const record of localKeys.filter((key) => !isInOtherPage(key)).map(localRecord).filter(Boolean)) {
      const isLatest = !(headings.get(record.key)?.written > record.written);
      if (isLatest) headings.set(record.key, headingOf(record));
      await Promise.resolve(isLatest && put(record)).then(() => removeLocally(record.key, record.written), () => {});
    }
    const listed = [...headings.values()].filter(({ key }) => !isInOtherPage(key));
    return listed.map((heading) => ({ ...heading, age: Math.max(0, Date.now() - heading.written) / 1000 }));
  });
}

/** Returns { key, text } for each of some keys, with no text if the record is gone. */
export function read(keys) {
  const storedText = (key) => transact('readonly', (_, texts) => texts.get(key)).catch(() => undefined);
  const readOne = async (key) => ({ key, text: localRecord(key)?.text ?? (await storedText(key)) });
  return inOrder(() => Promise.all(keys.map(readOne)));
}
