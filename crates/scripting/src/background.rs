//! Runs a script on a thread of its own, so that a window stays live.
//!
//! The two threads share one [`Mailbox`]. Only the latest frame and status are kept, so a script
//! never waits for the window to draw.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Instant;

use lifescope_workbench::{Camera, Square, Workbench};

use crate::ending::{Ending, ScriptError};
use crate::host::{Frame, Host, Question};
use crate::state::Setup;
use crate::stop::Stop;

/// The most keys and clicks that wait for a script.
const MOST_EVENTS: usize = 1000;

/// Something that a script waits for the window to answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// A question for the user.
    Ask(Question),
    /// The text on the clipboard.
    Clipboard,
}

/// What the script and the window leave for each other.
#[derive(Default)]
struct Mailbox {
    frame: Option<Frame>,
    /// The latest layers, drawn or not.
    draft: Option<Frame>,
    is_draft_new: bool,
    status: String,
    title: Option<String>,
    copied: Option<String>,
    request: Option<Request>,
    is_listening: bool,
    /// The layers as the script left them, and how it ended.
    outcome: Option<(Frame, Ending)>,
    answer: Option<Option<String>>,
    events: VecDeque<String>,
    pointed_square: Option<Square>,
    moved_camera: Option<Camera>,
}

/// The mailbox, and the signal that it holds an answer.
#[derive(Default)]
struct Shared {
    mailbox: Mutex<Mailbox>,
    answered: Condvar,
}

impl Shared {
    /// Locks the mailbox.
    fn lock(&self) -> MutexGuard<'_, Mailbox> {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A script that is running on another thread. Dropping it stops the script.
pub struct BackgroundRun {
    shared: Arc<Shared>,
    stop: Stop,
    thread: JoinHandle<()>,
    /// The frame that was last taken.
    frame: Frame,
    /// When a draft was last taken, or else when it started.
    drafted: Instant,
}

impl BackgroundRun {
    /// Starts a script on the layers of a frame. It calls `wake` whenever it has news.
    pub fn start(
        script: &Path,
        frame: Frame,
        setup: Setup,
        wake: impl Fn() + Send + 'static,
    ) -> std::io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let stop = setup.stop.clone();
        let mut host = WindowHost {
            shared: shared.clone(),
            stop: stop.clone(),
            wake: Box::new(wake),
            clipboard: None,
        };
        let script = script.to_owned();
        let start = frame.clone();
        let thread = std::thread::Builder::new().spawn(move || {
            let outcome = crate::run::run(&script, start, &setup, &mut host);
            host.post(|mailbox| mailbox.outcome = Some(outcome));
        })?;
        Ok(Self { shared, stop, thread, frame, drafted: Instant::now() })
    }

    /// Returns the frame that was last taken.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Takes the frame that the script last drew, and says whether there was a new one.
    pub fn take_frame(&mut self) -> bool {
        let mut mailbox = self.shared.lock();
        let Some(frame) = mailbox.frame.take() else { return false };
        self.frame = frame;
        if let Some(camera) = &mailbox.moved_camera {
            self.frame.tabs[self.frame.shown].camera.clone_from(camera);
        }
        true
    }

    /// Takes the script's latest layers, if there are new ones and it is time to autosave them.
    pub fn take_draft(&mut self) -> Option<Frame> {
        let mut mailbox = self.shared.lock();
        if !mailbox.is_draft_new || self.drafted.elapsed() < Workbench::AUTOSAVE_INTERVAL {
            return None;
        }
        mailbox.is_draft_new = false;
        self.drafted = Instant::now();
        mailbox.draft.clone()
    }

    /// Tells the script that the user has moved the view, or resized it.
    pub fn move_camera(&mut self, camera: &Camera) {
        let shown = &mut self.frame.tabs[self.frame.shown].camera;
        if shown != camera {
            shown.clone_from(camera);
            self.shared.lock().moved_camera = Some(camera.clone());
        }
    }

    /// Returns the script's line of status.
    pub fn status(&self) -> String {
        self.shared.lock().status.clone()
    }

    /// Returns the title that the script has given the window.
    pub fn title(&self) -> Option<String> {
        self.shared.lock().title.clone()
    }

    /// Takes the text that the script has put on the clipboard.
    pub fn take_copied(&self) -> Option<String> {
        self.shared.lock().copied.take()
    }

    /// Takes what the script is waiting for. It waits until [`Self::answer`] is called.
    pub fn take_request(&self) -> Option<Request> {
        self.shared.lock().request.take()
    }

    /// Answers the request that was last taken, or with `None` cancels it.
    pub fn answer(&self, answer: Option<String>) {
        self.shared.lock().answer = Some(answer);
        self.shared.answered.notify_all();
    }

    /// Says whether the script wants the user's keys and clicks.
    pub fn is_listening(&self) -> bool {
        self.shared.lock().is_listening
    }

