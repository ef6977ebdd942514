//! The requests that await a reply.
//!
//! Jobs finish in any order, so the queue has three rules.
//! - A request cancels earlier ones of its kind from the same tab, unless they write files.
//! - A request does not start before the earlier ones that it must wait for have ended.
//! - [`Queue::cancel`] is the one way to cancel. It tells the job to stop, and drops its reply.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;

use lifescope_core::{Progress, Settings};

use super::job::Role;
use super::list::{AnyJob, JobKind, Output};
use super::request::{Header, Reply, Request, TabId};
use super::runner::{Runner, Task};
use super::worker::Worker;
use crate::names::format_count;
use crate::problem::Problem;

/// How often to check on jobs that run on other threads, for their progress or a crash.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// A request whose final reply has not been taken.
pub(crate) struct Pending {
    pub(crate) header: Header,
    /// What the status line says of it, if the user is waiting for it.
    label: Option<String>,
    /// How far it has come, once it has said.
    progress: Option<Progress>,
    /// The task, until it is started.
    task: Option<Task>,
    is_cancelled: Arc<AtomicBool>,
    replies: Receiver<Reply>,
    /// The latest reply that has come and has not been taken.
    reply: Option<Reply>,
    /// Where to report a failure, if an action has returned it as a job to wait for.
    waiter: Option<Sender<Problem>>,
}

impl Pending {
    /// Says whether its reply is still wanted.
    fn is_wanted(&self) -> bool {
        !self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Returns its label with its progress, if the user is waiting for it.
    fn describe(&self) -> Option<String> {
        let label = self.label.as_ref()?;
        let (count, unit) = match self.progress {
            Some(Progress::Followed(count)) => (count, " generations"),
            Some(Progress::ThreeGliders(percent)) => {
                (percent.into(), "% of the collisions of three gliders")
            }
            Some(Progress::FourGliders(count)) => (count, " collisions of four gliders"),
            _ => return Some(label.clone()),
        };
        Some(format!("{label}: {}{unit}", format_count(&count.into())))
    }

    /// Says whether its final reply has come.
    fn has_ended(&self) -> bool {
        self.reply.as_ref().is_some_and(Reply::is_final)
    }

    /// Receives its replies so far, or with `blocks` all of them, and keeps the latest.
    fn receive(&mut self, blocks: bool) {
        while !self.has_ended() {
            let received = match blocks {
                true => self.replies.recv().map_err(TryRecvError::from),
                false => self.replies.try_recv(),
            };
            self.reply = Some(match received {
                Ok(Reply { result: Ok(Output::Progress(progress)), .. })
                    if !matches!(
                        progress,
                        Progress::Generation(_) | Progress::Finding(_) | Progress::FindingShip(..)
                    ) =>
                {
                    self.progress = Some(progress);
                    continue;
                }
                Ok(reply) => reply,
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => {
                    let message = "A fault in Lifescope ended that job. Your cells are unchanged.";
                    Reply { header: self.header, result: Err(Problem::new(message)) }
                }
            });
        }
    }
}

impl Drop for Pending {
    /// Stops the job, if it is still running when the workbench is dropped.
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

/// The pending requests of every tab, oldest first.
pub(crate) struct Queue {
    runner: Runner,
    worker: Arc<Worker>,
    pending: Vec<Pending>,
    /// Who waits for the action or the reply in hand, and so for the requests that it leads to.
    pub(crate) waiter: Option<Sender<Problem>>,
}

impl Queue {
    /// Makes an empty queue.
    pub(crate) fn new(runner: Runner) -> Self {
        Self { runner, worker: Arc::default(), pending: Vec::new(), waiter: None }
    }

    /// Makes an empty queue that does nothing but step.
    pub(crate) fn for_stepping_only(runner: Runner) -> Self {
        Self {
            runner,
            worker: Worker::for_stepping_only().into(),
            pending: Vec::new(),
            waiter: None,
        }
    }

    /// Returns the queue as one tab uses it, at its present revision.
    pub(crate) fn for_tab(&mut self, tab: TabId, revision: u64) -> TabQueue<'_> {
        TabQueue { queue: self, tab, revision }
    }

    /// Cancels the requests that `matches` accepts.
    ///
    /// One that has started stays in the queue until it has stopped, so that others wait for it.
    pub(crate) fn cancel(&mut self, matches: impl Fn(&Pending) -> bool) {
        for pending in self.pending.iter_mut().filter(|pending| matches(pending)) {
            pending.is_cancelled.store(true, Ordering::Relaxed);
            if let Some(waiter) = pending.waiter.take() {
                _ = waiter.send(Problem::new("That was stopped before it had ended."));
            }
        }
        self.pending.retain(|pending| pending.is_wanted() || pending.task.is_none());
    }

    /// Returns the header and the label of the latest job that the user of a tab is waiting for.
    pub(crate) fn awaited(&self, tab: TabId) -> Option<(Header, String)> {
        let own = self.wanted().filter(|pending| [tab, TabId::NONE].contains(&pending.header.tab));
        own.filter_map(|pending| Some((pending.header, pending.describe()?))).last()
    }

