// Uses viewers in other pages, as a reader and as a page's script would.

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { gzipSync } = require('node:zlib');
const { TOUCH, eventually, extraFiles, open, pinch } = require('./support.cjs');

const GLIDER = 'x = 3, y = 3\nbo$2bo$3o!';
/** 120,000 cells, which are too many for the page's own thread. */
const BLINKERS = `x = 0, y = 0\n${`${'3o2b'.repeat(200)}4$\n`.repeat(200)}!`;
/** Counts the viewers that are ready, and the workers that are running. */
const WATCHER = `
  readyCount = workerCount = 0;
  addEventListener('ready', () => readyCount++);
  Worker = class extends Worker {
    constructor(address) { super(address); workerCount++; }
    terminate() { super.terminate(); workerCount--; }
  };`;

/** Opens a page with some markup and the viewer's script, and gives `use` the page and its viewers. */
function withPage(markup, use, { head = '<script src="viewer.js"></script>', ...options } = {}) {
  extraFiles.set('watcher.js', WATCHER);
  extraFiles.set('blinkers.rle', BLINKERS);
  extraFiles.set('test.html', `<!doctype html><meta charset="utf-8"><script src="watcher.js"></script>${head}<body>${markup}`);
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
  }, { head: '<script type="module" src="viewer.js"></script>' }));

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
  return withPage('<body style="background: #111"><lifescope-viewer pattern="glider" autostart>', async (page, viewer) => {
    await says(viewer, /spaceship/);
    assert.ok(await viewer.getByRole('button', { name: 'Play' }).isVisible());
    const [red] = await viewer.locator('canvas').evaluate((canvas) => [...canvas.getContext('2d').getImageData(3, 3, 1, 1).data]);
    assert.ok(red < 80);
  }, { head: `${lessMotion}<script src="viewer.js"></script>` });
});

test('it reads a background in any notation, and follows a change of it', () =>
  withPage('<body style="background: oklch(0.985 0 0)"><lifescope-viewer pattern="glider">', async (page, viewer) => {
    const red = () => viewer.locator('canvas').evaluate((canvas) => canvas.getContext('2d').getImageData(3, 3, 1, 1).data[0]);
    await says(viewer, /spaceship/);
    assert.ok((await red()) > 180);
    await page.evaluate(() => (document.body.style.background = 'oklch(0.2 0 0)'));
    await eventually(async () => assert.ok((await red()) < 80));
  }));

