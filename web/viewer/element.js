// The <lifescope-viewer> element: its attributes, its buttons and its size. A session plays its pattern.

/** The most viewers that keep their pictures while they are out of sight. */
const MOST_UNSEEN_PICTURES = 30;
/** How long a generation is shown before the Open button's link is made for it. */
const LINK_MILLISECONDS = 100;
/** The size of the cells' view, unless something gives another. */
const USUAL_SIZE = [480, 280];

/** The canvases that have pictures and are out of sight, the longest unseen first. */
const unseenCanvases = new Set();

/** Reads a count that may be too large for a Number. */
function count(digits) {
  return Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits);
}

class LifescopeViewer extends HTMLElement {
  static observedAttributes = ['pattern', 'src', 'script'];

  #session = new Session({
    isConnected: () => this.isConnected,
    isInSight: () => this.#isInSight,
    read: (signal) => readPattern(this, this.#prefersText, signal),
    setUp: () => this.#setUp(),
    prepare: () => this.#prepare(),
    ready: () => this.#announce(),
    show: (picture) => this.#show(picture),
    describe: (line) => this.#part('line').textContent === this.#session.details.title && this.#say(line),
    fail: (text) => this.#fail(text),
  });
  /** Whether the text has changed since `pattern` and `src` last did, and so counts instead. */
  #prefersText = false;
  #isInSight = false;
  /** The generation that the Open button's link is for. */
  #linkedGeneration = null;
  #linkTimer;
  /** The element's own width, while a script's takes its place. */
  #ownWidth = null;
  #isThumbnail = false;
  #sight = new IntersectionObserver((entries) => this.#noteSight(entries.at(-1).isIntersecting));
  #size = new ResizeObserver(() => this.#resize());
  #text = new MutationObserver(() => this.#noteText());
  #restyle = () => this.#isInSight && this.#useScheme();
  /** A page's theme switch usually sets a class or another attribute near its root. */
  #themeWatcher = new MutationObserver(this.#restyle);
  #retry = () => this.#session.retry();

  /** Builds the shadow tree. */
  constructor() {
    super();
    attachStyledShadow(this, TEMPLATE, STYLE);
    this.#part('box').addEventListener('click', ({ target }) => this.#press(target.closest('button')?.id));
    this.#part('open').addEventListener('click', (event) => this.#followLink(event));
    for (const type of ['pointerenter', 'focus']) this.#part('open').addEventListener(type, () => this.#updateLink().catch(() => {}));
    const call = (...values) => this.#session.call(...values);
    listenForGestures(this.#part('canvas'), call, (id) => this.#press(id), () => this.#session.details?.keys);
    this.#text.observe(this, { childList: true, characterData: true, subtree: true });
  }

  /** Starts watching the element, and opens its pattern. */
  connectedCallback() {
    // A page may have set a property before this script ran.
    for (const name of LifescopeViewer.observedAttributes.filter((it) => Object.hasOwn(this, it))) {
      const value = this[name];
      delete this[name];
      this[name] = value;
    }
    this.#sight.observe(this);
    this.#size.observe(this.#part('view'));
    darkScheme.addEventListener('change', this.#restyle);
    addEventListener('online', this.#retry);
    for (const root of [document.documentElement, document.body]) root && this.#themeWatcher.observe(root, { attributes: true });
    if (!this.#session.details) this.#setSize();
    this.#session.retry();
    this.#session.open();
  }

  /** Stops watching it, and frees its player unless it is only being moved. */
  disconnectedCallback() {
    this.#sight.disconnect();
    this.#size.disconnect();
    darkScheme.removeEventListener('change', this.#restyle);
    removeEventListener('online', this.#retry);
    this.#themeWatcher.disconnect();
    this.#isInSight = false;
    queueMicrotask(() => {
      if (this.isConnected) return;
      unseenCanvases.delete(this.#part('canvas'));
      this.#part('canvas').width = 0;
      this.#session.stop();
    });
  }

  /** Opens another pattern. */
  attributeChangedCallback(name, before, after) {
    this.#takeTextChanges();
    if (before === after && !this.#prefersText && !this.#session.failure) return;
    if (name !== 'script') this.#prefersText = false;
    this.#startAfresh();
  }

  static {
    for (const name of this.observedAttributes) {
      Object.defineProperty(this.prototype, name, {
        /** Returns the attribute with the same name. */
        get() {
          return this.getAttribute(name);
        },
        /** Sets that attribute, or removes it. */
        set(value) {
          if (value === null || value === undefined) this.removeAttribute(name);
          else this.setAttribute(name, value);
        },
      });
    }
  }

  /** Plays, as soon as it is ready. It returns a promise of that. */
  async play() {
    await this.#order('set_playing', true);
  }

  /** Pauses. */
  async pause() {
    await this.#order('set_playing', false);
  }

  /** Pauses, and goes forward by some generations, or back. It returns a promise of having got there. */
  async step(generations = 1) {
    this.#takeTextChanges();
    await this.#session.step(Number(generations));
  }

  /** The generation shown, or null before `ready`. */
  get generation() {
    this.#takeTextChanges();
    return this.#session.state && count(this.#session.state.generation);
  }

  /** Its population, or null before `ready`. */
  get population() {
    this.#takeTextChanges();
    return this.#session.state && count(this.#session.state.population);
  }

  /** Returns a part of the shadow tree. */
  #part(id) {
    return this.shadowRoot.getElementById(id);
  }

  /** Acts now on any change of the text that has not yet been reported. */
  #takeTextChanges() {
    if (this.#text.takeRecords().length > 0) this.#noteText();
  }

  /** Opens the pattern in the text, which has changed. Text that the page came with does not overrule an attribute. */
  #noteText() {
    this.#prefersText = Boolean(this.#session.source ?? this.#session.failure) && this.textContent.trim() !== '';
    if (this.#prefersText || (this.pattern === null && this.src === null)) this.#startAfresh();
  }

  /** Forgets the pattern, and opens the one that is now given. */
  #startAfresh() {
    this.#session = this.#session.replaced();
    this.#linkedGeneration = null;
    this.#session.open();
  }

  /** Calls a method of the present pattern's player, once there is one. */
  #order(...values) {
    this.#takeTextChanges();
    return this.#session.order(...values);
  }

  /** Sets the element up as a new pattern's script asks. */
  #setUp() {
    const { details, source, state } = this.#session;
    const { ignored, ignoredChanges, notices, thumbnail, title, pointCount, isViewOnly, autostart } = details;
    this.#part('box').classList.remove('failed');
    this.#part('why').ariaPressed = 'false';
    for (const id of ['play', 'back', 'step']) this.#part(id).hidden = isViewOnly;
    this.#part('points').hidden = pointCount === 0;
    this.#part('open').hidden = !fullPageOf(this);
    this.#setNote('warning', ignoredChanges.length > 0 && `These may not be LifeViewer's cells, as this viewer could not obey: ${ignoredChanges.join(', ')}.`);
    const notes = notices.map((notice) => `Note: ${notice}.`);
    if (ignored.length > 0) notes.push(`Ignored in its script: ${ignored.join(', ')}.`);
    this.#setNote('ignored', notes.join(' '));
    this.#say(title);
    this.#isThumbnail = thumbnail !== null && this.getAttribute('lifeviewer') !== 'popup';
    this.#setSize();
    if (source.pattern.length <= LARGEST_SHARED && state.isAsOpened) this.#updateLink().catch(() => {});
    if ((autostart || this.hasAttribute('autostart')) && !reducedMotion.matches) this.#session.call('set_playing', true);
  }

  /** Tells a player what the page and the buttons have set. */
  #prepare() {
    this.#useScheme();
    this.#resize();
    this.#useWhy();
  }

  /** Says that a new pattern is ready. */
  #announce() {
    const { popupTitle, hidesSource } = this.#session.details;
    this.dispatchEvent(new CustomEvent('ready', { bubbles: true, detail: { title: popupTitle, hidesSource } }));
  }

  /** Sets one of the small lines under the counter, or hides it. */
  #setNote(id, text) {
    Object.assign(this.#part(id), { hidden: !text, textContent: text || '' });
  }

  /** Returns how many times smaller than its full size it is. */
  #divisor() {
    return (this.#isThumbnail && this.#session.details?.thumbnail) || 1;
  }

  /** Takes the size that the script or the attributes give, or that divided for a thumbnail. */
  #setSize() {
    const scripted = this.#session.details?.[this.getAttribute('lifeviewer') === 'popup' ? 'popupSize' : 'size'];
    const divisor = this.#divisor();
    const [width, height] = ['width', 'height'].map((name, axis) => {
      const pixels = scripted?.[axis] || Number(this.getAttribute(name)) || (divisor > 1 && USUAL_SIZE[axis]);
      return pixels ? `${pixels / divisor}px` : '';
    });
    if (width) this.#ownWidth ??= this.style.width;
    if (this.#ownWidth !== null) this.style.width = width || this.#ownWidth;
    this.#part('view').style.height = height;
    this.#part('box').classList.toggle('small', divisor > 1);
    this.#part('expand').hidden = divisor === 1;
  }

  /** Shows why there is no pattern, in place of one. */
  #fail(text) {
    this.#part('box').className = `failed ${isOnDark(this) ? 'dark' : ''}`;
    this.#part('retry').hidden = !this.#session.failure.isDownload;
    this.#say(text, true);
    this.dispatchEvent(new CustomEvent('error', { detail: text }));
  }

  /** Sets the line under the buttons. A screen reader says it again whenever it changes. */
  #say(text, isProblem = false) {
    this.#part('line').className = isProblem ? 'problem' : '';
    if (this.#part('line').textContent !== text) this.#part('line').textContent = text;
  }

  /** Does what a button says. */
  #press(id) {
    if (id === 'play') this.#order('toggle_playing');
    if (id === 'step' || id === 'back') this.#order('take_steps', id === 'step' ? 1 : -1);
    if (id === 'in' || id === 'out') (this.#order('point'), this.#order('zoom', id === 'in' ? 1 : -1));
    if (id === 'fit') this.#order('fit');
    if (id === 'next' || id === 'previous') this.#order('visit_next', id === 'next');
    if (id === 'copy') this.#copy();
    if (id === 'retry') this.#session.retry();
    if (id === 'why') {
      this.#part('why').ariaPressed = String(this.#part('why').ariaPressed !== 'true');
      this.#useWhy();
    }
    if (id === 'expand') {
      this.#isThumbnail = false;
      this.#setSize();
      this.#part('play').focus();
    }
  }

  /** Returns the pattern that is shown. With `mayBeAnyKind` that can be a name or bytes, and not only text. */
  async #patternShown(mayBeAnyKind) {
    const { pattern, isName } = this.#session.source;
    if (this.#session.state.isAsOpened && (mayBeAnyKind || (typeof pattern === 'string' && !isName))) return pattern;
    if (!this.#session.player) await this.#order('point');
    return this.#session.player.call('text');
  }

  /** Puts the pattern on the clipboard, and says so. */
  async #copy() {
    try {
      await copyText(await this.#patternShown(false));
      this.#part('copy').textContent = 'Copied';
      setTimeout(() => (this.#part('copy').textContent = 'Copy'), 1500);
    } catch (error) {
      if (this.#session.state) this.#say(error.message, true);
    }
  }

  /** Points the Open button at the generation shown, and returns its address. */
  async #updateLink() {
    const link = this.#part('open');
    const source = this.#session.source;
    const { generation } = this.#session.state;
    if (link.hidden || generation === this.#linkedGeneration) return link.href;
    const address = await linkTo(fullPageOf(this), await this.#patternShown(true));
    if (source === this.#session.source) [link.href, this.#linkedGeneration] = [address, generation];
    return address;
  }

  /** Opens the full page. A link that is out of date is made again first. */
  async #followLink(event) {
    if (this.#session.state?.generation === this.#linkedGeneration) return;
    event.preventDefault();
    try {
      open(await this.#updateLink(), '_blank', 'noopener');
    } catch (error) {
      if (this.#session.state) this.#say(error.message, true);
    }
  }

  /** Turns "Why?" on or off, as its button is. */
  #useWhy() {
    this.#session.call('set_why', this.#part('why').ariaPressed === 'true');
  }

  /** Follows the page's scheme. */
  #useScheme() {
    const isDark = isOnDark(this);
    this.#part('box').classList.toggle('dark', isDark);
    this.#session.call('set_dark', isDark);
  }

  /** Gives the picture one pixel for each of the screen's. */
  #resize() {
    if (!this.#session.player || !this.#isInSight) return;
    const { clientWidth, clientHeight } = this.#part('view');
    const size = [clientWidth, clientHeight].map((side) => Math.max(1, Math.min(4096, Math.round(side * devicePixelRatio))));
    // A thumbnail shows the same cells as the full size does.
    this.#session.call('resize', ...size, devicePixelRatio / this.#divisor());
  }

  /** Draws only while it is in sight. */
  #noteSight(isInSight) {
    const canvas = this.#part('canvas');
    const hasLeft = this.#isInSight && !isInSight;
    this.#isInSight = isInSight;
    if (isInSight) {
      unseenCanvases.delete(canvas);
      this.#prepare();
      return this.#session.open();
    }
    if (hasLeft) unseenCanvases.add(canvas);
    for (const oldest of [...unseenCanvases].slice(0, -MOST_UNSEEN_PICTURES)) {
      unseenCanvases.delete(oldest);
      oldest.width = 0;
    }
    this.#session.restIfUnneeded();
  }

  /** Brings the Open button's link up to date, once the generation has stayed the same for a moment. */
  #updateLinkSoon() {
    clearTimeout(this.#linkTimer);
    const update = () => this.#session.player && this.#session.state.population < LARGEST_SHARED && this.#updateLink().catch(() => {});
    this.#linkTimer = setTimeout(update, LINK_MILLISECONDS);
  }

  /** Draws a picture, and brings the buttons and the lines up to date. */
  #show(picture) {
    drawPicture(this.#part('canvas'), picture);
    const { isPlaying, isBusy } = this.#session.state;
    const play = this.#part('play');
    play.ariaLabel = play.title = isPlaying ? 'Pause' : 'Play';
    play.querySelector('path').setAttribute('d', isPlaying ? PAUSE_PATH : PLAY_PATH);
    this.#part('back').ariaDisabled = String(picture.isAtStart);
    this.#part('counter').textContent = picture.counter;
    const { pointCount, title } = this.#session.details;
    this.#part('point').textContent = picture.point === null ? `${pointCount} place${pointCount === 1 ? '' : 's'}` : `${picture.point + 1} of ${pointCount}`;
    this.#setNote('edge', picture.isPastEdge && "Some cells have gone past the edge of LifeViewer's board, where it would remove them.");
    this.#say(picture.line ?? this.#session.description?.[0] ?? title, picture.hasProblem);
    if (!isPlaying && !isBusy && this.#session.player.isShared) this.#updateLinkSoon();
  }
}

if (!customElements.get('lifescope-viewer')) {
  customElements.define('lifescope-viewer', LifescopeViewer);
  watchMarkup();
}
