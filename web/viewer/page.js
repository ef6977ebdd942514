// What a viewer reads from the page around it: patterns and colours.

/** The most bytes in a pattern. */
const LARGEST_PATTERN = 16 << 20;

const darkScheme = matchMedia('(prefers-color-scheme: dark)');
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
/** The promise that all of the page's own markup is there. */
const pageParsed = document.readyState === 'loading' && new Promise((done) => document.addEventListener('DOMContentLoaded', done));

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
function fetchPattern(src, signal) {
  const address = new URL(src, document.baseURI);
  if (address.origin !== location.origin) throw new Error(`The file ${src} is not on this page's own site.`);
  return download(address, src, { mode: 'same-origin', signal });
}

/**
 * Returns the pattern that an element gives, as text or as bytes, and the first arguments of a `Viewer`
 * for it. With `prefersText`, the element's text counts and its attributes do not.
 */
async function readPattern(element, prefersText, signal) {
  await pageParsed;
  const [name, src] = prefersText ? [null, null] : [element.pattern, element.src];
  let pattern = name ?? (src === null ? element.textContent : await fetchPattern(src, signal));
  checkSize(pattern.length);
  const isText = typeof pattern === 'string';
  if (isText && pattern.trim() === '') throw new Error('There is no pattern here. Give one as pattern, as src or as text.');
  const isName = isText && !/[$!\n]/.test(pattern.trim());
  if (isName) pattern = pattern.trim();
  const bytes = isText ? new TextEncoder().encode(pattern) : pattern;
  const seed = Math.floor(Math.random() * 2 ** 32);
  return { pattern, isName, values: [bytes, isName, element.script ?? '', element.hasAttribute('lifeviewer'), seed] };
}
