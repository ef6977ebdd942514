//! Finds periodic patterns with rlifesrc's backtracking search.
//!
//! Its time depends greatly on the order of the cells, so several strategies take turns on each
//! thread, in short slices. Threads also share out each strategy's search between them.
//!
//! | Module | Job |
//! |---|---|
//! | `strategy` | Lists the ways to search for a query |
//! | `task` | Runs one part of one strategy's search, and splits it |
//! | `still_life` | Keeps a search for still lifes to single objects |

mod still_life;
mod strategy;
mod task;

use std::collections::VecDeque;
use std::sync::atomic::{
    AtomicBool, AtomicU64,
    Ordering::{Relaxed, SeqCst},
};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{panic, thread};

use lifescope_core::{Board, FindProgress, Limits, Pattern, Progress, World};
use rlifesrc_lib::save::WorldSer;

use crate::answer::{Answer, Verdict};
use crate::query::{FindError, Query};
use crate::results::{Results, locked};
use strategy::{SolverRule, Strategy};
use task::{SLICE, Task};

/// The slices that each strategy gets before the first is favoured.
const EQUAL_SLICES: u64 = 24;
/// After that, the first strategy gets this many slices for each one that all the others get
/// together.
const FIRST_SHARE: u64 = 5;
/// The slices that are run before other threads are started.
const SLICES_ALONE: u64 = 16;
/// The slices from one report of progress to the next.
const SLICES_PER_REPORT: u64 = 8;
/// How often the calling thread looks at the limits.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// What the threads of a search share.
struct Search {
    rule: SolverRule,
    strategies: Vec<(Strategy, Mutex<Queue>)>,
    results: Results,
    threads: usize,
    slices: AtomicU64,
    /// The best partial result, and its length.
    partial: Mutex<(i32, Option<Pattern>)>,
    /// Whether a strategy that misses nothing has run to its end.
    is_complete: AtomicBool,
    is_over: AtomicBool,
}

/// The parts of one strategy's search that are still to do.
struct Queue {
    waiting: VecDeque<WorldSer>,
    /// How many are waiting or running.
    unfinished: usize,
}

/// Finds what a query asks for, unless that is a parent.
pub(crate) fn find(query: &Query, limits: &Limits) -> Result<Answer, FindError> {
    let queued = |strategy: Strategy| {
        let whole = WorldSer { config: strategy.config.clone(), ..WorldSer::default() };
        (strategy, Mutex::new(Queue { waiting: [whole].into(), unfinished: 1 }))
    };
    let search = Arc::new(Search {
        rule: SolverRule::new(&query.rule)?,
        strategies: strategy::for_query(query).into_iter().map(queued).collect(),
        results: Results::new(query),
        threads: limits.settings.thread_count(),
        slices: AtomicU64::new(0),
        partial: Mutex::default(),
        is_complete: AtomicBool::new(false),
        is_over: AtomicBool::new(false),
    });
    run_and_wait(&search, limits);
    let partial = search
        .progress()
        .partial
        .and_then(|cells| World::new(cells, query.rule.clone(), Board::INFINITE).ok());
    let is_complete = search.is_complete.load(SeqCst);
    let answer = Answer::new(query, search.results.take_patterns(), is_complete);
    Ok(Answer {
        partial: partial
            .filter(|_| answer.verdict == Verdict::Stopped && answer.patterns.is_empty()),
        ..answer
    })
}

/// Runs a search on other threads until it is over, or `limits` stop it. The solver cannot be stopped
/// while it sets up, which takes seconds at a long period, so the threads are left to end by
/// themselves. If the system starts no thread, this one does the work.
fn run_and_wait(search: &Arc<Search>, limits: &Limits) {
    let shared = search.clone();
    let (is_running, has_ended) = mpsc::channel::<()>();
    let run = move || {
        shared.run(&Limits::default());
        drop(is_running);
    };
    let Ok(leader) = thread::Builder::new().spawn(run) else { return search.run(limits) };
    while has_ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        limits.report(Progress::Finding(search.progress()));
        if limits.should_stop() {
            return search.is_over.store(true, Relaxed);
        }
    }
    leader.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
}

impl Search {
    /// Runs it until it is over, or `limits` stop it. Other threads join in if it is not over soon.
    fn run(&self, limits: &Limits) {
        let is_over = || self.is_over.load(Relaxed);
        let help = || self.work(&Limits::default().stop_when(is_over), &mut |_| {});
        thread::scope(|scope| {
            self.work(&limits.part().stop_when(is_over), &mut |turn| {
                if turn == SLICES_ALONE {
                    // If the system refuses a thread, the others do its share.
                    (1..self.threads)
                        .for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, help)));
                }
                if turn % SLICES_PER_REPORT == 0 {
                    limits.report(Progress::Finding(self.progress()));
                }
            });
            self.is_over.store(true, Relaxed);
        });
    }

    /// Returns how far it has come.
    fn progress(&self) -> FindProgress {
        let guesses = self.slices.load(Relaxed) * SLICE;
        let partial = locked(&self.partial).1.clone();
        FindProgress { guesses, found: self.results.count(), partial }
    }

    /// Runs slices until `limits` stop it, and calls `after_turn` with a count after each.
    fn work(&self, limits: &Limits, after_turn: &mut dyn FnMut(u64)) {
        let count = self.strategies.len();
        let (mut tasks, mut turns): (Vec<Option<Task>>, _) =
            ((0..count).map(|_| None).collect(), vec![0; count]);
        for turn in (1..).take_while(|_| !limits.should_stop()) {
            let weight =
                |index: usize| if index == 0 { 1 } else { FIRST_SHARE * (count as u64 - 1) };
            let time = |&index: &usize| {
                turns[index] + u64::saturating_sub(turns[index], EQUAL_SLICES) * (weight(index) - 1)
            };
            let has_work = |&index: &usize| {
                tasks[index].is_some() || !locked(&self.strategies[index].1).waiting.is_empty()
            };
            match (0..count).filter(has_work).min_by_key(time) {
                Some(index) => {
                    self.run_slice(index, &mut tasks[index], limits);
                    turns[index] += 1;
                }
                None => thread::sleep(Duration::from_micros(300)),
            }
            after_turn(turn);
        }
    }

    /// Runs a slice of one strategy, in the thread's task for it or else in a waiting one.
    fn run_slice(&self, index: usize, held: &mut Option<Task>, limits: &Limits) {
        let (strategy, queue) = &self.strategies[index];
        let take = || locked(queue).waiting.pop_front();
        let Some(mut task) =
            held.take().or_else(|| Some(Task::new(&take()?, &self.rule, strategy)))
        else {
            return;
        };
        let is_finished = task.run_slice(strategy, &self.results, limits);
        self.slices.fetch_add(1, Relaxed);
        if is_finished {
            let mut queue = locked(queue);
            queue.unfinished -= 1;
            self.is_complete.fetch_or(queue.unfinished == 0 && strategy.is_complete, SeqCst);
        } else {
            if index == 0
                && let Some((length, cells)) = task.partial(strategy)
            {
                let mut best = locked(&self.partial);
                if length > best.0 {
                    *best = (length, Some(cells));
                }
            }
            if self.threads > 1 && !limits.should_stop() {
                let wanted = (2 * self.threads).saturating_sub(locked(queue).waiting.len());
                let parts = task.split(wanted, &self.rule, strategy);
                let mut queue = locked(queue);
                queue.unfinished += parts.len();
                queue.waiting.extend(parts);
            }
            *held = Some(task);
        }
        self.is_over.fetch_or(self.is_complete.load(Relaxed) || self.results.are_enough(), Relaxed);
    }
}
