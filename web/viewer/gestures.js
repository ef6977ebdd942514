// Pans and zooms a viewer by mouse, touch and keyboard. One finger and a plain wheel still scroll the page.

/** The ratio between two fingers' distances that makes one step of zoom. */
const PINCH_PER_STEP = 1.35;
/** The part of the view that an arrow key moves by. */
const KEY_SHARE = 0.1;
/** The button that does each command. */
const BUTTONS = { GoOrPause: 'play', Step: 'step', StepBack: 'back', ZoomIn: 'in', ZoomOut: 'out', Fit: 'fit', Why: 'why' };
/** The direction in which each of the other commands moves the cells. */
const MOVES = { PanLeft: [1, 0], PanRight: [-1, 0], PanUp: [0, 1], PanDown: [0, -1] };

/**
 * Listens to a canvas. `call` is given a viewer's method and its arguments, and `press` a button's id.
 * `keys` returns the command of each key, once a pattern has opened.
 */
function listenForGestures(canvas, call, press, keys) {
  const pixel = ({ clientX, clientY }) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top].map((at) => Math.round((at * canvas.width) / width));
  };
  let last = null;
  const dragTo = ([x, y]) => {
    if (last) call('pan', x - last[0], y - last[1]);
    last = [x, y];
  };

  canvas.addEventListener('pointerdown', (event) => {
    call('point', ...pixel(event));
    if (event.pointerType === 'touch' || event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    last = pixel(event);
  });
  canvas.addEventListener('pointermove', (event) => {
    if (canvas.hasPointerCapture(event.pointerId) && event.pointerType !== 'touch') dragTo(pixel(event));
    call('point', ...pixel(event));
  });
  canvas.addEventListener('pointerleave', (event) => event.pointerType === 'touch' || call('point'));

  let wheel = 0;
  const zoomByWheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    wheel -= Math.max(-1, Math.min(1, event.deltaY / 30));
    call('zoom', Math.trunc(wheel));
    wheel %= 1;
  };
  canvas.addEventListener('wheel', zoomByWheel, { passive: false });

  let spread = 0;
  const pinch = (event) => {
    if (event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const [[ax, ay], [bx, by]] = [...event.touches].map(pixel);
    const [middle, distance] = [[(ax + bx) >> 1, (ay + by) >> 1], Math.hypot(ax - bx, ay - by) + 1];
    if (event.type === 'touchstart') [last, spread] = [null, distance];
    dragTo(middle);
    const steps = Math.trunc(Math.log(distance / spread) / Math.log(PINCH_PER_STEP));
    spread *= PINCH_PER_STEP ** steps;
    call('point', ...middle);
    call('zoom', steps);
  };
  for (const type of ['touchstart', 'touchmove']) canvas.addEventListener(type, pinch, { passive: false });

  canvas.addEventListener('keydown', (event) => {
    const key = event.key.length === 1 ? event.key.toUpperCase().replace(' ', 'Space') : event.key.replace('Arrow', '');
    const command = keys()?.[key];
    if (event.ctrlKey || event.metaKey || event.altKey || !command) return;
    event.preventDefault();
    if (command in BUTTONS) press(BUTTONS[command]);
    else call('pan', ...MOVES[command].map((sign) => sign * canvas.height * KEY_SHARE));
  });
}
