//! A message to the user, and the buttons that it offers.

use lifescope_core::{Board, Notes, Rule, World};

use crate::area::Cutout;
use crate::names::{capitalised, rule_name};
use crate::problem::Problem;
use crate::storage::autosave::listing::LeftWindow;
use crate::storage::autosave::work::Work;
use crate::storage::source::Source;

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It informs.
    Info,
    /// Something that was asked for was not done.
    Error,
}

/// Something that the user can accept from a notice.
#[derive(Clone, Debug)]
pub(crate) enum Offer {
    /// Move to the infinite plane, going back to this earlier world if there is one.
    InfinitePlane(Option<Box<World>>),
    /// Change to this rule and any board, dropping the cells whose states the rule lacks.
    RuleWithoutExtraStates(Rule, Option<Board>),
    /// Give the edited pattern these notes, which the original had.
    Notes(Notes),
    /// Paste these cells, which are those of a pattern whose states the present rule has.
    PasteWithoutExtraStates(Cutout),
    /// Change to this rule, and paste these cells.
    PasteWithRule(Cutout, Rule),
    /// Bring back the tabs of an earlier window.
    Restore(LeftWindow),
    /// Take back the last change.
    Undo,
    /// Go back to this timeline, whose later edits a run has replaced.
    EarlierTimeline(Box<Work>),
    /// Bring back the tab that was closed.
    Reopen,
    /// Look for a parent of the cells.
    Parent,
    /// Open a synthesis in a new tab.
    OpenGliders(Source),
    /// Paste a synthesis.
    PlaceGliders(Source),
}

impl Offer {
    /// Returns the label of its button.
    fn label(&self) -> String {
        match self {
            Self::InfinitePlane(_) => "Use the infinite plane".into(),
            Self::RuleWithoutExtraStates(..) | Self::PasteWithoutExtraStates(_) => {
                "Drop those cells".into()
            }
            Self::PasteWithRule(_, rule) => match rule_name(rule) {
                name if name.len() <= 16 => format!("Use {name}"),
                _ => "Use that rule".into(),
            },
            Self::Notes(_) => "Keep them".into(),
            Self::Restore(_) => "Restore".into(),
            Self::EarlierTimeline(_) => "Go back to that edit".into(),
            Self::Parent => "Find what came before".into(),
            Self::OpenGliders(_) => "Open in a new tab".into(),
            Self::PlaceGliders(_) => "Place them".into(),
            Self::Undo => "Undo".into(),
            Self::Reopen => "Reopen".into(),
        }
    }
}

/// Where a notice is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    OverCells,
    /// On the bottom line, where it can be ignored.
    Aside,
    /// Nowhere, as the hint says the same.
    Hint,
}

/// A message that stays until it is dismissed or the cells are edited.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Notice {
    /// The message, which may have several lines.
    pub text: String,
    /// How much it matters.
    pub severity: Severity,
    pub(crate) offers: Vec<Offer>,
    place: Place,
}

impl Notice {
    /// Makes a notice that informs.
    pub fn info(text: impl Into<String>) -> Self {
        let text = capitalised(&text.into());
        Self { text, severity: Severity::Info, offers: Vec::new(), place: Place::OverCells }
    }

    /// Makes a short notice that can be ignored, and so does not cover the cells.
    pub(crate) fn aside(text: impl Into<String>) -> Self {
        Self { place: Place::Aside, ..Self::info(text) }
    }

    /// Makes a notice of some lines, such as a reader's remarks, unless there are none.
    pub(crate) fn of_lines(lines: &[String]) -> Option<Self> {
        let lines: Vec<_> = lines.iter().map(|line| capitalised(line)).collect();
        (!lines.is_empty()).then(|| Self::info(lines.join("\n")))
    }

    /// Makes a notice that says why something was not done.
    pub(crate) fn error(text: impl Into<String>) -> Self {
        Self { severity: Severity::Error, ..Self::info(text) }
    }

    /// Makes the notice that an edit was refused during a run.
    pub(crate) fn running() -> Self {
        Self { place: Place::Hint, ..Self::error("Cells can't be changed while it runs.") }
    }

    /// Returns the notice with one more offer.
    pub(crate) fn offering(mut self, offer: Offer) -> Self {
        self.offers.push(offer);
        self
    }

    /// Says whether it offers to take back the last change.
    pub(crate) fn offers_undo(&self) -> bool {
        self.offers.iter().any(|offer| matches!(offer, Offer::Undo))
    }

    /// Says whether it can be ignored, so that it should not cover the cells.
    pub fn is_aside(&self) -> bool {
        self.place == Place::Aside
    }

    /// Says whether the hint says the same, so that it need not be shown.
    pub(crate) fn is_in_hint(&self) -> bool {
        self.place == Place::Hint
    }

    /// Returns the label of each offer, in the order that [`crate::Action::Accept`] counts them.
    pub fn offer_labels(&self) -> Vec<String> {
        self.offers.iter().map(Offer::label).collect()
    }
}

impl<E: Into<Problem>> From<E> for Notice {
    /// Makes a notice of an error.
    fn from(error: E) -> Self {
        Self::error(error.into().to_string())
    }
}
