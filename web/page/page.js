// Connects the window to the browser: files, the clipboard, storage and links.

import load, { start } from './lifescope.js';
import { linkEnding, linkedPattern } from './links.js';
import * as visits from './visits.js';
import { makeWorkers } from './workers.js';

const PREFERENCES = 'lifescope.preferences';
/** The most characters after the `#` of a link. Mail and chat programs may cut a longer one. */
const LONGEST_LINK = 8000;
const LARGEST_FILE = 256 << 20;
const AUTOSAVE_MILLISECONDS = 3000;
const LISTING_MILLISECONDS = 60_000;

const canvas = document.querySelector('canvas');
const message = document.querySelector('#message');
let lifescope;
let hasFailedToStore = false;

/** What the window asks of the page. None of these may call the window before it has returned. */
const page = {
  /** Asks the user for a file, and opens it. */
  upload() {
    const input = Object.assign(document.createElement('input'), { type: 'file' });
    input.onchange = () => openFile(input.files[0]);
    input.click();
  },

  /** Gives the user a file. */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  /** Pastes the clipboard's text. */
  paste() {
    Promise.resolve()
      .then(() => navigator.clipboard.readText())
      .then((text) => lifescope.paste(text))
      .catch(() => lifescope.inform('This browser pastes only with the keys: press Ctrl+V.'));
  },

  /** Puts a link in the address bar, and on the clipboard if that is allowed. */
  async share(text) {
    const ending = await linkEnding(text);
    if (ending.length > LONGEST_LINK) {
      return lifescope.inform('This pattern is too large for a link. Save it, and send the file.');
    }
    history.replaceState(null, '', location.pathname + ending);
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(location.href))
      .then(() => lifescope.inform('The link is on the clipboard.'))
      .catch(() => lifescope.inform('Copy the link from the address bar.'));
  },

  /** Sets the title of the browser's tab. */
  setTitle(title) {
    document.title = title;
  },

  /** Records that an earlier visit's work need not be offered again. */
  markSeen(key) {
    Promise.resolve()
      .then(() => visits.markSeen(key))
      .then(listVisits, reportStorageFailure);
  },
};

/** Opens a file that was chosen or dropped. */
async function openFile(file) {
  if (!file) return;
  try {
    if (file.size > LARGEST_FILE) throw new Error('it is over 256 MiB');
    lifescope.open_file(file.name, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    lifescope.inform(`Could not read ${file.name}: ${error.message}`);
  }
  canvas.focus();
}

/** Opens the pattern in the address, and says whether there is one. */
function openLink() {
  const pattern = linkedPattern(location);
  if (pattern === null) return false;
  if (typeof pattern === 'string') lifescope.open_link(pattern);
  else lifescope.open_file('the link', pattern);
  return true;
}

/** Returns what is stored under a key, or null where the browser allows no storage. */
function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Stores the preferences that were changed in this page, and its unsaved work. */
function store() {
  if (lifescope.has_stopped()) return fail('a fault ended it. Reload the page to restore your work');
  try {
    const preferences = lifescope.updated_preferences(stored(PREFERENCES) ?? '');
    if (preferences) localStorage.setItem(PREFERENCES, preferences);
    visits.store(lifescope.autosave_text());
    hasFailedToStore = false;
  } catch (error) {
    reportStorageFailure(error);
  }
}

/** Tells the user that storing has failed, once for a run of failures. */
function reportStorageFailure(error) {
  if (!hasFailedToStore) lifescope.inform(`Your work could not be autosaved: ${error.message}`);
  hasFailedToStore = true;
}

/** Tells the window which earlier visits have work to restore. */
async function listVisits() {
  lifescope.set_earlier_visits(await visits.earlier().catch(() => []));
}

/** Says why the window cannot be shown. */
function fail(cause) {
  message.textContent = `Lifescope cannot run: ${cause}.`;
  message.hidden = false;
}

/** Keeps the browser from acting on the keys that are the window's. */
function claimKey(event) {
  const isChord = (event.ctrlKey || event.metaKey) && !event.shiftKey;
  if (/^F[1-46]$/.test(event.key) || (isChord && /^[adgkry]$/i.test(event.key))) event.preventDefault();
}

/** Hides a finger's pointer event, as the canvas would take it and the touch for two presses. */
function skipSecondPress(event) {
  if (event.pointerType === 'touch') event.stopPropagation();
}

/** Opens a dropped file, before the canvas takes the event. */
function takeDrop(event) {
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
}

try {
  const module = await WebAssembly.compile(await (await fetch('lifescope_bg.wasm')).arrayBuffer());
  await load({ module_or_path: module });
  const workers = makeWorkers(module, () => lifescope.wake());
  lifescope = await start(canvas, page, workers, stored(PREFERENCES) ?? '', Math.random() * 0xffff);
  if (matchMedia('(pointer: coarse)').matches) lifescope.use_touch(devicePixelRatio);
  const hasLink = openLink();
  await visits.begin().catch(reportStorageFailure);
  await listVisits();
  const isReload = performance.getEntriesByType('navigation')[0]?.type === 'reload';
  if (isReload || !hasLink) lifescope.offer_unsaved_work();
  addEventListener('hashchange', openLink);
  addEventListener('keydown', claimKey, true);
  addEventListener('pointerdown', skipSecondPress, true);
  addEventListener('drop', takeDrop, true);
  addEventListener('pagehide', store);
  document.addEventListener('visibilitychange', store);
  addEventListener('focus', listVisits);
  setInterval(store, AUTOSAVE_MILLISECONDS);
  setInterval(listVisits, LISTING_MILLISECONDS);
  message.hidden = true;
  canvas.focus();
} catch (error) {
  fail(`it needs a browser with WebGL and WebAssembly SIMD (${error.message ?? error})`);
}
