// Stores each visit's unsaved work in localStorage, under a key of its own.
//
// A page holds a Web Lock named after its key for as long as it is open. So two pages never write to
// one key, and the work of a page that is still open is not offered to another.

const PREFIX = 'lifescope.work.';
/** The one key under which the first release stored every visit's work. */
const FIRST_RELEASE_KEY = 'lifescope.work';
/** The most earlier visits whose work is kept. */
const MOST_KEPT = 20;

const ownKey = newKey();
let ownWork;

/** Returns a key that no other visit has. */
function newKey() {
  return PREFIX + crypto.getRandomValues(new Uint32Array(2)).join('-');
}

/** Returns the visit stored under a key, as { key, work, written, seen }, or null if it is not one. */
function read(key) {
  try {
    const { work, written, seen } = JSON.parse(localStorage.getItem(key));
    return typeof work === 'string' ? { key, work, written: Number(written) || 0, seen: !!seen } : null;
  } catch {
    return null;
  }
}

/** Stores a visit. */
function write({ key, work, written, seen }) {
  localStorage.setItem(key, JSON.stringify({ work, written, seen }));
}

/** Lists every other visit, the latest first. */
function others() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && key !== ownKey);
  return keys.map(read).filter(Boolean).sort((a, b) => b.written - a.written);
}

/** Marks this page as open, adopts any work that the first release left, and drops the oldest. */
export async function begin() {
  navigator.locks?.request(ownKey, () => new Promise(() => {}));
  const work = localStorage.getItem(FIRST_RELEASE_KEY);
  if (work) {
    write({ key: newKey(), work, written: Date.now(), seen: false });
    localStorage.removeItem(FIRST_RELEASE_KEY);
  }
  (await earlier()).slice(MOST_KEPT).forEach(({ key }) => localStorage.removeItem(key));
}

/** Lists the visits that have ended, the latest first, each with its age in seconds. */
export async function earlier() {
  // Without HTTPS there are no locks, and every other visit is listed.
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return others()
    .filter(({ key }) => !held.some((lock) => lock.name === key))
    .map((visit) => ({ ...visit, age: Math.max(0, Date.now() - visit.written) / 1000 }));
}

/** Records that a visit's work need not be offered again. It stays listed. */
export function markSeen(key) {
  const visit = read(key);
  if (visit) write({ ...visit, seen: true });
}

/**
 * Stores this visit's work, or removes it if there is none. If the storage is full, it drops work
 * that has been restored or dismissed, oldest first, and throws if that is not enough.
 */
export function store(work) {
  if (!work) localStorage.removeItem(ownKey);
  while (work && work !== ownWork) {
    try {
      write({ key: ownKey, work, written: Date.now(), seen: false });
      break;
    } catch (error) {
      const oldest = others().findLast((visit) => visit.seen);
      if (!oldest) throw error;
      localStorage.removeItem(oldest.key);
    }
  }
  ownWork = work;
}
