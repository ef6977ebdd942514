// Connects the window to the browser: files, the clipboard, storage and links.

import load, { start } from './lifescope.js';
import { linkEnding, linkedPattern } from './links.js';
import { fetchProgram, keepForOffline, takeUpdate } from './loading.js';
import * as records from './records.js';
import { makeWorkers } from './workers.js';

const PREFERENCES = 'lifescope.preferences';
/** The most characters after the `#` of a link. Mail and chat programs may cut a longer one. */
const LONGEST_LINK = 8000;
const LARGEST_FILE = 256 << 20;
const PREFERENCES_MILLISECONDS = 3000;

const canvas = document.querySelector('canvas');
const message = document.querySelector('#message');
const status = message.querySelector('p');
const progress = message.querySelector('progress');
let lifescope;
/** The promise of `lifescope`. The window asks its store for a list while it is starting. */
let started;

/** What the window asks of the page. None of these may call the window before it has returned. */
const page = {
  /** Asks the user for files, and opens them. */
  upload() {
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
    input.onchange = () => openFiles(input.files);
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

  /** Stores a record of unsaved work, and tells the window how that ended. */
  async write(key, serial, text) {
    const failure = await records.write(key, text).catch(describeFailure);
    (await started).written(serial, failure);
  },

  /** Tells the window which records there are. */
  async list() {
    const listed = await records.list();
    (await started).listed(listed);
  },

  /** Gives the window the texts of some records. */
  async read(keys) {
    const texts = await records.read(keys);
    (await started).was_read(texts);
  },

  remove: records.remove,
  markSeen: records.markSeen,
};

/** Returns the name and the bytes of a file. */
async function readFile(file) {
  try {
    if (file.size > LARGEST_FILE) throw new Error('it is over 256 MiB');
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch (error) {
    throw new Error(`Could not read ${file.name}: ${error.message}`);
  }
}

/** Opens the files that were chosen or dropped together. */
async function openFiles(files) {
  await Promise.all([...files].map(readFile)).then(
    (read) => lifescope.open_files(read),
    (error) => lifescope.inform(error.message),
  );
  canvas.focus();
}

/** Opens the pattern in the address, if there is one. */
function openLink() {
  const pattern = linkedPattern(location);
  if (pattern === null) return;
  if (typeof pattern === 'string') lifescope.open_link(pattern);
  else lifescope.open_files([{ name: 'the link', bytes: pattern }]);
}

/** Says why a write to the browser's storage failed. */
function describeFailure(error) {
  if (error.name === 'QuotaExceededError') return "the browser's storage is full";
  return `the browser's storage refused it (${error.message || error.name})`;
}

/** Returns the text of the stored preferences, which is empty if there are none. */
function storedPreferences() {
  return records.tryLocally((local) => local.getItem(PREFERENCES)) ?? '';
}

/** Stores the preferences that were changed in this page, or says that the window has stopped. */
function storePreferences() {
  if (lifescope.has_stopped()) return fail('a fault ended it. Reload the page to restore your work');
  const preferences = lifescope.updated_preferences(storedPreferences());
  if (preferences) records.tryLocally((local) => local.setItem(PREFERENCES, preferences));
}

/** Stores everything at once, as the page may be about to end. Says whether all the work is safe. */
function prepareToLeave() {
  storePreferences();
  lifescope.autosave_now();
  return records.secureUnfinished() && !lifescope.has_unstored_work();
}

/** Says why the window cannot be shown. */
function fail(cause) {
  status.textContent = `Lifescope cannot run: ${cause}.`;
  progress.hidden = true;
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

/** Opens dropped files, before the canvas takes the event. */
function takeDrop(event) {
  event.preventDefault();
  openFiles(event.dataTransfer.files);
}

/** Starts the window from the program's bytes. */
async function run(program) {
  const module = await WebAssembly.compile(program);
  await load({ module_or_path: module });
  const workers = makeWorkers(module, () => lifescope.wake());
  started = start(canvas, page, workers, storedPreferences(), records.pageName, Math.random() * 0xffff);
  lifescope = await started;
  if (matchMedia('(pointer: coarse)').matches) lifescope.use_touch(devicePixelRatio);
  openLink();
  addEventListener('hashchange', openLink);
  addEventListener('keydown', claimKey, true);
  addEventListener('pointerdown', skipSecondPress, true);
  addEventListener('drop', takeDrop, true);
  addEventListener('beforeunload', (event) => prepareToLeave() || event.preventDefault());
  addEventListener('pagehide', prepareToLeave);
  document.addEventListener('visibilitychange', () => document.hidden && prepareToLeave());
  setInterval(storePreferences, PREFERENCES_MILLISECONDS);
  message.hidden = true;
  canvas.focus();
  keepForOffline();
}

status.textContent = 'Loading Lifescope…';
progress.hidden = false;
await takeUpdate();
fetchProgram((bytes) => (progress.value = bytes)).then(
  (program) => run(program).catch((error) => fail(`it needs a browser with WebGL and WebAssembly SIMD (${error.message ?? error})`)),
  (error) => fail(`its download failed (${error.message}). Check the connection, and reload the page`),
);
