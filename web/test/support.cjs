// Serves the built site on loopback, and opens it in the browser that BROWSER names. See .ci/web.sh.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { after, before } = require('node:test');
const { chromium, firefox } = require('playwright-core');

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.svg': 'image/svg+xml', '.wasm': 'application/wasm' };
const PATIENCE = 90_000;
const IS_FIREFOX = path.basename(process.env.BROWSER).startsWith('firefox');
/** Files that are served beside the site's own, by name. */
const extraFiles = new Map();
let server, browser, root;

before(async () => {
  server = http.createServer((request, response) => {
    const name = new URL(request.url, root).pathname.split('/').at(-1) || 'index.html';
    fs.readFile(path.join(process.env.SITE, name), (_, bytes = extraFiles.get(name)) => {
      response.writeHead(bytes ? 200 : 404, { 'content-type': TYPES[path.extname(name)] ?? 'text/plain' });
      response.end(bytes);
    });
  });
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  root = `http://127.0.0.1:${server.address().port}/`;
  const executablePath = process.env.BROWSER;
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'];
  // Firefox has WebGL only with a display.
  browser = await (IS_FIREFOX
    ? firefox.launch({ executablePath, channel: 'moz-firefox', headless: false })
    : chromium.launch({ executablePath, args }));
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

/** Opens an address of the site in a new profile, lets `use` act, and checks for faults and for other hosts. */
async function open(address, use, options = {}) {
  const context = await browser.newContext({ viewport: { width: 700, height: 640 }, serviceWorkers: 'block', ...options });
  context.setDefaultTimeout(PATIENCE);
  const [page, faults] = [await context.newPage(), []];
  const origin = new URL('/', new URL(address, root)).href;
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => /^(data|blob):/.test(request.url()) || request.url().startsWith(origin) || faults.push(request.url()));
  try {
    await page.goto(new URL(address, root).href);
    const result = await use(page);
    assert.deepEqual(faults, []);
    return result;
  } finally {
    await context.close();
  }
}

/** Calls `act`, and returns the bytes of the file that the page then downloads. */
async function downloaded(page, act) {
  if (!IS_FIREFOX) {
    const [download] = await Promise.all([page.waitForEvent('download'), act()]);
    return fs.readFileSync(await download.path());
  }
  // Playwright hears of no download in Firefox, so the file is taken as the page hands it over.
  await page.evaluate(() => {
    globalThis.handedOver = new Promise((done) => (URL.createObjectURL = (blob) => (done(blob), 'data:,')));
  });
  await act();
  return Buffer.from(await page.evaluate(async () => [...(await (await handedOver).bytes())]));
}

/** The options of a test that touches the screen, which Playwright can do only in Chromium. */
const TOUCH = { skip: IS_FIREFOX };

/** Puts two fingers down around a point, spreads them, and lifts them. */
async function pinch(page, [middle, y]) {
  const devtools = await page.context().newCDPSession(page);
  const touch = async (type, ...xs) => {
    await devtools.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ x, y, id })) });
    await page.screenshot();
  };
  await touch('touchStart', middle - 20, middle + 20);
  for (const spread of [30, 50, 80]) await touch('touchMove', middle - spread, middle + spread);
  await touch('touchEnd');
}

/**
 * Serves a copy of the site from a folder of a server of its own, and lets `use` act. That is given the
 * address, the files by name, which it may change, and a function that stops the server.
 */
async function withOwnServer(use) {
  const files = new Map(fs.readdirSync(process.env.SITE).map((name) => [name, fs.readFileSync(path.join(process.env.SITE, name))]));
  const own = http.createServer((request, response) => {
    const name = request.url.split('?')[0].replace('/life/', '') || 'index.html';
    response.writeHead(files.has(name) ? 200 : 404, { 'content-type': TYPES[path.extname(name)] ?? 'text/plain' });
    if (typeof files.get(name) === 'function') files.get(name)(response);
    else response.end(files.get(name));
  });
  const stop = () => own.close().closeAllConnections();
  await new Promise((done) => own.listen(0, '127.0.0.1', done));
  return use(`http://127.0.0.1:${own.address().port}/life/`, files, stop).finally(stop);
}

module.exports = { IS_FIREFOX, withOwnServer, TOUCH, downloaded, eventually, extraFiles, open, pinch };
