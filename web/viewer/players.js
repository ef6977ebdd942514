// The two places where a pattern is played: on the page's own thread, or in a Web Worker if it is slow.
//
// Each has its own instance of one compiled module, so that a pattern which runs out of memory ends only
// its own. Both have `call`, `frame`, `close`, `details`, `counts` and `isBusy`.

/** How long finding out what a pattern does may take in a worker. */
const DESCRIBE_MILLISECONDS = 3000;

let compiled;
let lastDescription = Promise.resolve();

/** Returns the compiled program. A page with no server can give its address as `lifescopeViewerWasm`. */
function compile() {
  const address = () => globalThis.lifescopeViewerWasm ?? new URL('viewer_bg.wasm', import.meta.url);
  return (compiled ??= fetch(address()).then(async (response) => {
    if (!response.ok) throw new Error(`viewer_bg.wasm could not be fetched: status ${response.status}.`);
    return WebAssembly.compile(await response.arrayBuffer());
  }));
}

/** Says in words what went wrong. */
function explain(error) {
  const isCrash = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
  return isCrash ? 'This pattern needs more memory than a page allows.' : error.message;
}

/** Plays on the thread that made it. */
class LocalPlayer {
  /** The viewer's change count at the last picture, or null if another is due. */
  #drawn = null;

  /** Opens a source, which is the list of the arguments of a `Viewer`. */
  static async open(module, source) {
    const bindings = makeBindings();
    await bindings({ module_or_path: module });
    return Object.assign(new LocalPlayer(), { viewer: new bindings.Viewer(...source) });
  }

  /** The pattern's title, and what its script asks for. */
  get details() {
    return JSON.parse(this.viewer.details());
  }

  /** The generation and the population, in decimal. */
  get counts() {
    return [this.viewer.generation(), this.viewer.population()];
  }

  /** Whether it has still to reach a generation that was asked for. */
  get isBusy() {
    return this.viewer.is_busy();
  }

  /** Calls one of the viewer's methods. */
  call(method, ...values) {
    this.#drawn = null;
    return this.viewer[method](...values);
  }

  /** Does what is due. It returns whether more is to come, and a picture if there is a new one. */
  frame() {
    const change = this.viewer.tick();
    const picture = change === this.#drawn ? null : { ...JSON.parse(this.viewer.overlay()), pixels: this.viewer.pixels() };
    this.#drawn = change;
    return { picture, goesOn: this.viewer.is_playing() || this.isBusy };
  }

  /** Ends it. The browser frees the instance by itself. */
  close() {}
}

/** Runs inside a worker: passes each message to a local player, and answers it. */
function servePlayer() {
  let player;
  onmessage = async ({ data: [method, ...values] }) => {
    try {
      if (method === 'open') player = await LocalPlayer.open(...values);
      const result = method === 'open' ? player.details : player[method](...values);
      postMessage({ result, counts: player.counts, isBusy: player.isBusy });
    } catch (error) {
      postMessage({ problem: explain(error) });
    }
  };
  onmessageerror = () => postMessage({ isUnavailable: true });
}

/** Plays in a worker of its own, so `call` and `frame` return promises. */
class WorkerPlayer {
  static #script;
  #worker;
  /** What takes each answer that has not yet come, oldest first. */
  #waiting = [];

  /** Opens a source. It returns null if the page allows no workers. */
  static async open(module, source) {
    const code = `${makeBindings}\n${explain}\n${LocalPlayer}\n(${servePlayer})();`;
    const player = new WorkerPlayer();
    try {
      WorkerPlayer.#script ??= URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
      player.#worker = new Worker(WorkerPlayer.#script);
    } catch {
      return null;
    }
    player.#worker.onmessage = ({ data }) => player.#waiting.shift()(data);
    player.#worker.onerror = () => player.#waiting.shift()?.({ isUnavailable: true });
    try {
      player.details = await player.#ask('open', module, source);
    } finally {
      if (!player.details) player.close();
    }
    return player.details ? player : null;
  }

  /** Sends a message, and returns the result that comes back. */
  async #ask(...message) {
    this.isBusy = true;
    this.#worker.postMessage(message);
    const { result, problem, counts, isBusy } = await new Promise((done) => this.#waiting.push(done));
    if (problem) throw new Error(problem);
    Object.assign(this, { counts, isBusy: isBusy || this.#waiting.length > 0 });
    return result;
  }

  /** Calls one of the viewer's methods. */
  call(...values) {
    return this.#ask('call', ...values);
  }

  /** Does the same as a local player's `frame`. */
  frame() {
    return this.#ask('frame');
  }

  /** Ends the worker. */
  close() {
    this.#worker.terminate();
  }
}

/** Says what a source's pattern does, if a worker can find out. One pattern is worked on at a time. */
function describeInWorker(source) {
  const describe = async () => {
    const player = await WorkerPlayer.open(await compile(), source);
    return player?.call('describe', DESCRIBE_MILLISECONDS).finally(() => player.close());
  };
  return (lastDescription = lastDescription.then(describe).catch(() => undefined));
}
