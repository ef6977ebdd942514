// Uses the page as a web app: while it downloads, with no server, and across an update.

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { IS_FIREFOX, eventually, open, withOwnServer } = require('./support.cjs');
const { acceptOffer, press, reload, saved, shows, started, visit } = require('./steps.cjs');

const PROGRAM = 'lifescope.wasm.gzip';
const CORNER = ['10,10', '11,10', '10,11'];
const BLOCK = [...CORNER, '11,11'];
const AS_APP = { serviceWorkers: 'allow' };

/** Waits until the browser has stored the site, and serves the page from that. */
function isStored(page) {
  return eventually(async () => assert.ok(await page.evaluate(() => !!navigator.serviceWorker.controller)));
}

/** Has the browser look for a new version, and returns the state in which its fetching ends. */
function fetchUpdate(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === 'installing') await new Promise((done) => setTimeout(done, 50));
    return worker?.state ?? 'redundant';
  });
}

/** Makes the files a new version of the site, whose page can be told by its `lang`. */
function release(files) {
  files.set('index.html', String(files.get('index.html')).replace('lang="en"', 'lang="en-GB"'));
  files.set('offline.js', String(files.get('offline.js')).replace("VERSION = '", "VERSION = 'new"));
}

/** Says whether a page is of the version that `release` made. */
async function isNew(page) {
  return (await page.getAttribute('html', 'lang')) === 'en-GB';
}

test('the download shows its progress, and says if it breaks off', () =>
  withOwnServer(async (address, files, stop) => {
    const program = files.get(PROGRAM);
    files.set(PROGRAM, (response) => response.write(program.subarray(0, program.length / 2)));
    await open(address, async (page) => {
      const share = () => page.evaluate(() => document.querySelector('progress').position);
      await eventually(async () => assert.equal((await share()).toFixed(1), '0.5'));
      assert.ok(await page.isVisible('progress'));
      stop();
      await page.getByText('its download failed').waitFor();
    });
  }));

test('after one visit it works with no server', () =>
  withOwnServer((address, _, stop) =>
    visit(address, async (page) => {
      await isStored(page);
      stop();
      await reload(page);
      await press(page, await shows(page, []), CORNER);
      await shows(page, CORNER);
      await page.keyboard.press('g');
      await shows(page, BLOCK);
      await page.goto(`${address}index.html?pattern=blinker`);
      await started(page);
      await eventually(async () => assert.match(await saved(page), /\n3o!/));
    }, AS_APP)));

test('an update waits for running pages, and keeps their work', () =>
  withOwnServer((address, files) =>
    visit(address, async (page) => {
      await isStored(page);
      await press(page, await shows(page, []), BLOCK);
      await shows(page, BLOCK);
      release(files);
      assert.equal(await fetchUpdate(page), 'installed');

      const second = await page.context().newPage();
      await second.goto(address);
      await started(second);
      assert.deepEqual([await isNew(page), await isNew(second)], [false, false]);
      await second.close();
      await shows(page, BLOCK);

      // A busy browser may still list the page that was closed, and the update then waits for a later visit.
      await eventually(async () => {
        await reload(page);
        assert.ok(await isNew(page));
      });
      await acceptOffer(page, () => page.title().then((title) => assert.match(title, /\*/)));
      await shows(page, BLOCK);
      assert.equal((await page.evaluate(() => caches.keys())).length, 1);
    }, AS_APP)));

test('a version that is only half uploaded is not taken', () =>
  withOwnServer((address, files) =>
    visit(address, async (page) => {
      await isStored(page);
      release(files);
      files.set('lifescope.js', 'throw new Error("another version")');
      assert.equal(await fetchUpdate(page), 'redundant');
      await reload(page);
      assert.ok(!(await isNew(page)));
    }, AS_APP)));

test('the browser finds it fit to install', { skip: IS_FIREFOX }, () =>
  visit('', async (page) => {
    const devtools = await page.context().newCDPSession(page);
    const { errors, data } = await devtools.send('Page.getAppManifest');
    assert.deepEqual([errors, JSON.parse(data).display], [[], 'standalone']);
    const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
    // The tests' profiles are private ones.
    assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'), []);
  }, AS_APP));