test('five hundred share one download, and only those in sight run', () =>
  withPage('<lifescope-viewer pattern="pulsar" autostart></lifescope-viewer>'.repeat(500), async (page, viewers) => {
    await page.waitForFunction(() => readyCount === 500);
    await eventually(async () => assert.ok((await viewers.first().evaluate((it) => it.generation)) > 5));
    await shows(viewers.last(), 0, 48);
    const downloads = await page.evaluate(() => performance.getEntriesByType('resource').filter((it) => it.name.endsWith('.wasm')).length);
    assert.equal(downloads, 1);
    await viewers.last().scrollIntoViewIfNeeded();
    await eventually(async () => assert.ok((await viewers.last().evaluate((it) => it.generation)) > 5));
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

test('a large pattern runs in a worker', () =>
  withPage('<lifescope-viewer src="blinkers.rle"></lifescope-viewer>', async (page, viewer) => {
    await shows(viewer, 0, 120_000);
    const [before, after] = await viewer.evaluate(async (it) => {
      const arrival = it.step(1e9);
      return [it.generation, await arrival.then(() => it.generation)];
    });
    assert.deepEqual([before, after], [0, 1e9]);
  }));

test('it reads the same on a page in another encoding', () => {
  extraFiles.set('latin.html', '<meta charset="windows-1252"><script src="viewer.js"></script><lifescope-viewer pattern="glider">');
  return open('latin.html', (page) => says(page, 'Open ↗'));
});

test('a message and a name stay text', () =>
  withPage(`<lifescope-viewer>#N &lt;i>name\n${GLIDER}\n#C [[ "&lt;img src=x>" ]]</lifescope-viewer>`, async (page, viewer) => {
    await says(viewer, '<img src=x>');
    assert.equal(await viewer.locator('img, i').count(), 0);
  }));

test("LifeViewer's markup gets viewers and links, also when it is added later", () => {
  const box = (text) => `<div class="codebox"><p>Code: <a href="#">Select all</a></p><pre><textarea>${text}</textarea></pre></div>`;
  const markup = `<div class="viewer"><textarea>\n\t${GLIDER}\n\t</textarea><canvas width="400" height="150"></canvas></div>
    <div class="viewer"><a href="" onclick="updateViewer(this); return false">Show in Viewer</a><textarea>3o!</textarea></div>
    ${box('print("Hello!")')}${box('2o$2o!\n[[ TITLE "A block" ]]')}`;
  return withPage(markup, async (page, viewers) => {
    await shows(viewers.first(), 0, 5);
    assert.equal((await viewers.first().locator('canvas').boundingBox()).height, 150);
    const links = page.getByRole('link', { name: 'Show in Viewer' });
    assert.equal(await links.count(), 2);
    await links.first().click();
    await shows(viewers.nth(1), 0, 3);
    await links.last().dispatchEvent('click');
    await page.getByRole('dialog', { name: 'A block' }).waitFor();
    await shows(viewers.nth(1), 0, 4);
    await page.keyboard.press('Escape');
    await eventually(async () => assert.equal(await viewers.count(), 1));
    const added = `${box('3o!')}<div class="viewer"><textarea>4o!\n[[ NOSOURCE ]]</textarea><canvas></canvas></div>`;
    await page.evaluate((html) => document.body.insertAdjacentHTML('beforeend', html), added);
    await shows(viewers.nth(1), 0, 4);
    assert.deepEqual([await links.count(), await page.locator('textarea').last().isVisible()], [3, false]);
  }, { head: '<meta name="LifeViewer" content="viewer textarea"><script src="viewer.js"></script>' });
});

test('points of interest have buttons, and a change of the cells that is not made has a warning', () =>
  withPage(`<lifescope-viewer script='KILLGLIDERS POI POIT 8 "Later"'>${GLIDER}</lifescope-viewer>`, async (page, viewer) => {
    await says(viewer, /may not be LifeViewer's cells.*KILLGLIDERS/);
    await viewer.getByRole('button', { name: 'Next point of interest' }).click();
    await says(viewer, 'Later');
    await shows(viewer, 8, 5);
  }));

test('Copy and Open carry the generation, the pasted cells and the script', () =>
  withPage(`<lifescope-viewer script="GPS 5 PASTET 2 PASTE 3o! -9 0">${GLIDER}</lifescope-viewer>`, async (page, viewer) => {
    await page.evaluate(() => (navigator.clipboard.writeText = async (text) => (globalThis.copied = text)));
    await viewer.evaluate((it) => it.step(4));
    await viewer.getByRole('button', { name: 'Copy' }).click();
    await says(viewer, 'Copied');
    const text = '#CXRLE Pos=-9,0 Gen=4\n#C [[ GPS 5 ]]\nx = 13, y = 4, rule = B3/S23\n3o$11bo$12bo$10b3o!\n';
    assert.equal(await page.evaluate(() => copied), text);
    await viewer.getByRole('link').hover();
    await eventually(async () => assert.equal(decodeURIComponent(await viewer.getByRole('link').getAttribute('href')).split('/#pattern=')[1], text));
  }));

/** Firefox reports each thing that a policy refuses as an error of the page, which fails any test. */
const POLICY = { skip: process.env.BROWSER.includes('firefox') };

for (const [policy, name] of [["default-src 'self'", 'WebAssembly'], ["worker-src 'none'", 'workers']]) {
  test(`it works, with its style, on a page that allows no ${name}`, POLICY, () =>
    withPage('<lifescope-viewer pattern="acorn"></lifescope-viewer>'.repeat(3), async (page, viewers) => {
      await viewers.evaluateAll((all) => Promise.all(all.map((it) => it.step(5206))));
      await shows(viewers.first(), 5206, 633);
      await says(viewers.first(), /population 633/);
      assert.equal((await viewers.first().locator('canvas').boundingBox()).height, 280);
    }, { head: `<meta http-equiv="Content-Security-Policy" content="${policy}"><script src="viewer.js"></script>` }));
}

test('a slow paste holds up nothing, and removing viewers ends their workers, even while they load', () => {
  const slow = '<lifescope-viewer script="RLE a 2o$obo! PASTE a[30000] 0 0">x = 1, y = 1, rule = B2/S\no!</lifescope-viewer>';
  const large = '<lifescope-viewer src="blinkers.rle"></lifescope-viewer>';
  return withPage(`${slow}<lifescope-viewer pattern="glider"></lifescope-viewer>${large.repeat(12)}`, async (page, viewers) => {
    await shows(viewers.nth(1), 0, 5);
    await page.waitForFunction(() => readyCount >= 3);
    assert.equal(await viewers.first().evaluate((it) => it.generation), null);
    assert.ok(await page.evaluate(() => workerCount >= 3));
    await page.evaluate(() => document.body.replaceChildren());
    await page.waitForFunction(() => workerCount === 0);
    await page.waitForTimeout(1200);
    assert.equal(await page.evaluate(() => workerCount), 0);
  });
});

test('calls wait until it is ready, and its text and its properties change the pattern', () =>
  withPage('', async (page) => {
    const seen = await page.evaluate(async () => {
      const viewer = Object.assign(document.createElement('lifescope-viewer'), { pattern: 'acorn' });
      const counts = [];
      const changes = [
        () => document.body.append(viewer),
        () => (viewer.pattern = 'glider'),
        () => (viewer.textContent = '3o!'),
        () => (viewer.firstChild.data = '2o$2o!'),
        () => (viewer.pattern = 'x = 3, y = 1\n3o!'),
      ];
      for (const change of changes) {
        change();
        await viewer.step(5206);
        counts.push([viewer.generation, viewer.population]);
      }
      viewer.pattern = 'pulsar';
      viewer.play();
      return counts;
    });
    assert.deepEqual(seen, [633, 5, 3, 4, 3].map((population) => [5206, population]));
    await page.getByRole('button', { name: 'Pause' }).waitFor();
  }));

test('it keeps its generation and its view when it is moved, or put back', () =>
  withPage('<lifescope-viewer pattern="pulsar"></lifescope-viewer><lifescope-viewer src="blinkers.rle"></lifescope-viewer>', async (page, viewers) => {
    for (const population of [56, 120_000]) {
      const viewer = await viewers.first().elementHandle();
      await viewer.evaluate((it) => it.step(7));
      await viewers.first().getByRole('button', { name: 'Zoom in' }).click();
      await eventually(async () => assert.equal(await picture(viewers.first()), await picture(viewers.first())));
      const before = await picture(viewers.first());
      await viewer.evaluate(async (it) => {
        document.body.prepend(it);
        it.remove();
        await new Promise((done) => setTimeout(done, 50));
        document.body.prepend(it);
      });
      await eventually(async () => assert.equal(await picture(viewers.first()), before));
      await viewer.evaluate((it) => (document.body.append(it), it.step(3)));
      await shows(viewers.last(), 10, population);
    }
    assert.equal(await page.evaluate(() => readyCount), 2);
  }));

test('a failed download is tried again', () => {
  const failOnce = `<script>
    const [failed, real] = [new Set(), fetch];
    fetch = (address) => (failed.has(String(address)) ? real(address) : (failed.add(String(address)), Promise.reject(new TypeError())));
  </script>`;
  extraFiles.set('glider.rle', GLIDER);
  return withPage('<lifescope-viewer src="glider.rle"></lifescope-viewer><lifescope-viewer src="late.rle"></lifescope-viewer>', async (page, viewers) => {
    await shows(viewers.first(), 0, 5);
    await says(viewers.last(), /status 404/);
    extraFiles.set('late.rle', '3o!');
    await viewers.last().getByRole('button', { name: 'Try again' }).click();
    await shows(viewers.last(), 0, 3);
  }, { head: `${failOnce}<script src="viewer.js"></script>` });
});
