// One pattern's time in an element: opening it, its frames, and the calls that wait for it.
//
// Its player comes and goes: that is closed when the element is removed, and replaced when the pattern
// turns out to be slow. The session keeps the last state, and the next player goes on from that.

/** How long a step may hold up the page before it leaves the rest to a worker. */
const STEP_MILLISECONDS = 200;
/** How long a frame may go on stepping in a shared instance, and in a worker of its own. */
const FRAME_MILLISECONDS = { shared: 12, own: 80 };
/** A frame is slow if it holds up the page for longer than this, or does not finish its step. */
const SLOW_FRAME_MILLISECONDS = 40;
/** After so many slow frames in a row, a pattern moves to a worker of its own. */
const MOST_SLOW_FRAMES = 3;
/** With more workers than this, a viewer that is out of sight gives up its own. */
const MOST_WORKERS = 8;
/** The waits before each new try of a download. */
const RETRY_MILLISECONDS = [1000, 2000, 5000, 15_000];

class Session {
  /** The pattern as text or bytes, and the arguments that open it. */
  source = null;
  /** What the pattern's script asks for, once it has opened. */
  details = null;
  /** The last state that a player reported. */
  state = null;
  /** What the pattern does and any spaceship's track, or null, once a player has been asked. */
  description;
  /** Why it could not open or go on. */
  failure = null;
  player = null;
  #view;
  /** Ends the player, or the attempt to open one. */
  #life = null;
  #isSlow = false;
  /** The generation that a new player has to reach before it is shown. */
  #generationToReach = null;
  #retries = 0;
  #retryTimer;
  /** The calls that wait for a player. */
  #orders = [];
  /** What resolves each promise that `step` has returned. */
  #arrivals = [];
  #isFrameWanted = false;
  #isInFrame = false;
  #slowFrames = 0;

  /**
   * Starts one for a view, which has `isConnected`, `isInSight` and `read`, and hears of `setUp`,
   * `prepare`, `ready`, `show`, `describe` and `fail`.
   */
  constructor(view) {
    this.#view = view;
  }

