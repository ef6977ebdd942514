// Uses the built page as a person would, and judges it by its pixels and its files. See .ci/web.sh.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { after, before, test } = require('node:test');
const { chromium } = require('playwright-core');

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
const PATIENCE = 90_000;
const CORNER = ['10,10', '11,10', '10,11'];
const BLOCK = [...CORNER, '11,11'];
/** Where things are in a page of 700×640. */
const RESTORE_BUTTON = [442, 67];
const FILE_MENU = [30, 15];
const UNSAVED_WORK_MENU = [100, 100];
const SECOND_UNSAVED_WORK = [330, 125];
let server, browser, address;

before(async () => {
  server = http.createServer((request, response) => {
    const name = path.basename(request.url) || 'index.html';
    fs.readFile(path.join(process.env.SITE, name), (error, bytes) => {
      response.writeHead(error ? 404 : 200, { 'content-type': TYPES[path.extname(name)] ?? 'text/plain' });
      response.end(bytes);
    });
  });
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  address = `http://127.0.0.1:${server.address().port}/`;
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
});

after(async () => {
  await browser?.close();
  server.close();
});

/** Repeats a check until it passes, and returns what it does. */
async function eventually(check) {
  for (const end = Date.now() + PATIENCE; ; await new Promise((done) => setTimeout(done, 100))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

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

/** Clicks or taps some cells of the grid, each given as COLUMN,ROW. */
async function press(page, { left, top, side }, cells, byTouch = false) {
  for (const [column, row] of cells.map((cell) => cell.split(',').map(Number))) {
    const [x, y] = [left + column * side + 1, top + row * side + 1];
    await (byTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  }
}

/** Waits until a page has loaded, and checks that it runs. */
async function started(page) {
  await page.getByText('Loading Lifescope').waitFor({ state: 'hidden' });
  assert.ok(await page.isHidden('#message'), await page.textContent('#message'));
}

/** Reloads a page. */
async function reload(page) {
  await page.reload();
  await started(page);
}

/** Waits until the browser's storage holds the work of so many visits, and returns their texts. */
function storedWork(page, count) {
  return eventually(async () => {
    const entries = await page.evaluate(() => Object.entries(localStorage));
    const visits = entries.filter(([key]) => key.startsWith('lifescope.work.'));
    assert.equal(visits.length, count);
    return visits.map(([, visit]) => JSON.parse(visit).work);
  });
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

/** Opens an address in a new profile, lets `use` act, and checks for faults and for other hosts. */
async function visit(url, use) {
  const context = await browser.newContext({ viewport: { width: 700, height: 640 }, hasTouch: true });
  context.setDefaultTimeout(PATIENCE);
  const [page, faults] = [await context.newPage(), []];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => /^(data|blob):/.test(request.url()) || request.url().startsWith(address) || faults.push(request.url()));
  try {
    await page.goto(url);
    await started(page);
    const result = await use(page);
    assert.deepEqual(faults, []);
    return result;
  } finally {
    await context.close();
  }
}

/** Saves the pattern, and returns the file's text. */
async function saved(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
  return fs.readFileSync(await download.path(), 'utf8');
}

test('a click toggles, G goes, a click then changes nothing, and R clears', () =>
  visit(address, async (page) => {
    const grid = await shows(page, []);
    await press(page, grid, [...CORNER, '60,60']);
    await shows(page, [...CORNER, '60,60']);
    await press(page, grid, ['60,60']);
    await shows(page, CORNER);
    await page.keyboard.press('g');
    await press(page, await shows(page, BLOCK), ['80,80', '81,80', '80,81', '81,81']);
    await shows(page, BLOCK, true);
    await page.keyboard.press('r');
    await press(page, await shows(page, []), ['30,40'], true);
    await shows(page, ['30,40']);
  }));

test('a link carries the pattern to another browser', async () => {
  const link = await visit(address, async (page) => {
    await press(page, await shows(page, []), ['20,70', '21,70', '23,72']);
    await shows(page, ['20,70', '21,70', '23,72']);
    await page.keyboard.press('Control+k');
    await page.waitForURL(/#pattern=/);
    return page.url();
  });
  await visit(link, (page) => shows(page, ['20,70', '21,70', '23,72']));
});

test('an uploaded glider flies on a torus, and is downloaded whole', () =>
  visit(address, async (page) => {
    // The browser takes a moment to start handing file choosers over, so that is asked for first.
    const opened = page.waitForEvent('filechooser');
    await shows(page, []);
    await page.keyboard.press('Control+o');
    const chooser = await opened;
    const buffer = Buffer.from('x = 3, y = 3, rule = B3/S23:T100,100\nbo$2bo$3o!');
    await chooser.setFiles({ name: 'glider.rle', mimeType: 'text/plain', buffer });
    const glider = (by) => [[50, 49], [51, 50], [49, 51], [50, 51], [51, 51]].map(([x, y]) => `${x + by},${y + by}`);
    await shows(page, glider(0));
    await page.keyboard.press('Tab');
    await page.keyboard.press('Tab');
    await shows(page, glider(5));
    assert.match(await saved(page), /Gen=20\b[^]*T100,100\nbo\$2bo\$3o!/);
  }));

test('a click while Restore is offered leaves the last visit to be restored from the menu', () =>
  visit(address, async (page) => {
    const grid = await shows(page, []);
    await press(page, grid, BLOCK);
    await shows(page, BLOCK);
    await reload(page);
    await press(page, grid, ['60,60']);
    await shows(page, ['60,60']);
    await storedWork(page, 2);
    await reload(page);
    await clickThrough(page, FILE_MENU, UNSAVED_WORK_MENU, SECOND_UNSAVED_WORK);
    await shows(page, BLOCK);
  }));

test('after Copy a link and a reload, the work done since is still offered', () =>
  visit(address, async (page) => {
    const grid = await shows(page, []);
    await press(page, grid, ['20,70']);
    await shows(page, ['20,70']);
    await page.keyboard.press('Control+k');
    await page.waitForURL(/#pattern=/);
    await press(page, grid, ['30,70']);
    await shows(page, ['20,70', '30,70']);
    await reload(page);
    await shows(page, ['20,70']);
    await clickThrough(page, RESTORE_BUTTON);
    await shows(page, ['20,70', '30,70']);
  }));

test('work that the first release stored is offered', () =>
  visit(address, async (page) => {
    const generations = ['#CXRLE Pos=-40,-40\nx = 2, y = 2, rule = B3/S23\n2o$2o!\n'];
    const work = JSON.stringify({ version: 1, rule: 'B3/S23', rule_file: null, board: '100x100', generations });
    await page.evaluate((text) => localStorage.setItem('lifescope.work', text), work);
    await reload(page);
    await clickThrough(page, RESTORE_BUTTON);
    await shows(page, BLOCK);
  }));

test("two pages keep their own work, and do not undo each other's preferences", () =>
  visit(address, async (first) => {
    await press(first, await shows(first, []), BLOCK);
    await storedWork(first, 1);
    const second = await first.context().newPage();
    await second.goto(address);
    await started(second);
    await shows(second, []);
    // The first page is still open, so its work is not offered, and this click reaches a cell.
    await clickThrough(second, RESTORE_BUTTON);
    await shows(second, ['68,3']);
    await second.evaluate(() => (localStorage['lifescope.preferences'] = '{"version":1,"theme":"light"}'));
    const work = await storedWork(second, 2);
    assert.deepEqual(work.map((text) => text.includes('2o$2o!')).sort(), [false, true]);
    await reload(first);
    assert.match(await second.evaluate(() => localStorage['lifescope.preferences']), /light/);
  }));

test('a pinch whose fingers land together draws nothing', () =>
  visit(address, async (page) => {
    await press(page, await shows(page, []), BLOCK);
    await shows(page, BLOCK);
    const devtools = await page.context().newCDPSession(page);
    const touch = async (type, ...xs) => {
      await devtools.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ x, y: 300, id })) });
      await page.screenshot();
    };
    await touch('touchStart', 330, 370);
    for (const spread of [10, 30, 60]) await touch('touchMove', 330 - spread, 370 + spread);
    await touch('touchEnd');
    assert.match(await saved(page), /\n2o\$2o!/);
  }));
