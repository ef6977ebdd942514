// One instance of the program, which holds any number of viewers. This is all that a worker runs.

/** How long the first generation may take while a pattern is tried out. */
const TRIAL_STEP_MILLISECONDS = 100;

class Instance {
  #bindings = makeBindings();
  /** Each viewer by its id, with the numbers that its last picture depended on. */
  #entries = new Map();

  /** Makes one from the program's bytes. */
  static async start(program) {
    const instance = new Instance();
    await instance.#bindings({ module_or_path: await WebAssembly.compile(program) });
    return instance;
  }

  /** Opens or closes a viewer, or calls one of its methods. It returns the result and the viewer's state. */
  answer(id, method, values) {
    if (method === 'open') this.#entries.set(id, { viewer: new this.#bindings.Viewer(...values) });
    const entry = this.#entries.get(id);
    if (method === 'close') {
      entry?.viewer.free();
      this.#entries.delete(id);
      return {};
    }
    return { result: this.#call(entry, method, values), state: JSON.parse(entry.viewer.state()) };
  }

  /** Calls a method of an open viewer. */
  #call(entry, method, values) {
    if (method === 'open') return JSON.parse(entry.viewer.details());
    if (method === 'frame') return this.#frame(entry, ...values);
    if (method === 'try_out') return this.#tryOut(entry.viewer);
    entry.drawn = null;
    return entry.viewer[method](...values);
  }

  /** Does what is due at a time. It returns a picture, if one is wanted and there is a new one. */
  #frame(entry, time, milliseconds, wantsPicture) {
    const numbers = entry.viewer.tick(time, milliseconds).join();
    if (!wantsPicture || numbers === entry.drawn) return null;
    entry.drawn = numbers;
    return { ...JSON.parse(entry.viewer.overlay()), pixels: entry.viewer.pixels() };
  }

  /** Does once what every frame does, which also compiles the rule, and goes back. */
  #tryOut(viewer) {
    viewer.step(1);
    viewer.work(TRIAL_STEP_MILLISECONDS);
    viewer.overlay();
    viewer.step(-1);
    viewer.work(0);
  }
}

/** Says whether an error means that an instance has ended, as it does when it has no more memory. */
function isCrash(error) {
  return error instanceof WebAssembly.RuntimeError || error instanceof RangeError || error.isCrash === true;
}

/** Runs inside a worker: answers each message in order. The first one brings the program. */
function serveInstance() {
  let instance;
  onmessage = async ({ data: [id, method, values] }) => {
    try {
      if (method === 'start') instance = await Instance.start(...values);
      const reply = method === 'start' ? {} : instance.answer(id, method, values);
      postMessage(reply, reply.result?.pixels ? [reply.result.pixels.buffer] : []);
    } catch (error) {
      postMessage({ failure: { message: error.message, isCrash: isCrash(error) } });
    }
  };
}
