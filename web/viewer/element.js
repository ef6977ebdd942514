// The <lifescope-viewer> element.

/** The most viewers that are opened before they come into sight. A browser allows only so many instances. */
const MOST_UNSEEN = 60;
/** The most bytes in a pattern that is opened on the page's own thread. */
const LARGEST_LOCAL = 100_000;
/** How long `step` may hold up the page before it leaves the rest to a worker. */
const STEP_MILLISECONDS = 500;
/** How long finding out what a pattern does may hold up the page before it is left to a worker. */
const QUICK_DESCRIBE_MILLISECONDS = 20;
/** A frame is slow if it takes longer than this, or does not finish its step. */
const SLOW_FRAME_MILLISECONDS = 30;
/** After so many slow frames in a row, a pattern moves to a worker. */
const MOST_SLOW_FRAMES = 3;

let openedCount = 0;

/** Reads a count that may be too large for a Number. */
function count(digits) {
  return Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits);
}

class LifescopeViewer extends HTMLElement {
  static observedAttributes = ['pattern', 'src', 'script'];

  #player = null;
  /** The arguments that the player was opened with. */
  #source = null;
  #details = null;
  /** Counts the patterns asked for, so that a slow one cannot replace a later one. */
  #attempt = 0;
  #isStarted = false;
  #isInSight = false;
  #description = null;
  #isFrameWanted = false;
  #isInFrame = false;
  #slowFrames = 0;
  /** What resolves each promise that `step` has returned. */
  #arrivals = [];
  #sight = new IntersectionObserver((entries) => this.#noteSight(entries.at(-1).isIntersecting));
  #size = new ResizeObserver(() => this.#resize());
  #restyle = () => this.#useScheme();
  /** A page's theme switch usually sets a class or another attribute near its root. */
  #themeWatcher = new MutationObserver(this.#restyle);

