// What a person does in the full page, and how the tests read it.

const assert = require('node:assert/strict');
const { downloaded, eventually, open } = require('./support.cjs');

/** Where the button of the offer to restore work is, in a page of 700×640. */
const RESTORE_BUTTON = [652, 617];

/** Runs in the page: finds the dark theme's grid in a screenshot, its live cells and any problem text. */
async function readScreenshot(base64) {
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  const color = (x, y) => [0, 1, 2].map((channel) => data[(y * image.width + x) * 4 + channel]);
  const is = (x, y, wanted, slack = 0) => color(x, y).every((value, at) => Math.abs(value - wanted[at]) <= slack);
  const [dead, alive, problem] = [[0x17, 0x1d, 0x26], [0x6e, 0xe7, 0xb7], [0xf8, 0x71, 0x71]];
  let [left, top, right, hasProblem] = [Infinity, Infinity, 0, false];
  for (let y = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      hasProblem ||= is(x, y, problem, 30);
      if (is(x, y, dead) && is(x + 2, y + 2, dead)) {
        [left, top, right] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 4)];
      }
    }
  }
  const side = (right - left) / 100;
  const squares = Array.from({ length: 10_000 }, (_, index) => [index % 100, Math.floor(index / 100)]);
  const live = squares.filter(([x, y]) => is(left + x * side + 1, top + y * side + 1, alive)).map(String);
  return { left, top, side, live, hasProblem };
}

/** Waits until the 100×100 grid shows exactly these cells, and returns what was read. */
function shows(page, cells, hasProblem = false) {
  return eventually(async () => {
    const seen = await page.evaluate(readScreenshot, (await page.screenshot()).toString('base64'));
    assert.ok(Number.isInteger(seen.side) && seen.side >= 4, 'the whole grid is shown');
    assert.deepEqual([seen.live, seen.hasProblem], [cells, hasProblem]);
    return seen;
  });
}

/** Clicks some cells of the grid, each given as COLUMN,ROW. */
async function press(page, { left, top, side }, cells) {
  for (const [column, row] of cells.map((cell) => cell.split(',').map(Number))) {
    const [x, y] = [left + column * side + 1, top + row * side + 1];
    await page.mouse.click(x, y);
  }
}

/** Waits until a page has loaded, and checks that it runs. */
async function started(page) {
  await page.getByText(/Loading Lifescope|needs JavaScript/).waitFor({ state: 'hidden' });
  assert.ok(await page.isHidden('#message'), await page.textContent('#message'));
}

/** Reloads a page. */
async function reload(page) {
  await page.reload();
  await started(page);
}

/** Runs in the page: returns every text that is stored in IndexedDB. */
async function readDatabase() {
  const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  if ((await indexedDB.databases()).length === 0) return [];
  const database = await result(indexedDB.open('lifescope'));
  return result(database.transaction('texts').objectStore('texts').getAll()).finally(() => database.close());
}

/** Waits until the browser's storage holds so many records of work, and one matches a pattern. Returns their texts. */
function storedWork(page, count, pattern = /./) {
  return eventually(async () => {
    const texts = (await page.evaluate(readDatabase)).filter((text) => !text.includes('"tab":null'));
    assert.equal(texts.length, count);
    assert.ok(texts.some((text) => pattern.test(text)));
    return texts;
  });
}

/** Makes the storage refuse texts of at least some length, as a full one does. */
function limitStorage(page, length) {
  return page.evaluate((limit) => {
    const put = (globalThis.realPut ??= IDBObjectStore.prototype.put);
    IDBObjectStore.prototype.put = function (value, key) {
      if (value.length >= limit) throw new DOMException('full', 'QuotaExceededError');
      return put.call(this, value, key);
    };
  }, length);
}

/** Says whether the page would ask before it is left. */
function asksBeforeLeaving(page) {
  return page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
}

/** Accepts the offer to restore work, as soon as it is made. `check` says whether that has worked. */
function acceptOffer(page, check) {
  return eventually(async () => {
    await clickThrough(page, RESTORE_BUTTON);
    await check();
  });
}

/** Chooses some files, each given as [name, text], in the page's Open dialog. */
async function choose(page, ...files) {
  const opened = page.waitForEvent('filechooser');
  // The browser takes a moment to start handing file choosers over.
  await page.screenshot();
  await page.screenshot();
  await page.keyboard.press('Control+o');
  await (await opened).setFiles(files.map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })));
}

/** Clicks some places in turn, each given as [x, y], with time for a menu to open in between. */
async function clickThrough(page, ...places) {
  for (const [x, y] of places) {
    await page.mouse.move(x, y);
    await page.screenshot();
    await page.mouse.click(x, y);
    await page.screenshot();
  }
}

/** Opens an address of the page, and lets `use` act once it has started. */
function visit(address, use, options) {
  return open(address, (page) => started(page).then(() => use(page)), options);
}

/** Saves the pattern, and returns the file's text. */
async function saved(page) {
  return String(await downloaded(page, () => page.keyboard.press('Control+s')));
}

module.exports = { RESTORE_BUTTON, acceptOffer, asksBeforeLeaving, choose, clickThrough, limitStorage, press, reload, saved, shows, started, storedWork, visit };
