// The two places where an instance of the program runs: on the page's own thread, or in a Web Worker.

/** How long a host with no players is kept for the next one. */
const IDLE_MILLISECONDS = 500;

/** This script's address. A module has no `currentScript`, but a stack trace names it. */
const scriptAddress = document.currentScript?.src || new Error().stack.match(/(?:https?|file):\/\/.*?(?=:\d+:\d+)/)?.[0];
let programBytes;

/** Fetches a file's bytes. A failure is marked as one of a download, with any status. */
async function download(address, name, options) {
  let status;
  try {
    const response = await fetch(address, options);
    status = response.status;
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {
    status = undefined;
  }
  const message = `The file ${name} could not be fetched${status ? `: status ${status}` : ''}.`;
  throw Object.assign(new Error(message), { isDownload: true, status });
}

/** Returns the program's bytes. A page with no server can give their address as `lifescopeViewerWasm`. */
function downloadProgram() {
  const address = globalThis.lifescopeViewerWasm ?? new URL('viewer_bg.wasm', scriptAddress ?? document.baseURI);
  programBytes ??= download(address, 'viewer_bg.wasm').catch((error) => {
    programBytes = undefined;
    throw Object.assign(error, { status: undefined });
  });
  return programBytes;
}

/** An instance, and the count of its players. `ask` gives the instance a message. */
class Host {
  #playerCount = 0;
  #idleTimer;
  hasEnded = false;

  /** Counts one more player. */
  hold() {
    this.#playerCount += 1;
    clearTimeout(this.#idleTimer);
  }

  /** Counts one fewer, and ends soon if that was the last. */
  release() {
    this.#playerCount -= 1;
    if (this.#playerCount === 0) this.#idleTimer = setTimeout(() => this.end(), IDLE_MILLISECONDS);
  }
}

/** Runs on the page's thread, and so answers at once. */
class PageHost extends Host {
  #instance;

  /** Starts one, or returns null if the page's policy forbids WebAssembly. */
  static async start(program) {
    const host = new PageHost();
    host.#instance = await Instance.start(program).catch(() => null);
    return host.#instance && host;
  }

  /** Returns the instance's answer. */
  ask(...message) {
    return this.#instance.answer(...message);
  }

  /** Lets the browser free the instance. */
  end() {
    this.hasEnded = true;
    this.#instance = null;
  }
}

/** Runs in a worker, and so answers with promises. */
class WorkerHost extends Host {
  /** How many workers there are. */
  static count = 0;
  /** The address that workers are started from, or null once none has worked. */
  static #address;
  #worker;
  /** What takes each answer that has not yet come, oldest first. */
  #waiting = [];

  /** Starts one, or returns null if the page allows no worker that can run the program. */
  static async start(program) {
    if (WorkerHost.#address === null) return null;
    if (WorkerHost.#address) return WorkerHost.#startFrom(WorkerHost.#address, program);
    // A worker's script must be on the page's own site, or else in a blob.
    const isOwn = scriptAddress?.startsWith(`${location.origin}/`) && !globalThis.lifescopeViewerWasm;
    const fromOwn = isOwn && (await WorkerHost.#startFrom(scriptAddress, program));
    const blob = fromOwn || URL.createObjectURL(new Blob([`(${lifescopeViewer})();`], { type: 'text/javascript' }));
    const host = fromOwn || (await WorkerHost.#startFrom(blob, program));
    WorkerHost.#address = host && (fromOwn ? scriptAddress : blob);
    return host;
  }

  /** Starts one from a script, or returns null if that fails. */
  static async #startFrom(address, program) {
    const host = new WorkerHost();
    WorkerHost.count += 1;
    try {
      host.#worker = new Worker(address);
      host.#worker.onmessage = ({ data }) => host.#waiting.shift()?.(data);
      host.#worker.onerror = () => host.end();
      await host.ask(0, 'start', [program]);
      return host;
    } catch {
      host.end();
      return null;
    }
  }

  /** Sends a message, and returns the answer that comes back. */
  async ask(...message) {
    this.#worker.postMessage(message);
    const reply = await new Promise((done) => this.#waiting.push(done));
    if (reply.failure) throw Object.assign(new Error(), reply.failure);
    return reply;
  }

  /** Ends the worker, whatever it is doing. */
  end() {
    if (this.hasEnded) return;
    this.hasEnded = true;
    WorkerHost.count -= 1;
    this.#worker?.terminate();
    for (const done of this.#waiting.splice(0)) done({ failure: { message: 'The viewer has stopped.' } });
  }
}
