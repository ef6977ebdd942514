// Uses the full page as a person would, and judges it by its pixels and its files.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { TOUCH, downloaded, eventually, pinch } = require('./support.cjs');
const { RESTORE_BUTTON, acceptOffer, asksBeforeLeaving, choose, clickThrough, limitStorage, press, reload, saved, shows, started, storedWork, visit } = require('./steps.cjs');

const SAMPLES = path.join(__dirname, '../../crates/workbench/tests/samples');
const CORNER = ['10,10', '11,10', '10,11'];
const BLOCK = [...CORNER, '11,11'];
/** Where things are in a page of 700×640. */
const FILE_MENU = [30, 15];
const UNSAVED_WORK_ITEM = [100, 100];
/** The last Restore button in a list of one line, and in a list of two. */
const ONLY_UNSAVED_WORK = [490, 328];
const SECOND_UNSAVED_WORK = [490, 352];
const RUN_MENU = [120, 15];
const SEARCH_SUBMENU = [200, 265];
const SEARCH_SOUPS = [400, 268];
const SEARCH_BUTTON = [470, 83];
const FIRST_SOUP_BUTTON = [490, 203];
const FIND_PARENT_OFFER = [400, 68];
const EXPORT_SUBMENU = [100, 158];
const GIF_ITEM = [350, 210];

test('a click toggles, G goes, a click then changes nothing, and R clears', () =>
  visit('', async (page) => {
    const grid = await shows(page, []);
    await press(page, grid, [...CORNER, '60,60']);
    await shows(page, [...CORNER, '60,60']);
    await press(page, grid, ['60,60']);
    await shows(page, CORNER);
    await page.keyboard.press('g');
    await press(page, await shows(page, BLOCK), ['80,80', '81,80', '80,81', '81,81']);
    await shows(page, BLOCK, true);
    await page.keyboard.press('r');
    // The grid takes back the timeline's room a frame after it is cleared.
    await eventually(async () => assert.deepEqual(await shows(page, []), grid));
    await press(page, grid, ['30,40']);
    await shows(page, ['30,40']);
  }));