    /// Returns how soon [`Self::poll`] should be called, if any reply is awaited.
    pub(crate) fn next_poll(&self) -> Option<Duration> {
        let wait = if self.runner.is_blocking() { Duration::ZERO } else { POLL_INTERVAL };
        self.wanted().next().map(|_| wait)
    }

    /// Receives the replies that have come, and starts the requests that were waiting for them.
    pub(crate) fn poll(&mut self) {
        self.pending.iter_mut().for_each(|pending| pending.receive(false));
        self.pending.retain(|pending| pending.is_wanted() || !pending.has_ended());
        self.start_ready();
    }

    /// Takes a reply that [`Self::poll`] received, for the oldest request that has one.
    pub(crate) fn take_reply(&mut self) -> Option<Reply> {
        let has_reply = |pending: &Pending| pending.is_wanted() && pending.reply.is_some();
        let index = self.pending.iter().position(has_reply)?;
        let reply = self.pending[index].reply.take()?;
        if reply.is_final() {
            self.waiter = self.pending.remove(index).waiter.take();
        }
        Some(reply)
    }

    /// Tells whoever waits for the reply in hand that its job has failed.
    pub(crate) fn report_failure(&self, text: &str) {
        if let Some(waiter) = &self.waiter {
            _ = waiter.send(Problem::new(text));
        }
    }

    /// Blocks until every save and autosave has ended, and says whether any has a reply to take.
    pub(crate) fn finish_saving(&mut self) -> bool {
        for index in 0..self.pending.len() {
            if self.pending[index].header.kind.role().stores_work() {
                self.start_ready();
                self.pending[index].receive(true);
            }
        }
        self.wanted().any(|pending| pending.header.kind.role().stores_work())
    }

    /// Lists the requests that have not been cancelled.
    fn wanted(&self) -> impl Iterator<Item = &Pending> {
        self.pending.iter().filter(|pending| pending.is_wanted())
    }

    /// Adds a request, and starts it unless it must wait.
    fn send(&mut self, request: Request) {
        let header = request.header;
        if !header.kind.role().writes_file() {
            self.cancel(|other| (other.header.tab, other.header.kind) == (header.tab, header.kind));
        }
        let label = request.job.label();
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let is_awaited = label.is_some() || header.kind == JobKind::Advance;
        let waiter = self.waiter.clone().filter(|_| is_awaited);
        let (sender, replies) = mpsc::channel();
        let worker = Arc::clone(&self.worker);
        let task = Some(Task {
            request,
            worker,
            is_cancelled: Arc::clone(&is_cancelled),
            replies: sender,
        });
        self.pending.push(Pending {
            header,
            label,
            progress: None,
            task,
            is_cancelled,
            replies,
            reply: None,
            waiter,
        });
        self.start_ready();
    }

    /// Starts each request that has no earlier one to wait for.
    fn start_ready(&mut self) {
        for index in 0..self.pending.len() {
            let (earlier, rest) = self.pending.split_at_mut(index);
            let role = rest[0].header.kind.role();
            let blocks =
                |other: &Pending| role.waits_for(other.header.kind.role()) && !other.has_ended();
            if let Some(task) = rest[0].task.take_if(|_| !earlier.iter().any(blocks)) {
                self.runner.start(task);
            }
        }
    }
}

/// The queue as one tab uses it. Its requests carry the tab and the revision.
pub(crate) struct TabQueue<'a> {
    queue: &'a mut Queue,
    tab: TabId,
    revision: u64,
}

impl TabQueue<'_> {
    /// Requests a job that runs no engine.
    pub(crate) fn send(&mut self, job: impl Into<AnyJob>) {
        self.send_with(job, Settings::default());
    }

    /// Requests a job, with the memory and the threads that it may use.
    pub(crate) fn send_with(&mut self, job: impl Into<AnyJob>, settings: Settings) {
        let job = job.into();
        let header = Header { tab: self.tab, revision: self.revision, kind: job.kind() };
        self.queue.send(Request { header, job, settings });
    }

    /// Cancels the tab's requests of one kind.
    pub(crate) fn cancel(&mut self, kind: JobKind) {
        self.queue.cancel(|Pending { header, .. }| (header.tab, header.kind) == (self.tab, kind));
    }

    /// Cancels the tab's requests whose results an edit has made wrong.
    pub(crate) fn cancel_outdated(&mut self) {
        self.queue.cancel(|Pending { header, .. }| {
            let is_outdated = header.tab == self.tab && header.revision != self.revision;
            is_outdated && header.kind.role() == Role::AboutRevision
        });
    }

    /// Says whether the tab awaits the reply to a request of some kind.
    pub(crate) fn is_pending(&self, kind: JobKind) -> bool {
        self.queue
            .wanted()
            .any(|Pending { header, .. }| (header.tab, header.kind) == (self.tab, kind))
    }

    /// Says whether jobs run on the drawing thread.
    pub(crate) fn is_blocking(&self) -> bool {
        self.queue.runner.is_blocking()
    }
}