    /// Passes on a key or a click, in Golly's words.
    pub fn send_event(&self, event: String) {
        let events = &mut self.shared.lock().events;
        if events.len() < MOST_EVENTS {
            events.push_back(event);
        }
    }

    /// Tells the script which square is under the mouse.
    pub fn point_at(&self, square: Option<Square>) {
        self.shared.lock().pointed_square = square;
    }

    /// Asks the script to stop. It is made to, if it does not.
    pub fn stop(&self) {
        self.stop.request();
        // Under the lock, the script is either waiting already or has yet to look at the stop.
        let _mailbox = self.shared.lock();
        self.shared.answered.notify_all();
    }

    /// Says whether the script has been asked to stop.
    pub fn is_stopping(&self) -> bool {
        self.stop.is_requested()
    }

    /// Returns how the script ended, once it has. The frame is then the last that it left.
    pub fn take_ending(&mut self) -> Option<Ending> {
        let is_gone = self.thread.is_finished();
        let outcome = self.shared.lock().outcome.take();
        if let Some((frame, ending)) = outcome {
            self.frame = frame;
            return Some(ending);
        }
        let ending = match is_gone {
            true => Ending::Failed(ScriptError::new("the script's thread broke down")),
            false => self.stop.has_failed().then_some(Ending::Stopped)?,
        };
        if let Some(draft) = self.shared.lock().draft.take() {
            self.frame = draft;
        }
        Some(ending)
    }
}

impl Drop for BackgroundRun {
    /// Stops the script.
    fn drop(&mut self) {
        self.stop();
    }
}

/// The window, as the script's thread sees it.
struct WindowHost {
    shared: Arc<Shared>,
    stop: Stop,
    wake: Box<dyn Fn() + Send>,
    /// The clipboard's text, until the user has had a chance to copy something else.
    clipboard: Option<String>,
}

impl WindowHost {
    /// Leaves something for the window, and wakes it.
    fn post(&self, change: impl FnOnce(&mut Mailbox)) {
        change(&mut self.shared.lock());
        (self.wake)();
    }

    /// Makes a request, and waits until it is answered or the script is stopped.
    fn request(&self, request: Request) -> Option<String> {
        self.post(|mailbox| {
            mailbox.answer = None;
            mailbox.request = Some(request);
        });
        let is_waiting = |it: &mut Mailbox| it.answer.is_none() && !self.stop.is_requested();
        self.shared.answered.wait_while(self.shared.lock(), is_waiting).ok()?.answer.take()?
    }
}

impl Host for WindowHost {
    /// Leaves the status for the window.
    fn show(&mut self, message: &str) {
        self.post(|mailbox| mailbox.status = message.into());
    }

    /// Has the window ask.
    fn ask(&mut self, question: Question) -> Result<Option<String>, String> {
        self.clipboard = None;
        Ok(self.request(Request::Ask(question)))
    }

    /// Takes the oldest key or click.
    fn next_event(&mut self) -> Option<String> {
        let event = self.shared.lock().events.pop_front()?;
        self.clipboard = None;
        Some(event)
    }

    /// Returns the square that the window last reported.
    fn pointed_square(&mut self) -> Option<Square> {
        self.shared.lock().pointed_square.clone()
    }

    /// Asks the window for the clipboard's text, unless that is known.
    fn clipboard(&mut self) -> String {
        let known = self.clipboard.take();
        let text = known.or_else(|| self.request(Request::Clipboard)).unwrap_or_default();
        self.clipboard.insert(text).clone()
    }

    /// Leaves the text for the window to copy.
    fn set_clipboard(&mut self, text: String) {
        self.clipboard = Some(text.clone());
        self.post(|mailbox| mailbox.copied = Some(text));
    }

    /// Says that it has.
    fn has_window(&self) -> bool {
        true
    }

    /// Leaves the frame for the window.
    fn draw(&mut self, frame: Frame) {
        self.keep_draft(frame.clone());
        self.post(|mailbox| mailbox.frame = Some(frame));
    }

    /// Leaves the draft for the window, which looks for one without being woken.
    fn keep_draft(&mut self, frame: Frame) {
        let mut mailbox = self.shared.lock();
        mailbox.draft = Some(frame);
        mailbox.is_draft_new = true;
    }

    /// Takes the camera that the window last reported.
    fn take_moved_camera(&mut self) -> Option<Camera> {
        self.shared.lock().moved_camera.take()
    }

    /// Tells the window where keys and clicks go, and drops any that are waiting.
    fn listen(&mut self, is_listening: bool) {
        self.post(|mailbox| {
            mailbox.is_listening = is_listening;
            mailbox.events.clear();
        });
    }

    /// Leaves the title for the window.
    fn set_title(&mut self, title: &str) {
        self.post(|mailbox| mailbox.title = Some(title.into()));
    }
}
