// What a viewer reads from the page around it: patterns, colours and LifeViewer's markup.

/** The most bytes in a pattern. */
const LARGEST_PATTERN = 16 << 20;

const darkScheme = matchMedia('(prefers-color-scheme: dark)');
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** Returns a CSS colour as 0xRRGGBB, or -1 if it is not one. */
function parseColor(text) {
  const context = document.createElement('canvas').getContext('2d');
  context.fillStyle = text;
  return CSS.supports('color', text) && context.fillStyle[0] === '#' ? parseInt(context.fillStyle.slice(1), 16) : -1;
}

/** Returns the red, green, blue and opacity of a CSS colour in any notation, each up to 255. */
function levelsOf(color) {
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  return context.getImageData(0, 0, 1, 1).data;
}

/** Says whether an element is on a dark background, or else on none in a page that follows a dark scheme. */
function isOnDark(element) {
  for (let around = element.parentElement; around; around = around.parentElement) {
    const color = getComputedStyle(around).backgroundColor;
    if (['', 'rgba(0, 0, 0, 0)'].includes(color)) continue;
    const [red, green, blue, opacity] = levelsOf(color);
    if (opacity > 127) return red + green + blue < 384;
  }
  const declared = document.querySelector('meta[name="color-scheme" i]')?.content ?? '';
  const scheme = getComputedStyle(element).colorScheme.replace('normal', declared);
  return scheme.includes('dark') && (darkScheme.matches || !scheme.includes('light'));
}

/** Refuses a pattern of too many bytes. */
function checkSize(size) {
  if (size > LARGEST_PATTERN) throw new Error('This pattern is over 16 MiB, which is too large to show here.');
}

/** Fetches a pattern's bytes from the page's own site. */
async function fetchPattern(src) {
  const address = new URL(src, document.baseURI);
  if (address.origin !== location.origin) throw new Error(`The file ${src} is not on this page's own site.`);
  const response = await fetch(address, { mode: 'same-origin' });
  if (!response.ok) throw new Error(`The file ${src} could not be fetched: status ${response.status}.`);
  const blob = await response.blob();
  checkSize(blob.size);
  const bytes = new Uint8Array(await blob.arrayBuffer());
  if (isGzip(bytes)) return bytes;
  // A FileReader, unlike a Response, reads UTF-16 too.
  const reader = new FileReader();
  await new Promise((done) => ((reader.onloadend = done), reader.readAsText(blob, 'utf-8')));
  return new TextEncoder().encode(reader.result);
}

/** Returns the pattern that an element gives, as text or as bytes, and the arguments of a `Viewer` for it. */
async function readPattern(element) {
  const [name, src, commands] = ['pattern', 'src', 'script'].map((it) => element.getAttribute(it));
  const pattern = name ?? (src === null ? element.textContent : await fetchPattern(src));
  checkSize(pattern.length);
  if (typeof pattern !== 'string') return { pattern, source: [pattern, false, commands ?? ''] };
  if (pattern.trim() === '') throw new Error('There is no pattern here. Give one as pattern, as src or as text.');
  const isName = !/[$!\n]/.test(pattern.trim());
  const text = isName ? pattern.trim() : pattern;
  return { pattern: text, source: [new TextEncoder().encode(text), isName, commands ?? ''] };
}

/** Puts a viewer in place of each canvas of LifeViewer's markup. */
function adoptLifeViewerMarkup() {
  const named = document.querySelector('meta[name="LifeViewer" i]')?.content.trim().split(/\s+/) ?? [];
  const [className, tag] = named.length >= 2 ? named : ['rle', 'code'];
  for (const holder of [...document.getElementsByClassName(className)]) {
    const [code, canvas] = [holder.getElementsByTagName(tag)[0]?.cloneNode(true), holder.querySelector('canvas')];
    if (!code || !canvas) continue;
    code.querySelectorAll('br').forEach((lineBreak) => lineBreak.replaceWith('\n'));
    const viewer = document.createElement('lifescope-viewer');
    viewer.textContent = code.value ?? code.textContent;
    if (canvas.hasAttribute('width')) viewer.style.width = `${Math.max(320, canvas.width)}px`;
    canvas.replaceWith(viewer);
  }
}
