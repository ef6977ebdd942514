//! Hands slow jobs to the page's Web Workers, and is also what runs inside them.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use lifescope_workbench::{RemoteWorker, Runner, Task};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Returns the milliseconds since the page or the worker was started.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// Sends a worker's message to its page.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(bytes: Vec<u8>);

    /// The page's workers.
    pub type Workers;
    /// Starts a job, after the earlier ones of its lane.
    #[wasm_bindgen(method)]
    fn run(this: &Workers, id: u32, lane: u32, message: Vec<u8>);
    /// Wakes the window soon, as when a worker has replied.
    #[wasm_bindgen(method)]
    fn wake(this: &Workers);
}

thread_local! {
    /// The page's workers, once the window has started.
    static WORKERS: RefCell<Option<Workers>> = const { RefCell::new(None) };
    /// The tasks that workers have, by id.
    static TASKS: RefCell<BTreeMap<u32, Task>> = const { RefCell::new(BTreeMap::new()) };
    /// The id of the latest task.
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
    /// In a worker, what does the jobs.
    static WORKER: RemoteWorker = RemoteWorker::default();
}

/// Returns the time since the page or the worker was started.
fn clock() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}

/// Returns a runner that does quick jobs at once, and gives the rest to workers.
pub(super) fn runner(workers: Workers) -> Runner {
    WORKERS.set(Some(workers));
    Runner::Spawned(Arc::new(|task| {
        let Some(message) = task.to_message() else {
            task.run_by(clock);
            return WORKERS.with_borrow(|workers| workers.iter().for_each(Workers::wake));
        };
        let id = LAST_ID.get().wrapping_add(1);
        let lane = task.lane();
        LAST_ID.set(id);
        TASKS.with_borrow_mut(|tasks| tasks.insert(id, task));
        WORKERS.with_borrow(|workers| workers.as_ref().map(|it| it.run(id, lane, message)));
    }))
}

/// Passes on a worker's message about a job, and says whether the job has ended. An empty message
/// ends it.
#[wasm_bindgen]
pub fn deliver(id: u32, message: &[u8]) -> bool {
    TASKS.with_borrow_mut(|tasks| {
        let has_ended = tasks.get(&id).is_none_or(|task| task.deliver(message));
        if has_ended {
            tasks.remove(&id);
        }
        has_ended
    })
}

/// Says whether a job's result is still wanted.
#[wasm_bindgen]
pub fn is_wanted(id: u32) -> bool {
    TASKS.with_borrow(|tasks| tasks.get(&id).is_some_and(Task::is_wanted))
}

/// In a worker, does a job and posts its messages.
#[wasm_bindgen]
pub fn serve(message: &[u8]) {
    WORKER.with(|worker| worker.serve(message, clock, &|reply| post_message(reply.into())));
}
