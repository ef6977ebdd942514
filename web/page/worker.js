// A Web Worker. Its first message is the compiled program, and each later one is a job.

import { initSync, serve } from './lifescope.js';

onmessage = ({ data }) => {
  try {
    if (data instanceof WebAssembly.Module) initSync({ module: data });
    else serve(data);
  } catch {
    // The program cannot go on, as after a lack of memory. An empty message says so.
    postMessage(new Uint8Array());
  }
};
