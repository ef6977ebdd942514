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
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex};

use lifescope_core::{Board, FindProgress, Limits, Pattern, Progress, Threads, World};
use rlifesrc_lib::save::WorldSer;

use crate::answer::{Answer, Verdict};
use crate::lock::locked;
use crate::query::{FindError, Query};
use crate::results::Results;
use strategy::{SolverRule, Strategy};
use task::{SLICE, Task};

/// The slices that each strategy gets before the first is favoured.
const EQUAL_SLICES: u64 = 24;
/// After that, the first strategy gets this many slices for each one that all the others get
/// together.
const FIRST_SHARE: u64 = 5;
/// The slices that are run before other threads join in.
const SLICES_ALONE: usize = 16;

/// What the threads of a search share.
struct Search {
    rule: SolverRule,
    strategies: Vec<Strategy>,
    /// What is still to do, for each strategy.
    queues: Mutex<Vec<Queue>>,
    /// Wakes the threads that have no work, when there is some or the search is over.
    has_news: Condvar,
    results: Results,
    threads: Threads,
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

/// What one thread has done of one strategy.
#[derive(Default)]
struct Share {
    /// The part that it is running.
    task: Option<Task>,
    slices: u64,
}

/// Finds what a query asks for, unless that is a parent.
pub(crate) fn find(query: &Query, limits: &Limits) -> Result<Answer, FindError> {
    let rule = SolverRule::new(&query.rule)?;
    let strategies = strategy::for_query(query);
    let queue = |strategy: &Strategy| {
        let whole = WorldSer { config: strategy.config.clone(), ..WorldSer::default() };
        Queue { waiting: [whole].into(), unfinished: 1 }
    };
    let search = Arc::new(Search {
        rule,
        queues: Mutex::new(strategies.iter().map(queue).collect()),
        strategies,
        has_news: Condvar::new(),
        results: Results::new(query),
        threads: Threads::new(limits.settings),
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
    let is_complete = search.is_complete.load(Relaxed);
    let answer = Answer::new(query, search.results.patterns(), is_complete);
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
    let should_stop = || {
        limits.report(Progress::Finding(search.progress()));
        limits.should_stop()
    };
    let shared = search.clone();
    if !search.threads.run_detached(move || shared.run(&Limits::default()), should_stop) {
        search.run(&Limits::default().stop_when(should_stop));
    }
    search.end();
}

impl Search {
    /// Runs it until it is over, or `limits` stop it. Other threads join in if it is not over soon.
    fn run(&self, limits: &Limits) {
        let is_over = || self.is_over.load(Relaxed);
        let no_shares = || self.strategies.iter().map(|_| Share::default()).collect::<Vec<_>>();
        let limits = limits.part().stop_when(is_over);
        let mut shares = no_shares();
        self.work(&mut shares, SLICES_ALONE, &limits);
        let help =
            |()| self.work(&mut no_shares(), usize::MAX, &Limits::default().stop_when(is_over));
        let lead = || self.work(&mut shares, usize::MAX, &limits);
        self.threads.beside(vec![(); self.threads.available() - 1], help, lead);
    }

    /// Tells every thread that the search is over.
    fn end(&self) {
        // With the lock held, no thread is between its last look and its wait.
        let _queues = locked(&self.queues);
        self.is_over.store(true, Relaxed);
        self.has_news.notify_all();
    }

    /// Returns how far it has come.
    fn progress(&self) -> FindProgress {
        let guesses = self.slices.load(Relaxed) * SLICE;
        let partial = locked(&self.partial).1.clone();
        FindProgress { guesses, found: self.results.count(), partial }
    }

    /// Runs up to `most` slices on this thread, until the search is over or `limits` stop it.
    fn work(&self, shares: &mut [Share], most: usize, limits: &Limits) {
        for _ in (0..most).take_while(|_| !limits.should_stop()) {
            let Some((index, task)) = self.next_task(shares) else { return };
            shares[index].task = self.run_slice(index, task, limits);
            shares[index].slices += 1;
        }
    }

    /// Chooses the strategy whose turn it is, and returns its index with the thread's task for it,
    /// or else a queued one. It waits until there is a task, unless the search is over.
    fn next_task(&self, shares: &mut [Share]) -> Option<(usize, Task)> {
        let others = shares.len() as u64 - 1;
        let time = |&index: &usize| {
            let slices = shares[index].slices;
            let weight = if index == 0 { 1 } else { FIRST_SHARE * others };
            slices.min(EQUAL_SLICES) + weight * slices.saturating_sub(EQUAL_SLICES)
        };
        let choose = |queues: &[Queue]| {
            let has_work =
                |&index: &usize| shares[index].task.is_some() || !queues[index].waiting.is_empty();
            (0..shares.len()).filter(has_work).min_by_key(time)
        };
        let must_wait =
            |queues: &mut Vec<Queue>| !self.is_over.load(Relaxed) && choose(queues).is_none();
        let mut queues = self.has_news.wait_while(locked(&self.queues), must_wait).ok()?;
        let index = choose(&queues)?;
        if let Some(task) = shares[index].task.take() {
            return Some((index, task));
        }
        let saved = queues[index].waiting.pop_front()?;
        drop(queues);
        Some((index, Task::new(&saved, &self.rule, &self.strategies[index])))
    }

    /// Runs a slice of one strategy's task, and returns the task unless it is finished.
    fn run_slice(&self, index: usize, mut task: Task, limits: &Limits) -> Option<Task> {
        let strategy = &self.strategies[index];
        let is_finished = task.run_slice(strategy, &self.results, limits);
        self.slices.fetch_add(1, Relaxed);
        if is_finished {
            let queue = &mut locked(&self.queues)[index];
            queue.unfinished -= 1;
            self.is_complete.fetch_or(queue.unfinished == 0 && strategy.is_complete, Relaxed);
        } else {
            if index == 0
                && let Some((length, cells)) = task.partial(strategy)
            {
                let mut best = locked(&self.partial);
                if length > best.0 {
                    *best = (length, Some(cells));
                }
            }
            if self.threads.count() > 1 && !limits.should_stop() {
                self.share_out(index, &mut task);
            }
        }
        if self.is_complete.load(Relaxed) || self.results.are_enough() {
            self.end();
        }
        (!is_finished).then_some(task)
    }

    /// Splits parts off a strategy's task for other threads, if its queue is short.
    fn share_out(&self, index: usize, task: &mut Task) {
        let waiting = locked(&self.queues)[index].waiting.len();
        let wanted = (2 * self.threads.count()).saturating_sub(waiting);
        let parts = task.split(wanted, &self.rule, &self.strategies[index]);
        if !parts.is_empty() {
            let queue = &mut locked(&self.queues)[index];
            queue.unfinished += parts.len();
            queue.waiting.extend(parts);
            self.has_news.notify_all();
        }
    }
}
