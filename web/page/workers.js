// Runs the window's slow jobs in Web Workers: one for each lane, started when it is first needed.
//
// Workers share no memory with the page, so a job is cancelled by ending its worker.

import { deliver, is_wanted } from './lifescope.js';

const STEPPING = 0;
const CHECK_MILLISECONDS = 30;
/** How long a cancelled step may go on. Its worker holds the engine's caches, which are worth keeping. */
const GRACE_MILLISECONDS = 200;
/** How long a worker other than the stepping one is kept with nothing to do. */
const IDLE_MILLISECONDS = 10_000;

/** The jobs of one kind, and the worker that does them in order. */
class Lane {
  waiting = [];
  worker = null;
  /** The id of the job in hand, or null. */
  current = null;
  /** When the job in hand was last seen to be wanted, or else when the last one ended. */
  since = 0;

  /** Makes a lane with no worker yet. */
  constructor(isStepping, module, wake) {
    Object.assign(this, { isStepping, module, wake });
  }

  /** Starts the next job that is still wanted, if none is in hand. */
  startNext() {
    while (this.current === null && this.waiting.length > 0) {
      const { id, message } = this.waiting.shift();
      if (is_wanted(id)) {
        [this.current, this.since] = [id, performance.now()];
        (this.worker ??= this.newWorker()).postMessage(message, [message.buffer]);
      } else {
        deliver(id, new Uint8Array());
      }
    }
  }

  /** Starts a worker, and gives it the compiled program. */
  newWorker() {
    const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => (data.length > 0 ? this.receive(data) : this.end());
    worker.onerror = () => this.end();
    worker.postMessage(this.module);
    return worker;
  }

  /** Passes on a message about the job in hand. */
  receive(message) {
    if (deliver(this.current, message)) [this.current, this.since] = [null, performance.now()];
    this.wake();
    this.startNext();
  }

  /** Ends the worker, and with it any job in hand. */
  end() {
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = null;
    if (this.current !== null) this.receive(new Uint8Array());
  }

  /** Ends the worker if its job is no longer wanted, or it has long had none. */
  check() {
    if (this.current !== null && is_wanted(this.current)) this.since = performance.now();
    const patience = this.current === null ? (this.isStepping ? Infinity : IDLE_MILLISECONDS) : this.isStepping * GRACE_MILLISECONDS;
    if (this.worker && performance.now() - this.since > patience + CHECK_MILLISECONDS / 2) this.end();
  }
}

/** Returns what the window starts its jobs with. `wake` is called when a reply has come. */
export function makeWorkers(module, wake) {
  const lanes = new Map();
  let timer = null;
  const check = () => {
    lanes.forEach((lane) => lane.check());
    const isBusy = [...lanes.values()].some((lane) => lane.current !== null || (lane.worker && !lane.isStepping));
    timer = isBusy ? setTimeout(check, CHECK_MILLISECONDS) : null;
  };
  return {
    /** Wakes the window, once the call that it is in has ended. */
    wake: () => queueMicrotask(wake),

    /** Queues a job. The window is in the middle of a call, so the job starts just after that. */
    run(id, number, message) {
      if (!lanes.has(number)) lanes.set(number, new Lane(number === STEPPING, module, wake));
      lanes.get(number).waiting.push({ id, message });
      queueMicrotask(() => lanes.get(number).startNext());
      timer ??= setTimeout(check, CHECK_MILLISECONDS);
    },
  };
}