  /** Builds the shadow tree. */
  constructor() {
    super();
    this.attachShadow({ mode: 'open' }).innerHTML = TEMPLATE;
    this.#part('box').addEventListener('click', ({ target }) => this.#press(target.closest('button')?.id));
    listenForGestures(this.#part('canvas'), (...values) => this.#call(...values), (id) => this.#press(id), () => this.#details?.keys);
  }

  /** Starts watching the element, and opens its pattern. */
  connectedCallback() {
    this.#sight.observe(this);
    this.#size.observe(this.#part('view'));
    darkScheme.addEventListener('change', this.#restyle);
    for (const root of [document.documentElement, document.body]) root && this.#themeWatcher.observe(root, { attributes: true });
    if (!this.#isStarted && openedCount < MOST_UNSEEN) this.#open();
  }

  /** Stops watching it, and ends any worker. */
  disconnectedCallback() {
    this.#sight.disconnect();
    this.#size.disconnect();
    darkScheme.removeEventListener('change', this.#restyle);
    this.#themeWatcher.disconnect();
    this.#isInSight = false;
    if (this.#player instanceof WorkerPlayer) (this.#close(), (this.#isStarted = false));
  }

  /** Opens another pattern. */
  attributeChangedCallback() {
    if (this.#isStarted) this.#open();
  }

  /** Plays. */
  play() {
    this.#call('set_playing', true);
  }

  /** Pauses. */
  pause() {
    this.#call('set_playing', false);
  }

  /** Pauses, and goes forward by some generations, or back. It returns a promise of having got there. */
  step(generations = 1) {
    this.#call('step', Number(generations), this.#player instanceof LocalPlayer ? STEP_MILLISECONDS : 0);
    if (!this.#player?.isBusy) return Promise.resolve();
    return new Promise((done) => (this.#arrivals.push(done), this.#requestFrame()));
  }

  /** The generation shown, or null before `ready`. */
  get generation() {
    return this.#player && count(this.#player.counts[0]);
  }

  /** Its population, or null before `ready`. */
  get population() {
    return this.#player && count(this.#player.counts[1]);
  }

  /** Returns a part of the shadow tree. */
  #part(id) {
    return this.shadowRoot.getElementById(id);
  }

  /** Drops the player. */
  #close() {
    this.#player?.close();
    [this.#player, this.#description, this.#slowFrames, this.#isInFrame] = [null, null, 0, false];
    this.#arrivals.splice(0).forEach((done) => done());
  }

  /** Opens the pattern that the attributes or the text give. */
  async #open() {
    const attempt = ++this.#attempt;
    this.#close();
    this.#isStarted = true;
    openedCount += 1;
    try {
      const module = await compile();
      const { pattern, source } = await readPattern(this);
      // Other viewers, and the page, get a turn first.
      await new Promise((done) => setTimeout(done));
      const inWorker = pattern.length > LARGEST_LOCAL && (await WorkerPlayer.open(module, source));
      const player = inWorker || (await LocalPlayer.open(module, source));
      if (attempt !== this.#attempt) return player.close();
      [this.#player, this.#source, this.#details] = [player, source, player.details];
      this.#setUp();
      this.#link(pattern);
      this.dispatchEvent(new Event('ready', { bubbles: true }));
    } catch (error) {
      if (attempt === this.#attempt) this.#fail(error);
    }
  }

  /** Sets the element up as its script and its attributes ask. */
  #setUp() {
    const { ignored, notices, thumbnail, autostart, title } = this.#details;
    this.#part('box').classList.remove('failed');
    this.#part('why').ariaPressed = 'false';
    const notes = notices.map((notice) => `Note: ${notice}.`);
    if (ignored.length > 0) notes.push(`Ignored in its script: ${ignored.join(', ')}.`);
    this.#part('ignored').hidden = notes.length === 0;
    this.#part('ignored').textContent = notes.join(' ');
    this.#say(title);
    this.#setSize(thumbnail ?? 1);
    this.#useScheme();
    this.#resize();
    if ((autostart || this.hasAttribute('autostart')) && !reducedMotion.matches) this.play();
  }

  /** Takes the script's size, or that divided for a thumbnail. */
  #setSize(divisor) {
    const { size: [width, height], thumbnail } = this.#details;
    if (width || thumbnail) this.style.width = `${(width ?? 480) / divisor}px`;
    if (height || thumbnail) this.#part('view').style.height = `${(height ?? 280) / divisor}px`;
    this.#part('box').classList.toggle('small', divisor > 1);
    this.#part('expand').hidden = divisor === 1;
  }

  /** Points the Open button at the full page, which is beside this script unless `page` says otherwise. */
  async #link(pattern) {
    const page = this.getAttribute('page') ?? (globalThis.lifescopeViewerWasm ? null : new URL('./', import.meta.url));
    const address = page && new URL(page, document.baseURI);
    this.#part('open').hidden = !/^https?:$/.test(address?.protocol) || pattern.length > 1 << 20;
    if (!this.#part('open').hidden) this.#part('open').href = new URL(await linkEnding(pattern), address);
  }

  /** Shows why there is no pattern, in place of one. */
  #fail(error) {
    const text = explain(error);
    this.#close();
    this.#part('box').className = `failed ${isOnDark(this) ? 'dark' : ''}`;
    this.#say(text, true);
    this.dispatchEvent(new CustomEvent('error', { detail: text }));
  }

  /** Sets the line under the buttons. A screen reader says it again whenever it changes. */
  #say(text, isProblem = false) {
    this.#part('line').className = isProblem ? 'problem' : '';
    if (this.#part('line').textContent !== text) this.#part('line').textContent = text;
  }

  /** Calls one of the viewer's methods, if a pattern is open, and asks for a frame. */
  async #call(method, ...values) {
    const player = this.#player;
    try {
      this.#requestFrame();
      return await player?.call(method, ...values);
    } catch (error) {
      if (player === this.#player) this.#fail(error);
    }
  }

  /** Does what a button says. */
  #press(id) {
    if (id === 'play') this.#call('toggle_playing');
    if (id === 'step' || id === 'back') this.#call('take_steps', id === 'step' ? 1 : -1);
    if (id === 'in' || id === 'out') (this.#call('point'), this.#call('zoom', id === 'in' ? 1 : -1));
    if (id === 'fit') this.#call('fit');
    if (id === 'why') {
      this.#part('why').ariaPressed = String(this.#part('why').ariaPressed !== 'true');
      this.#useWhy();
    }
    if (id === 'expand') (this.#setSize(1), this.#part('play').focus());
  }

  /** Turns "Why?" on or off, as its button is. */
  #useWhy() {
    this.#call('set_why', this.#part('why').ariaPressed === 'true');
  }

  /** Follows the page's scheme. */
  #useScheme() {
    const isDark = isOnDark(this);
    this.#part('box').classList.toggle('dark', isDark);
    if (this.#player) this.#call('set_scheme', isDark, this.#details.colors.map(parseColor));
  }

  /** Gives the canvas one pixel for each of the screen's. */
  #resize() {
    const { clientWidth, clientHeight } = this.#part('view');
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.max(1, Math.min(4096, Math.round(side * devicePixelRatio))));
    const canvas = this.#part('canvas');
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    // A thumbnail shows the same cells as the full size does.
    const divisor = this.#part('expand').hidden ? 1 : this.#details.thumbnail;
    this.#call('resize', width, height, devicePixelRatio / divisor);
  }

  /** Draws only while it is in sight. */
  #noteSight(isInSight) {
    this.#isInSight = isInSight;
    if (isInSight && !this.#isStarted) this.#open();
    if (isInSight) this.#useScheme();
  }

  /** Asks for a frame, unless one is coming, or nobody could see it and no script waits for it. */
  #requestFrame() {
    if (this.#isFrameWanted || !(this.#isInSight || this.#arrivals.length > 0)) return;
    this.#isFrameWanted = true;
    requestAnimationFrame(() => {
      this.#isFrameWanted = false;
      if (this.#isInFrame) this.#requestFrame();
      else if (this.#player) this.#showFrame();
    });
  }

  /** Advances and draws. */
  async #showFrame() {
    const attempt = this.#attempt;
    this.#isInFrame = true;
    try {
      if (this.#description === null) this.#describe();
      const start = performance.now();
      const { picture, goesOn } = await this.#player.frame();
      if (attempt !== this.#attempt) return;
      if (picture) this.#show(picture);
      const isSlow = this.#player.isBusy || performance.now() - start > SLOW_FRAME_MILLISECONDS;
      if (picture || isSlow) this.#slowFrames = isSlow ? this.#slowFrames + 1 : 0;
      if (!this.#player.isBusy) this.#arrivals.splice(0).forEach((done) => done());
      if (this.#slowFrames === MOST_SLOW_FRAMES && this.#player instanceof LocalPlayer) await this.#moveToWorker();
      if (goesOn) this.#requestFrame();
    } catch (error) {
      if (attempt === this.#attempt) this.#fail(error);
    }
    if (attempt === this.#attempt) this.#isInFrame = false;
  }

  /** Finds out what the pattern does, for the line under the buttons. */
  async #describe() {
    const source = this.#source;
    this.#description = this.#details.title;
    const line = (await this.#call('describe', QUICK_DESCRIBE_MILLISECONDS)) ?? (await describeInWorker(source));
    if (!line || source !== this.#source) return;
    if (this.#part('line').textContent === this.#description) this.#say(line);
    this.#description = line;
  }

  /** Goes on in a worker, if the page allows one, so that a slow pattern holds up nothing else. */
  async #moveToWorker() {
    const local = this.#player;
    const worker = await WorkerPlayer.open(await compile(), this.#source);
    if (!worker || local !== this.#player) return worker?.close();
    this.#player = worker;
    this.#useScheme();
    this.#resize();
    this.#useWhy();
    this.#call('resume', local.call('position'));
  }

  /** Draws a picture, and brings the buttons and the lines up to date. */
  #show(picture) {
    drawPicture(this.#part('canvas'), picture);
    const play = this.#part('play');
    play.ariaLabel = play.title = picture.isPlaying ? 'Pause' : 'Play';
    play.querySelector('path').setAttribute('d', picture.isPlaying ? PAUSE_PATH : PLAY_PATH);
    this.#part('back').ariaDisabled = String(picture.isAtStart);
    this.#part('counter').textContent = picture.counter;
    this.#say(picture.line ?? this.#description, picture.hasProblem);
  }
}

if (!customElements.get('lifescope-viewer')) customElements.define('lifescope-viewer', LifescopeViewer);
if (document.readyState === 'loading') addEventListener('DOMContentLoaded', adoptLifeViewerMarkup);
else adoptLifeViewerMarkup();
