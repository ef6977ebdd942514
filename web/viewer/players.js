// Opens a pattern where it can do the page no harm.
//
// Every pattern is tried out in a worker first. A slow one keeps that worker. Quick ones share one
// instance on the page's thread, since a browser allows only so many instances. If the page's policy
// forbids WebAssembly they share a worker, and if it forbids workers they all go on the page's thread.

/** The most bytes in a pattern that shares an instance. */
const LARGEST_SHARED = 100_000;
/** The longest trial of a pattern that shares one. */
const QUICK_TRIAL_MILLISECONDS = 80;
/** How long a trial holds up the next pattern's. */
const TURN_MILLISECONDS = 1000;
/** How long working out a script's pastes may take in a worker, and on the page's thread. */
const PASTE_MILLISECONDS = { worker: 60_000, page: 250 };
/** The same for finding out what a pattern does. */
const DESCRIBE_MILLISECONDS = { worker: 3000, page: 20 };

/** The promise of the host that quick patterns share. */
let sharedHost;
/** The workers that wait for the next trial and the next description. */
const spareHosts = {};
let playerCount = 0;

/** One viewer in a host. */
class Player {
  #id = ++playerCount;
  #host;
  #isClosed = false;
  /** How many calls have yet to be answered. */
  unanswered = 0;
  /** The viewer's state after the last one that was. */
  state = null;

  /** Takes a place in a host, until it is closed or `signal` aborts. */
  constructor(host, signal, isShared = false) {
    this.#host = host;
    this.isShared = isShared;
    this.place = host instanceof PageHost ? 'page' : 'worker';
    host.hold();
    this.signal = signal;
    signal.addEventListener('abort', this);
    if (signal.aborted) this.close();
  }

  /** Closes it, as its signal has aborted. */
  handleEvent() {
    this.close();
  }

  /** Opens a source, which is the first arguments of a `Viewer`. It is closed if that fails. */
  async open(source) {
    try {
      this.details = await this.call('open', ...source, PASTE_MILLISECONDS[this.place]);
      return this;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Calls a method. On the page's thread, `state` is up to date by the time that this returns. */
  async call(method, ...values) {
    if (this.#isClosed || this.#host.hasEnded) throw Object.assign(new Error('The viewer has stopped.'), { isLost: true });
    this.unanswered += 1;
    try {
      const answer = this.#host.ask(this.#id, method, values);
      const { result, state } = this.place === 'page' ? answer : await answer;
      this.state = state;
      return result;
    } catch (error) {
      error.isLost = this.#host.hasEnded;
      if (isCrash(error)) this.#host.end();
      throw error;
    } finally {
      this.unanswered -= 1;
    }
  }

  /** Frees its viewer, and leaves its host running for a while. It returns that host. */
  leave() {
    if (!this.#isClosed) {
      this.call('close').catch(() => {});
      this.#isClosed = true;
      this.signal.removeEventListener('abort', this);
      this.#host.release();
    }
    return this.#host;
  }

  /** Frees its viewer, and ends a worker that is its own. */
  close() {
    const isOwn = !this.#isClosed && !this.isShared;
    this.leave();
    if (isOwn) this.#host.end();
  }
}

/** Runs jobs one at a time, the urgent ones first. */
class Turns {
  #waiting = [];
  #isTaken = false;

  /** Runs a job in its turn, which ends with the job or after some milliseconds. */
  async take(job, isUrgent, milliseconds) {
    if (this.#isTaken) await new Promise((start) => this.#waiting.push({ start, isUrgent }));
    this.#isTaken = true;
    const result = job();
    Promise.race([result.catch(() => {}), new Promise((done) => setTimeout(done, milliseconds))]).then(() => {
      const [next] = this.#waiting.splice(Math.max(0, this.#waiting.findIndex((it) => it.isUrgent())), 1);
      this.#isTaken = next !== undefined;
      next?.start();
    });
    return result;
  }
}

const trials = new Turns();
const descriptions = new Turns();

/** Returns a player with no viewer yet in a worker of its own, or null if there can be no worker. */
async function playerInWorker(use, signal) {
  const program = await downloadProgram();
  signal.throwIfAborted();
  const spare = spareHosts[use];
  delete spareHosts[use];
  const host = spare?.hasEnded === false ? spare : await WorkerHost.start(program);
  return host && new Player(host, signal);
}

/** Frees a player's viewer, and keeps its worker for the next such use. */
function keepSpare(use, player) {
  spareHosts[use] = player.leave();
}

/** Opens a source in the instance that quick patterns share. */
async function openShared(source, signal) {
  const program = await downloadProgram();
  const start = async () => (await PageHost.start(program)) ?? WorkerHost.start(program);
  const promised = (sharedHost ??= start());
  const host = await promised;
  if (host?.hasEnded === false) return new Player(host, signal, true).open(source);
  if (sharedHost === promised) sharedHost = undefined;
  if (host) return openShared(source, signal);
  throw new Error("This page cannot run WebAssembly. If it has a content security policy, add 'wasm-unsafe-eval' to its script-src.");
}

/** Opens a source in a worker's player, and returns the milliseconds that a first frame took. */
async function tryOut(player, source) {
  const start = performance.now();
  await player.open(source);
  await player.call('try_out');
  return performance.now() - start;
}

/**
 * Returns a player of a source, which lasts until `signal` aborts. With `isSlow` it gets a worker of its
 * own if it can. `isUrgent` says whether it should go before others that are waiting.
 */
function openPlayer(source, signal, isSlow, isUrgent) {
  const open = async () => {
    const player = await playerInWorker('trial', signal);
    if (!player) return openShared(source, signal);
    if (isSlow || source[0].length > LARGEST_SHARED) return player.open(source);
    let milliseconds = await tryOut(player, source);
    // The first use of any part of the program is slower than the rest.
    if (milliseconds > QUICK_TRIAL_MILLISECONDS && milliseconds < TURN_MILLISECONDS) {
      await player.call('close');
      milliseconds = await tryOut(player, source);
    }
    if (milliseconds > QUICK_TRIAL_MILLISECONDS) return player;
    keepSpare('trial', player);
    return openShared(source, signal);
  };
  return trials.take(open, isUrgent, TURN_MILLISECONDS);
}

/** Returns a line about what a source's pattern does and any spaceship's track, or null if there is none. */
function describe(source, signal, isUrgent) {
  const find = async () => {
    const worker = await playerInWorker('description', signal);
    const player = await (worker?.open(source) ?? openShared(source, signal));
    const found = await player.call('describe', DESCRIBE_MILLISECONDS[player.place]);
    if (worker) keepSpare('description', player);
    else player.close();
    return JSON.parse(found);
  };
  return descriptions.take(find, isUrgent, DESCRIBE_MILLISECONDS.worker).catch(() => null);
}
