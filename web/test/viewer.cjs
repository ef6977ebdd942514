// Uses viewers in other pages, as a reader and as a page's script would.

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { gzipSync } = require('node:zlib');
const { TOUCH, eventually, extraFiles, open, pinch } = require('./support.cjs');

const GLIDER = 'x = 3, y = 3\nbo$2bo$3o!';

/** Opens a page with some markup and the viewer's script, and gives `use` the page and its viewers. */
function withPage(markup, use, options) {
  const counter = '<script>readyCount = 0; addEventListener("ready", () => readyCount++)</script>';
  extraFiles.set('test.html', `<!doctype html><meta charset="utf-8">${counter}<script type="module" src="viewer.js"></script>${markup}`);
  return open('test.html', (page) => use(page, page.locator('lifescope-viewer')), options);
}

/** Waits until a viewer shows a generation with a population. */
function shows(viewer, generation, population) {
  return eventually(async () => assert.deepEqual(await viewer.evaluate((it) => [it.generation, it.population]), [generation, population]));
}

/** Waits until some text in a viewer matches. */
function says(viewer, text) {
  return viewer.getByText(text).waitFor();
}

/** Returns a viewer's picture, after any that is due has been drawn. */
function picture(viewer) {
  return viewer.locator('canvas').evaluate(async (canvas) => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return canvas.toDataURL();
  });
}

test('the example plays, says what each pattern is, and adopts the markup of LifeViewer', () =>
  open('example.html', async (page) => {
    const [gun, glider, adopted] = [0, 1, 2].map((index) => page.locator('lifescope-viewer').nth(index));
    await says(gun, /a gun with period 30/);
    await eventually(async () => assert.ok((await gun.evaluate((it) => it.generation)) > 3));
    await page.getByRole('button', { name: 'step(100)' }).click();
    await shows(glider, 100, 5);
    await glider.scrollIntoViewIfNeeded();
    await says(glider, /spaceship with period 4/);
    await says(adopted, 'Ignored in its script: STARS.');
  }));

test('it takes a name, an apgcode, typed cells and a file, and a script can step each', () => {
  extraFiles.set('wide.rle', Buffer.from(`\ufeff${GLIDER}`.replaceAll('\n', '\r\n'), 'utf16le'));
  extraFiles.set('packed.rle.gz', gzipSync(GLIDER));
  const sources = ['pattern="acorn">', 'pattern="xp2_7">', '>\n  XX\n  XX\n', 'src="wide.rle">', 'src="packed.rle.gz">'];
  return withPage(sources.map((it) => `<lifescope-viewer ${it}</lifescope-viewer>`).join(''), async (page, viewers) => {
    await page.waitForFunction(() => readyCount === 5);
    await viewers.evaluateAll((all) => Promise.all(all.map((it) => it.step(5206))));
    assert.deepEqual(await viewers.evaluateAll((all) => all.map((it) => it.population)), [633, 3, 4, 5, 5]);
    await viewers.first().evaluate((it) => it.step(-5206));
    await shows(viewers.first(), 0, 7);
  });
});

