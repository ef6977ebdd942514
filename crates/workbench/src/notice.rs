//! What the workbench has to say: a hint, and now and then a notice with an offer.

use std::fmt::Display;

use lifescope_core::{Board, World};

use crate::keep::Work;
use crate::{Tool, Unsaved, Workbench};

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// It informs.
    Plain,
    /// Something asked for was not done.
    Problem,
}

/// What accepting a notice does.
#[derive(Clone, Debug)]
pub(crate) enum Offer {
    /// Goes back to this generation, and on from it on the infinite plane.
    RunOn(World),
    /// Moves to the infinite plane.
    Plane,
    /// Opens a world on the infinite plane, with its reader's notices.
    Open(World, Vec<String>),
    /// Brings back unsaved work.
    Restore(Unsaved),
    /// Brings back unsaved work that has been read.
    Resume(Box<Work>),
}

/// A message that stays until it is dismissed or the cells change.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Notice {
    /// The message, perhaps with a second line of help.
    pub text: String,
    /// How much it matters.
    pub tone: Tone,
    pub(crate) offer: Option<Offer>,
}

impl Notice {
    /// Returns the label for accepting what it offers, if it offers anything.
    pub fn offer(&self) -> Option<&'static str> {
        self.offer.as_ref().map(|offer| match offer {
            Offer::RunOn(_) | Offer::Plane => "Use the infinite plane",
            Offer::Open(..) => "Open on the infinite plane",
            Offer::Restore(_) | Offer::Resume(_) => "Restore",
        })
    }
}

impl Workbench {
    /// Returns the notice being shown.
    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    /// Returns one line on what can be done now, or on why a click did nothing.
    pub fn hint(&self) -> (String, Tone) {
        let locked = "Cells can't be changed while it runs. Press Enter to pause, or R to reset.";
        let text = match self.tool {
            _ if self.is_running() && self.was_refused => return (locked.into(), Tone::Problem),
            _ if let Some(why) = self.look.why.then(|| self.explanation()).flatten() => {
                return (why, Tone::Plain);
            }
            _ if let Some(outcome) = self.outcome().filter(|_| self.is_running()) => {
                return (outcome + " Enter pauses, and R resets.", Tone::Plain);
            }
            _ if self.is_running() => "Running. Press Enter to pause and edit, or R to reset.",
            _ if self.stamp.is_some() => {
                "Click to place it. < > turn it, X Y flip it, Esc drops it."
            }
            Tool::Draw if self.look.why && self.camera.cell_size() < self.numbered_size => {
                "Zoom in to read the neighbour counts, or point at a cell to see why."
            }
            Tool::Draw if self.look.why => {
                "Numbers count neighbours. Rings are born next, and discs die. Point at a cell to see why."
            }
            Tool::Draw if let Some(outcome) = self.outcome() => return (outcome, Tone::Plain),
            Tool::Draw if self.camera.shrink() > 0 => {
                "Press G to go, or zoom in to draw. R resets."
            }
            Tool::Draw => "Click cells to bring them to life, then press G to go. R resets.",
            _ if self.document.selection.is_some() => {
                "Drag the selection to move it. < > turn it, X Y flip it, Delete clears it."
            }
            Tool::Pick => "Click an object to select the whole of it.",
            Tool::Select => "Drag to select a rectangle.",
            Tool::Pan => "Drag to move the view, and scroll to zoom.",
        };
        (text.into(), Tone::Plain)
    }

    /// Says that something was not done, and why.
    pub fn complain(&mut self, problem: impl Display) {
        // Advice on command-line options is of no use here.
        let plain = |line: &str| match line.strip_prefix("help: ") {
            Some(help) => {
                help.split(" (--").next().filter(|help| !help.contains("--")).map(capitalised)
            }
            None => Some(capitalised(line)),
        };
        let text = problem.to_string().lines().filter_map(plain).collect::<Vec<_>>().join("\n");
        self.notice = Some(Notice { text, tone: Tone::Problem, offer: None });
    }

    /// Shows a message.
    pub fn inform(&mut self, text: &str) {
        self.tell(capitalised(text), None);
    }

    /// Shows a message, perhaps with an offer.
    pub(crate) fn tell(&mut self, text: impl Into<String>, offer: Option<Offer>) {
        self.notice = Some(Notice { text: text.into(), tone: Tone::Plain, offer });
    }

    /// Takes up what the notice offers.
    pub(crate) fn accept(&mut self) {
        match self.notice.take().and_then(|notice| notice.offer) {
            Some(Offer::RunOn(world)) => self.run_on(&world),
            Some(Offer::Plane) => self.commit(self.world().with_board(Board::INFINITE)),
            Some(Offer::Open(world, notices)) => {
                self.load_saved(world);
                self.pass_on(notices);
            }
            Some(Offer::Restore(unsaved)) => self.restore_unsaved(unsaved),
            Some(Offer::Resume(work)) => self.resume(*work),
            None => {}
        }
    }

    /// Closes the notice.
    pub(crate) fn dismiss(&mut self) {
        if let Some(Offer::Restore(unsaved)) = self.notice.take().and_then(|notice| notice.offer) {
            unsaved.mark_seen();
        }
    }

    /// Goes on from an earlier generation, with the edges taken away.
    fn run_on(&mut self, world: &World) {
        let was_running = self.is_running();
        self.commit(world.with_board(Board::INFINITE));
        if was_running {
            self.go();
        }
    }
}

/// Starts a line with a capital, unless its first word is the name of a file or the like.
fn capitalised(line: &str) -> String {
    let is_word = line.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
    match line.split_at_checked(1).filter(|_| is_word) {
        Some((first, rest)) => first.to_uppercase() + rest,
        None => line.into(),
    }
}