test('a link carries the pattern to another browser', async () => {
  const link = await visit('', async (page) => {
    await press(page, await shows(page, []), ['20,70', '21,70', '23,72']);
    await shows(page, ['20,70', '21,70', '23,72']);
    await page.keyboard.press('Control+k');
    await page.waitForURL(/#pattern=/);
    return page.url();
  });
  await visit(link, (page) => shows(page, ['20,70', '21,70', '23,72']));
});

test('an uploaded glider flies on a torus, and is downloaded whole', () =>
  visit('', async (page) => {
    await shows(page, []);
    await choose(page, ['glider.rle', 'x = 3, y = 3, rule = B3/S23:T100,100\nbo$2bo$3o!']);
    const glider = (by) => [[50, 49], [51, 50], [49, 51], [50, 51], [51, 51]].map(([x, y]) => `${x + by},${y + by}`);
    await shows(page, glider(0));
    await page.keyboard.press('Tab');
    await page.keyboard.press('Tab');
    await shows(page, glider(5));
    assert.match(await saved(page), /Gen=20\b[^]*T100,100\nbo\$2bo\$3o!/);
  }));

test('a click while Restore is offered leaves the last visit to be restored from the menu', () =>
  visit('', async (page) => {
    const grid = await shows(page, []);
    await press(page, grid, BLOCK);
    await shows(page, BLOCK);
    await reload(page);
    await press(page, grid, ['60,60']);
    await shows(page, ['60,60']);
    await storedWork(page, 2);
    await reload(page);
    await clickThrough(page, FILE_MENU, UNSAVED_WORK_ITEM, SECOND_UNSAVED_WORK);
    await shows(page, BLOCK);
  }));

test('what R has cleared can be restored in the next visit', () =>
  visit('', async (page) => {
    await press(page, await shows(page, []), BLOCK);
    await shows(page, BLOCK);
    await page.keyboard.press('r');
    await shows(page, []);
    await reload(page);
    await storedWork(page, 1);
    await clickThrough(page, FILE_MENU, UNSAVED_WORK_ITEM, ONLY_UNSAVED_WORK);
    await shows(page, BLOCK);
  }));

test('after Copy a link, leaving and Back, the work done since is offered', () =>
  visit('', async (page) => {
    const grid = await shows(page, []);
    await press(page, grid, ['20,70']);
    await shows(page, ['20,70']);
    await page.keyboard.press('Control+k');
    await page.waitForURL(/#pattern=/);
    await press(page, grid, ['30,70']);
    await shows(page, ['20,70', '30,70']);
    await page.goto(new URL('links.js', page.url()).href);
    await page.evaluate(() => history.back());
    await page.waitForURL(/#pattern=/);
    await started(page);
    await acceptOffer(page, () => page.title().then((title) => assert.match(title, /\*/)));
    assert.match(await saved(page), /\no9bo!/);
  }));

test('a soup of a million squares is stored and restored', () =>
  visit(`#pattern=${encodeURIComponent('x = 0, y = 0, rule = B3/S23:T1000,1000\n!')}`, async (page) => {
    await eventually(async () => assert.match(await saved(page), /T1000,1000/));
    await page.keyboard.press('Control+d');
    await storedWork(page, 1, /cells in 1,000 × 1,000/);
    await reload(page);
    await acceptOffer(page, () => page.title().then((title) => assert.match(title, /\*/)));
    assert.match(await saved(page), /x = 1000, y = 1000/);
  }));

test('a tab that cannot be stored says so until it is, and leaving then asks first', () =>
  visit('', async (page) => {
    await shows(page, []);
    await limitStorage(page, 2000);
    await page.keyboard.press('Control+d');
    await eventually(async () => assert.match(await page.title(), /not autosaved/));
    assert.ok(await asksBeforeLeaving(page));
    await limitStorage(page, 1e9);
    await eventually(async () => assert.doesNotMatch(await page.title(), /not autosaved/));
    await storedWork(page, 1, /cells in 100 × 100/);
    assert.ok(!(await asksBeforeLeaving(page)));
  }));

test('a pattern and its rule file open together, or one after the other', () =>
  visit('', async (page) => {
    const pattern = (rule) => [`${rule}.rle`, `x = 1, y = 1, rule = ${rule}\nB!`];
    const table = 'n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n';
    const isOpen = (name) => eventually(async () => assert.equal(await page.title(), `${name} – Lifescope`));
    await shows(page, []);
    await choose(page, pattern('First'));
    await shows(page, [], true);
    await choose(page, ['First.rule', `@RULE First\n@TABLE\n${table}`]);
    await isOpen('First.rle');
    await choose(page, ['Second.table', table], pattern('Second'));
    await isOpen('Second.rle');
  }));

test('a reload keeps a pattern that came from a link', () =>
  visit('', async (page) => {
    await press(page, await shows(page, []), BLOCK);
    await shows(page, BLOCK);
    await page.keyboard.press('Control+k');
    await page.waitForURL(/#pattern=/);
    await reload(page);
    await shows(page, BLOCK);
    await reload(page);
    await shows(page, BLOCK);
  }));

for (const [version, key, wanted] of [
  [1, 'lifescope.work', /Gen=8\b[^]*B36\/S23:T30,20\nbo\$2bo\$3o!/],
  [2, 'lifescope.work.1-2', /Gen=4\b[^]*\nbo\$2bo\$3o!/],
  [3, 'lifescope.work.1-3', /B36\/S23:T30,20\n3o!/],
]) {
  test(`work of version ${version} moves out of localStorage, and is offered`, () =>
    visit('', async (page) => {
      const work = fs.readFileSync(path.join(SAMPLES, `work-${version}.json`), 'utf8');
      const stored = version === 1 ? work : JSON.stringify({ work, written: Date.now(), seen: false });
      await page.evaluate((entry) => localStorage.setItem(...entry), [key, stored]);
      await reload(page);
      assert.deepEqual(await storedWork(page, 1), [work]);
      await eventually(async () => assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []));
      await acceptOffer(page, () => page.title().then((title) => assert.match(title, /\*/)));
      assert.match(await saved(page), wanted);
    }));
}

test("two pages keep their own work, and do not undo each other's preferences", () =>
  visit('', async (first) => {
    await press(first, await shows(first, []), BLOCK);
    await storedWork(first, 1, /2o\$2o!/);
    const second = await first.context().newPage();
    await second.goto(first.url());
    await started(second);
    await shows(second, []);
    // The first page is still open, so its work is not offered.
    await clickThrough(second, RESTORE_BUTTON);
    await press(second, await shows(second, []), ['68,3']);
    await shows(second, ['68,3']);
    await second.evaluate(() => (localStorage['lifescope.preferences'] = '{"version":1,"theme":"light"}'));
    const work = await storedWork(second, 2);
    assert.deepEqual(work.map((text) => text.includes('2o$2o!')).sort(), [false, true]);
    await reload(first);
    assert.match(await second.evaluate(() => localStorage['lifescope.preferences']), /light/);
  }));

test('a pinch whose fingers land together draws nothing', TOUCH, () =>
  visit('?pattern=block', async (page) => {
    await eventually(async () => assert.match(await saved(page), /\n2o\$2o!/));
    await pinch(page, [350, 200]);
    assert.match(await saved(page), /\n2o\$2o!/);
  }, { hasTouch: true }));

test('on a phone, a finger draws a glider', TOUCH, () =>
  visit('', async (page) => {
    for (const [x, y] of [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]) {
      await page.screenshot();
      await page.touchscreen.tap(150 + 30 * x, 250 + 30 * y);
    }
    await eventually(async () => assert.match(await saved(page), /bo\$2bo\$3o!/));
  }, { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true }));

test('on a phone, a lesson is taken by touch, and is remembered', TOUCH, () =>
  visit('', async (page) => {
    const [help, learn, stillLifes, main, showMe] = [[246, 25], [150, 78], [280, 335], [308, 810], [66, 810]];
    // Each exercise is first answered wrongly, and then as Show me has it.
    const wrongCells = [[], [[30, 100]], [30, 80, 130, 180, 230, 280].map((x) => [x, 100])];
    const exercises = wrongCells.flatMap((cells) => [...cells, main, showMe, main, main]);
    for (const [x, y] of [help, learn, stillLifes, ...exercises]) {
      await page.screenshot();
      await page.screenshot();
      await page.touchscreen.tap(x, y);
    }
    await eventually(async () => assert.match(await page.evaluate(() => localStorage['lifescope.preferences'] ?? ''), /still-lifes/));
  }, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true }));

test('a stored link of each version opens', async () => {
  const plain = '#pattern=%23CXRLE%20Pos%3D-40%2C-40%0Ax%20%3D%202%2C%20y%20%3D%202%2C%20rule%20%3D%20B3%2FS23%3AP100%2C100%0A2o%242o%21%0A';
  const compressed = '#gzip1=H4sIAAAAAAACA1N2jgjycVUIyC-21TUx0AFirgoFWwUjHYVKCFVUmpMKZDkZ6wcbGVsFGBoY6AAxl1G-ilG-IhcAAV-GHj8AAAA';
  for (const link of [plain, compressed]) await visit(link, (page) => shows(page, BLOCK));
});

test('a link compresses a large pattern', async () => {
  const [link, text] = await visit('', async (page) => {
    await shows(page, []);
    await page.keyboard.press('Control+d');
    const text = await eventually(async () => (await saved(page)).match(/\nx = 100[^]*/)[0]);
    await page.keyboard.press('Control+k');
    await page.waitForURL(/#gzip1=/);
    return [page.url(), text];
  });
  assert.ok(link.length < text.length);
  await visit(link, (page) => eventually(async () => assert.ok((await saved(page)).endsWith(text))));
});

test('a search runs in a worker while the page goes on answering, and its soups open', () =>
  visit('', async (page) => {
    await shows(page, []);
    await clickThrough(page, RUN_MENU, SEARCH_SUBMENU, SEARCH_SOUPS, SEARCH_BUTTON);
    await eventually(async () => {
      await clickThrough(page, FIRST_SOUP_BUTTON);
      assert.match(await saved(page), /x = 16, y = 16/);
    });
  }));

test('a worker draws a GIF', () =>
  visit('?pattern=gosper-glider-gun', async (page) => {
    await eventually(async () => assert.match(await saved(page), /x = 36, y = 9/));
    const bytes = await downloaded(page, () => clickThrough(page, FILE_MENU, EXPORT_SUBMENU, GIF_ITEM));
    assert.equal(String(bytes.subarray(0, 6)), 'GIF89a');
  }));

test('a worker finds a parent', () =>
  visit('?pattern=glider', async (page) => {
    await eventually(async () => assert.match(await saved(page), /x = 3, y = 3/));
    const glider = await saved(page);
    await page.keyboard.press('b');
    await clickThrough(page, FIND_PARENT_OFFER);
    await eventually(async () => assert.notEqual(await saved(page), glider));
    await page.keyboard.press('Space');
    await eventually(async () => assert.equal((await saved(page)).split('\n').at(-2), glider.split('\n').at(-2)));
  }));