  /** Ends it, and returns one for the view's next pattern. Calls that still wait for a first opening go to that. */
  replaced() {
    const next = new Session(this.#view);
    if (!this.details) next.#orders = this.#orders.splice(0);
    this.stop();
    return next;
  }

  /** Frees its player, and settles the promises of calls that will now not be done. */
  stop() {
    clearTimeout(this.#retryTimer);
    this.#close();
    this.#orders.splice(0).forEach(({ done }) => done(false));
    this.#arrivals.splice(0).forEach((done) => done());
  }

  /** Ends the player, or the attempt to open one. */
  #close() {
    this.#life?.abort();
    this.#life = this.player = this.#generationToReach = null;
    this.#slowFrames = 0;
    this.#isInFrame = false;
  }

  /** Opens the pattern again, if a download failed. */
  retry() {
    if (!this.failure?.isDownload) return;
    clearTimeout(this.#retryTimer);
    this.failure = null;
    this.open();
  }

  /** Says whether somebody sees it, or a script waits for it. */
  #isNeeded() {
    return this.#view.isInSight() || this.#orders.length + this.#arrivals.length > 0;
  }

  /** Opens a player, unless there is one, or nothing needs another. */
  async open() {
    if (this.#life || this.failure || !this.#view.isConnected() || (this.details && !this.#isNeeded())) return;
    const { signal } = (this.#life = new AbortController());
    try {
      const source = this.source ?? (await this.#view.read(signal));
      signal.throwIfAborted();
      this.source = source;
      const player = await openPlayer(source.values, signal, this.#isSlow, () => this.#isNeeded());
      signal.throwIfAborted();
      this.#start(player);
    } catch (error) {
      if (!signal.aborted) this.#recover(error);
    }
  }

  /** Brings a new player up to date, and gives it the calls that have waited. */
  #start(player) {
    const before = this.state;
    this.player = player;
    this.details = player.details;
    this.state ??= player.state;
    this.#generationToReach = before && BigInt(before.generation);
    if (!before) this.#view.setUp();
    this.#view.prepare();
    if (this.description?.[1]) this.call('follow_ship', ...this.description[1]);
    if (before) this.call('resume', before.position);
    for (const { values, done } of this.#orders.splice(0)) this.call(...values).then(done);
    if (!before) this.#view.ready();
    this.restIfUnneeded();
  }

  /** Goes on with another player after an error that may not be this pattern's own, and otherwise fails. */
  #recover(error) {
    const wasShared = this.player?.isShared;
    this.#close();
    if (!wasShared || (!error.isLost && (!isCrash(error) || this.#isSlow))) return this.#fail(error);
    this.#isSlow ||= !error.isLost;
    this.open();
  }

  /** Gives up. A download is tried again a few times, unless the site has refused it. */
  #fail(error) {
    const mayPass = error.isDownload && !(error.status >= 400 && error.status < 500);
    const wait = mayPass && RETRY_MILLISECONDS[this.#retries++];
    this.failure = error;
    this.state = this.details = null;
    if (wait) this.#retryTimer = setTimeout(() => this.retry(), wait);
    else this.stop();
    this.#view.fail(isCrash(error) ? 'This pattern needs more memory than a page allows.' : error.message);
  }

  /** Calls a method now, or once there is a player. It returns a promise of the session that did, or false. */
  async order(...values) {
    this.retry();
    if (this.player) return this.call(...values);
    if (this.failure) return false;
    return new Promise((done) => {
      this.#orders.push({ values, done });
      this.open();
    });
  }

  /** Calls a method if there is a player, asks for a frame, and returns the same. */
  async call(...values) {
    const { player } = this;
    if (!player) return false;
    try {
      const answer = player.call(...values);
      if (player.place === 'page') this.#noteState();
      this.#requestFrame();
      await answer;
      if (player === this.player) this.#noteState();
      return this;
    } catch (error) {
      if (player !== this.player) return false;
      this.#recover(error);
      return error.isLost && this.order(...values);
    }
  }

  /** Goes forward by some generations, or back, and returns a promise of having got there. */
  async step(generations) {
    const sent = this.order('step', generations);
    if (this.player?.place === 'page') {
      this.call('work', STEP_MILLISECONDS);
      if (this.player?.state.isBusy) this.#moveToWorker();
    }
    const session = await sent;
    if (session) await session.#arrival();
  }

  /** Returns a promise that every step that was asked for has been made. */
  async #arrival() {
    if (this.#hasArrived() || !this.#view.isConnected()) return;
    await new Promise((done) => {
      this.#arrivals.push(done);
      this.open();
      this.#requestFrame();
    });
  }

  /** Keeps the player's state, unless the player has yet to catch up with an earlier one. */
  #noteState() {
    const { state, unanswered } = this.player;
    const isBehind = () => unanswered > 0 || (state.isBusy && BigInt(state.generation) < this.#generationToReach);
    if (this.#generationToReach !== null && isBehind()) return;
    this.#generationToReach = null;
    this.state = state;
    if (this.#hasArrived()) this.#arrivals.splice(0).forEach((done) => done());
  }

  /** Says whether every step that was asked for has been made. */
  #hasArrived() {
    return !this.state?.isBusy && !this.player?.unanswered && this.#generationToReach === null;
  }

  /** Frees what it can, if nobody sees it and no script waits for it. */
  async restIfUnneeded() {
    const { player } = this;
    if (!player || this.#isNeeded()) return;
    if (player.isShared) return void this.call('rest');
    // This call is answered after any that came before it.
    await this.call('point');
    if (player === this.player && !this.#isNeeded() && player.unanswered === 0 && WorkerHost.count > MOST_WORKERS) this.#close();
  }

  /** Asks for a frame, unless one is coming or none is needed. */
  #requestFrame() {
    if (this.#isFrameWanted || !this.#isNeeded()) return;
    this.#isFrameWanted = true;
    const begin = (time = performance.now()) => {
      this.#isFrameWanted = false;
      if (this.#isInFrame) this.#requestFrame();
      else if (this.player) this.#showFrame(time);
    };
    // A hidden tab has no frames of its own.
    if (document.hidden && this.#arrivals.length > 0) setTimeout(begin);
    else requestAnimationFrame(begin);
  }

  /** Advances and draws. */
  async #showFrame(time) {
    const { player } = this;
    const isInSight = this.#view.isInSight();
    this.#isInFrame = true;
    try {
      if (this.description === undefined && isInSight) this.#describe();
      const start = performance.now();
      const answer = player.call('frame', time, FRAME_MILLISECONDS[player.isShared ? 'shared' : 'own'], isInSight);
      const isLong = performance.now() - start > SLOW_FRAME_MILLISECONDS;
      const picture = await answer;
      if (player !== this.player) return;
      this.#isInFrame = false;
      this.#noteState();
      if (picture && this.#generationToReach === null) this.#view.show(picture);
      const { isPlaying, isBusy } = player.state;
      if (picture || isBusy) this.#slowFrames = isBusy || isLong ? this.#slowFrames + 1 : 0;
      if (this.#slowFrames >= MOST_SLOW_FRAMES) this.#moveToWorker();
      if (isPlaying || isBusy) this.#requestFrame();
    } catch (error) {
      if (player === this.player) this.#recover(error);
    }
  }

  /** Finds out what the pattern does, and follows it if it is a spaceship. */
  async #describe() {
    const { signal } = this.#life;
    this.description = null;
    if (!this.details.isDescribable) return;
    const forget = () => (this.description = undefined);
    signal.addEventListener('abort', forget);
    const description = await describe(this.source.values, signal, this.#view.isInSight);
    if (signal.aborted) return;
    signal.removeEventListener('abort', forget);
    this.description = description;
    if (description?.[1]) this.call('follow_ship', ...description[1]);
    if (description) this.#view.describe(description[0]);
  }

  /** Goes on in a worker of its own, if the page allows one, so that it holds up nothing else. */
  #moveToWorker() {
    if (this.#isSlow || !this.player.isShared || this.player.unanswered > 0) return;
    this.#isSlow = true;
    this.#close();
    this.open();
  }
}
