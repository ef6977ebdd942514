// Takes a pattern out of a viewer: to the clipboard, or in a link to the full page.

/** The most characters after the `#` of a link. Chromium opens no address of over 2 MiB. */
const LONGEST_LINK = 2_000_000;
/** How many times longer than that a text may be, and still be worth compressing to find out. */
const MOST_COMPRESSION = 4;

/** Puts some text on the clipboard. */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page without HTTPS, or in a frame, has only this older way.
    const fill = (event) => {
      event.preventDefault();
      event.clipboardData.setData('text/plain', text);
    };
    document.addEventListener('copy', fill);
    const isCopied = document.execCommand('copy');
    document.removeEventListener('copy', fill);
    if (!isCopied) throw new Error('The browser did not allow copying.');
  }
}

/** Returns the address of an element's full page, or null if it has none. By default it is beside this script. */
function fullPageOf(element) {
  const beside = scriptAddress && !globalThis.lifescopeViewerWasm ? new URL('./', scriptAddress) : null;
  const page = element.getAttribute('page') ?? beside;
  const address = page && URL.canParse(page, document.baseURI) && new URL(page, document.baseURI);
  return /^https?:$/.test(address?.protocol) ? address : null;
}

/** Returns the link that opens a pattern's text or bytes in a full page. */
async function linkTo(page, pattern) {
  const mayFit = pattern.length <= LONGEST_LINK * (isGzip(pattern) ? 1 : MOST_COMPRESSION);
  const ending = mayFit && (await linkEnding(pattern));
  if (!ending || ending.length > LONGEST_LINK) throw new Error('This pattern is too large for a link. Copy it instead.');
  return new URL(ending, page).href;
}
