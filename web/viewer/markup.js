// LifeViewer's markup: its canvases, a forum's code boxes, and "Show in Viewer" links.

/** The class of a forum's code box. */
const CODE_BOX = 'codebox';
/** The width and height of a viewer in a window over the page. */
const POPUP_SIZE = { width: 560, height: 440 };
/** The least width at which a viewer's buttons fit on one line. */
const NARROWEST = 320;
/** A line that only a pattern's file has. */
const HEADER = /^(x *= *\d+ *, *y *= *\d+ *(,|$)|#Life 1\.0[56]|#MCell|\[M2\])/im;

/** The code boxes that have been looked at. */
const seenBoxes = new WeakSet();
let popup;

/** Returns the class of a pattern's division, the tag of its text, and any most pixels in that text's height. */
function markupSettings() {
  const words = document.querySelector('meta[name="LifeViewer" i]')?.content.trim().split(/\s+/) ?? [];
  const [className, tag, ...rest] = words.length >= 2 ? words : ['rle', 'code'];
  return { className, tag, mostHeight: rest.map(Number).find((it) => it >= 0) };
}

/** Returns the element in a division that holds its pattern's text. */
function textHolderIn(division) {
  const { tag } = markupSettings();
  const outer = division.getElementsByTagName(tag)[0];
  return outer?.getElementsByTagName(tag)[0] ?? outer;
}

/** Returns the text of such an element, as a forum's reader sees it. */
function textOf(holder) {
  const copy = holder.cloneNode(true);
  copy.querySelectorAll('br').forEach((lineBreak) => lineBreak.replaceWith('\n'));
  return (holder.value ?? copy.textContent).replaceAll('\u00a0', ' ').replace(/^[ \t]+/gm, '').trim();
}

/** Says whether some text is a pattern, and not a program or a log. It may be bare data, or a grid. */
function isPattern(text) {
  const data = text.replace(/^[#!].*|\[\[\s.*/gm, '').trim();
  const isRunLength = /^[\s\d$bo.A-X]+!/.test(data) && /[$bo]/.test(data.slice(0, data.indexOf('!')));
  const isGrid = /^[\s.*Oo]+$/.test(data) && /[*Oo]/.test(data) && data.includes('\n');
  return HEADER.test(text) || isRunLength || isGrid;
}

/** Returns a viewer of a holder's text, with LifeViewer's defaults. `kind` is `page` or `popup`. */
function viewerOf(holder, kind, size) {
  const viewer = document.createElement('lifescope-viewer');
  viewer.setAttribute('lifeviewer', kind);
  for (const [name, pixels] of Object.entries(size)) viewer.setAttribute(name, pixels);
  viewer.textContent = textOf(holder) || '!';
  return viewer;
}

/** Puts a viewer in place of a division's canvas, if it has one and a pattern. */
function adoptCanvas(division, mostHeight) {
  const holder = textHolderIn(division);
  const canvas = division.querySelector('canvas');
  if (!holder || !canvas) return;
  const size = {};
  if (canvas.hasAttribute('width')) size.width = Math.max(NARROWEST, canvas.width);
  if (canvas.hasAttribute('height')) size.height = canvas.height;
  const viewer = viewerOf(holder, 'page', size);
  viewer.addEventListener('ready', ({ detail }) => {
    const box = holder.closest(`.${CODE_BOX}`);
    if (detail.hidesSource) (box && !box.contains(viewer) ? box : holder).style.display = 'none';
  });
  if (holder.clientHeight > mostHeight) Object.assign(holder.style, { height: `${mostHeight}px`, overflowY: 'auto' });
  canvas.replaceWith(viewer);
}

/** Gives a code box a "Show in Viewer" link, beside any link of its own, if it holds a pattern. */
function addLink(box) {
  const holder = textHolderIn(box);
  if (!holder || seenBoxes.has(box) || !isPattern(textOf(holder))) return;
  seenBoxes.add(box);
  const link = Object.assign(document.createElement('a'), { href: '#', textContent: 'Show in Viewer' });
  link.addEventListener('click', (event) => {
    event.preventDefault();
    showInPopup(holder);
  });
  const own = box.querySelector('a');
  if (own) own.parentNode.append(' / ', link);
  else holder.parentNode.append(link);
}

/** Adopts whatever markup is in an element, or is the division around it. */
function adoptMarkup(root) {
  const { className, mostHeight } = markupSettings();
  const ownDivision = `div.${CSS.escape(className)}`;
  const near = (selector) => [root.closest(selector), ...root.querySelectorAll(selector)].filter(Boolean);
  near(ownDivision).forEach((division) => adoptCanvas(division, mostHeight));
  near(`div.${CODE_BOX}`).filter((box) => !box.closest(ownDivision)).forEach(addLink);
}

/** Returns the division of LifeViewer's markup that an element is in. */
function divisionAround(element) {
  return element.closest(`div.${CSS.escape(markupSettings().className)}, div.${CODE_BOX}`);
}

/** Makes the window that goes over the page. It can be dragged by its title. */
function makePopup() {
  const host = document.createElement('div');
  const root = attachStyledShadow(host, POPUP_TEMPLATE, POPUP_STYLE);
  const [dialog, title, close] = ['dialog', '#title', 'button'].map((it) => root.querySelector(it));
  close.addEventListener('click', () => dialog.close());
  host.addEventListener('keydown', ({ key }) => key === 'Escape' && dialog.close());
  dialog.addEventListener('close', () => dialog.open || host.replaceChildren());
  host.addEventListener('ready', ({ detail }) => (title.textContent = detail.title ?? 'Lifescope'));
  title.addEventListener('pointerdown', ({ pointerId }) => title.setPointerCapture(pointerId));
  title.addEventListener('pointermove', ({ pointerId, movementX, movementY }) => {
    if (!title.hasPointerCapture(pointerId)) return;
    const { left, top } = dialog.getBoundingClientRect();
    dialog.style.inset = `${Math.max(0, top + movementY)}px auto auto ${left + movementX}px`;
  });
  return { host, dialog, title, close };
}

/** Shows a holder's pattern in that window. */
function showInPopup(holder) {
  popup ??= makePopup();
  if (!popup.host.isConnected) document.body.append(popup.host);
  popup.title.textContent = 'Lifescope';
  popup.dialog.classList.toggle('dark', isOnDark(popup.host));
  const height = Math.min(POPUP_SIZE.height, Math.max(120, innerHeight - 180));
  popup.host.replaceChildren(viewerOf(holder, 'popup', { ...POPUP_SIZE, height }));
  popup.dialog.show();
  popup.close.focus();
}

/** Shows the pattern beside a link in the window over the page. LifeViewer's pages call it by this name. */
function updateViewer(link) {
  showInPopup(textHolderIn(divisionAround(link)));
}

/** Gives the viewer beside a button the text that is now there. LifeViewer's pages call it by this name. */
function updateMe(button) {
  const division = divisionAround(button);
  const viewer = division.querySelector('lifescope-viewer');
  if (viewer) viewer.textContent = textOf(textHolderIn(division)) || '!';
}

/** Adopts the page's markup, and any that is added later. */
async function watchMarkup() {
  Object.assign(globalThis, { updateViewer, updateMe });
  await pageParsed;
  adoptMarkup(document.documentElement);
  const buttons = { viewbutton: updateMe, viewerview: updateMe, viewerpopup: updateViewer };
  for (const [id, update] of Object.entries(buttons)) {
    document.getElementById(id)?.addEventListener('click', ({ currentTarget }) => update(currentTarget));
  }
  const adoptAdded = (records) => {
    const roots = records.flatMap(({ target, addedNodes }) => [...addedNodes].map((it) => (it instanceof Element ? it : target)));
    new Set(roots).forEach((root) => root.isConnected && adoptMarkup(root));
  };
  new MutationObserver(adoptAdded).observe(document.documentElement, { childList: true, subtree: true });
}