test('buttons, keys and the mouse work, and the page keeps its scrolling, address and storage', () =>
  withPage(`<lifescope-viewer>${GLIDER}</lifescope-viewer><p style="height: 3000px">`, async (page, viewer) => {
    const [address, button] = [page.url(), (name) => viewer.getByRole('button', { name, exact: true })];
    await shows(viewer, 0, 5);
    for (const name of ['Step', 'Step', 'Step back']) await button(name).click();
    await shows(viewer, 1, 5);
    await viewer.locator('canvas').press('Space');
    await shows(viewer, 2, 5);
    const drag = async () => (await page.mouse.move(200, 100), await page.mouse.down(), await page.mouse.move(260, 120), page.mouse.up());
    for (const change of [() => page.keyboard.press('ArrowLeft'), drag, () => button('Zoom out').click(), () => button('Why?').click()]) {
      const before = await picture(viewer);
      await change();
      await eventually(async () => assert.notEqual(await picture(viewer), before));
    }
    await page.mouse.move(200, 100);
    await says(viewer, /live neighbour/);
    await page.mouse.wheel(0, 200);
    await page.waitForFunction(() => scrollY > 0);
    assert.deepEqual([page.url(), await page.evaluate(() => localStorage.length)], [address, 0]);
    assert.match(await viewer.getByRole('link').getAttribute('href'), /\/#pattern=x%20%3D%203/);
  }));

test('a tap plays', TOUCH, () =>
  withPage('<lifescope-viewer pattern="glider"></lifescope-viewer>', async (page, viewer) => {
    await shows(viewer, 0, 5);
    const { x, y } = await viewer.getByRole('button', { name: 'Play' }).boundingBox();
    await page.touchscreen.tap(x + 10, y + 10);
    await viewer.getByRole('button', { name: 'Pause' }).waitFor();
  }, { hasTouch: true }));

test('two fingers zoom', TOUCH, () =>
  withPage('<lifescope-viewer pattern="glider"></lifescope-viewer>', async (page, viewer) => {
    await shows(viewer, 0, 5);
    const before = await picture(viewer);
    await pinch(page, [240, 150]);
    assert.notEqual(await picture(viewer), before);
    assert.equal(await page.evaluate(() => visualViewport.scale), 1);
  }, { hasTouch: true }));

test('it follows a dark page, and waits for a reader who wants less motion', () => {
  const lessMotion = '<script>matchMedia = (query) => Object.assign(new EventTarget(), { matches: query.includes("motion") })</script>';
  return withPage(`${lessMotion}<body style="background: #111"><lifescope-viewer pattern="glider" autostart>`, async (page, viewer) => {
    await says(viewer, /spaceship/);
    assert.ok(await viewer.getByRole('button', { name: 'Play' }).isVisible());
    const [red] = await viewer.locator('canvas').evaluate((canvas) => [...canvas.getContext('2d').getImageData(3, 3, 1, 1).data]);
    assert.ok(red < 80);
  });
});

test('it reads a background in any notation, and follows a change of it', () =>
  withPage('<body style="background: oklch(0.985 0 0)"><lifescope-viewer pattern="glider">', async (page, viewer) => {
    const red = () => viewer.locator('canvas').evaluate((canvas) => canvas.getContext('2d').getImageData(3, 3, 1, 1).data[0]);
    await says(viewer, /spaceship/);
    assert.ok((await red()) > 180);
    await page.evaluate(() => (document.body.style.background = 'oklch(0.2 0 0)'));
    await eventually(async () => assert.ok((await red()) < 80));
  }));

test('fifty share one download, and only those in sight run', () =>
  withPage('<lifescope-viewer pattern="pulsar" autostart></lifescope-viewer>'.repeat(50), async (page, viewers) => {
    await page.waitForFunction(() => readyCount === 50);
    await eventually(async () => assert.ok((await viewers.first().evaluate((it) => it.generation)) > 5));
    await shows(viewers.last(), 0, 48);
    const downloads = await page.evaluate(() => performance.getEntriesByType('resource').filter((it) => it.name.endsWith('.wasm')).length);
    assert.equal(downloads, 1);
  }));

test('a bad pattern shows its error, and one that explodes holds up no other', () => {
  const markup = `<style>lifescope-viewer { width: 220px; float: left }</style>
    <lifescope-viewer pattern="glidder"></lifescope-viewer>
    <lifescope-viewer script="STEP 100000" autostart>x = 3, y = 3, rule = B2/S\nbo$2bo$3o!</lifescope-viewer>
    <lifescope-viewer pattern="blinker" script="GPS 20 STOP 40" autostart></lifescope-viewer>
    <lifescope-viewer src="missing.rle"></lifescope-viewer>`;
  return withPage(markup, async (page, viewers) => {
    await says(viewers.nth(0), /glider\?/);
    await shows(viewers.nth(2), 40, 3);
    await says(viewers.nth(3), /status 404/);
  });
});

test('a large pattern runs in a worker', () => {
  extraFiles.set('blinkers.rle', `x = 0, y = 0\n${`${'3ob'.repeat(200)}4$\n`.replaceAll('b', '2b').repeat(200)}!`);
  return withPage('<lifescope-viewer src="blinkers.rle"></lifescope-viewer>', async (page, viewer) => {
    await shows(viewer, 0, 120_000);
    const [before, after] = await viewer.evaluate(async (it) => {
      const arrival = it.step(1e9);
      return [it.generation, await arrival.then(() => it.generation)];
    });
    assert.deepEqual([before, after], [0, 1e9]);
  });
});

test('a message and a name stay text', () =>
  withPage(`<lifescope-viewer>#N &lt;i>name\n${GLIDER}\n#C [[ "&lt;img src=x>" ]]</lifescope-viewer>`, async (page, viewer) => {
    await says(viewer, '<img src=x>');
    assert.equal(await viewer.locator('img, i').count(), 0);
  }));
