//! What a search found, as data, as JSON and in words.

use lifescope_core::format::{self, Format};
use lifescope_core::{Rule, World};
use serde::Serialize;
use serde_json::json;

use crate::query::{Goal, Query};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It found a pattern, or all of them if that was asked.
    Found,
    /// It proved that there is no such pattern.
    None,
    /// It was stopped first.
    Stopped,
}

impl Verdict {
    /// Returns its name in JSON, such as `found`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::None => "none",
            Self::Stopped => "stopped",
        }
    }
}

/// The greatest widths in which a search has proved that no ship fits, or 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RuledOut {
    /// For ships of any shape.
    pub any: u32,
    /// For ships whose mirror line runs through cells.
    pub odd_symmetric: u32,
    /// For ships whose mirror line runs between cells.
    pub even_symmetric: u32,
}

impl RuledOut {
    /// Words it, unless nothing is ruled out.
    pub fn sentence(self) -> Option<String> {
        let Self { any, odd_symmetric: odd, even_symmetric: even } = self;
        let symmetric = match (odd, even) {
            _ if odd.max(even) <= any => None,
            _ if odd.abs_diff(even) == 1 => Some(format!("widths up to {}", odd.max(even))),
            (_, 0) => Some(format!("odd widths up to {odd}")),
            (0, _) => Some(format!("even widths up to {even}")),
            _ => Some(format!("odd widths up to {odd} and even ones up to {even}")),
        };
        let parts = [
            (any > 0).then(|| format!("widths up to {any}")),
            symmetric.map(|widths| format!("{widths} with symmetry")),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        (!parts.is_empty()).then(|| format!("Ruled out: {}.", parts.join(", and ")))
    }
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// How it ended.
    pub verdict: Verdict,
    /// What it found, the smallest first. A periodic pattern is placed in a box that starts at (0,
    /// 0).
    pub patterns: Vec<World>,
    /// If there is no parent, whether that holds whatever surrounds the pattern.
    pub garden_of_eden: Option<bool>,
    /// Its best partial result, if it was stopped with nothing found, or found no ship of any
    /// length.
    pub partial: Option<World>,
    /// For a ship of any length, the widths at which there is none.
    pub ruled_out: Option<RuledOut>,
    /// All this in words.
    pub sentence: String,
}

impl Answer {
    /// Words what a search found. It `is_complete` unless it was stopped.
    pub(crate) fn new(query: &Query, patterns: Vec<World>, is_complete: bool) -> Self {
        let verdict = match patterns.len() {
            1.. if is_complete || !query.all => Verdict::Found,
            0 if is_complete => Verdict::None,
            _ => Verdict::Stopped,
        };
        let noun = noun(&query.goal);
        let conditions = conditions(query);
        let counted = if patterns.len() == 1 {
            format!("1 {noun}")
        } else {
            format!("{} {noun}s", patterns.len())
        };
        let sentence = match (verdict, &query.goal, &patterns[..]) {
            (Verdict::Stopped, _, []) => {
                format!("Stopped before any {noun} was found, or ruled out.")
            }
            (Verdict::Stopped, ..) => format!("Stopped with {counted} found so far."),
            (Verdict::Found, _, [first]) if !query.all => {
                let name = first
                    .notes()
                    .name
                    .as_ref()
                    .map(|name| format!(" ({name})"))
                    .unwrap_or_default();
                let article = if noun.starts_with('o') { "an" } else { "a" };
                format!("Found {article} {noun} of {} cells{name}.", first.pattern().population())
            }
            (Verdict::Found, ..) => format!("Found {counted}, and there are no others."),
            (_, Goal::Periodic { size: (width, height), .. }, _) => {
                format!("No such {noun} fits in {width}×{height}{conditions}.")
            }
            (_, Goal::LongSpaceship { width, .. }, _) => {
                let width = width.unwrap_or_default();
                format!("No such ship of any length fits in width {width}{conditions}.")
            }
            (_, Goal::StillLife(cells), _) => {
                format!("No strict still life has {cells} cells{conditions}.")
            }
            (_, Goal::Synthesis { .. }, _) => "There is no such synthesis.".into(),
            (_, Goal::Parent { child, margin }, _) => {
                let inside =
                    if child.board().is_bordered() { "inside the border and " } else { "" };
                format!(
                    "No parent lies {inside}within a margin of {margin}{conditions}, but it is not shown to be a Garden of Eden."
                )
            }
        };
        Self { verdict, patterns, garden_of_eden: None, partial: None, ruled_out: None, sentence }
    }

    /// Returns the answer for a ship that is too fast for Conway's Life.
    pub(crate) fn by_speed_limit(query: &Query) -> Option<Self> {
        let (Goal::Periodic { period, shift: (dx, dy), .. }
        | Goal::LongSpaceship { period, shift: (dx, dy), .. }) = query.goal
        else {
            return None;
        };
        let is_too_fast = 2 * (dx.unsigned_abs() + dy.unsigned_abs()) > period;
        let sentence = "No such ship exists: in Life a period is at least twice the cells moved across and down together.";
        (is_too_fast && query.rule == Rule::life())
            .then(|| Self { sentence: sentence.into(), ..Self::new(query, Vec::new(), true) })
    }

    /// Returns the object that `find --json` prints.
    pub fn to_json(&self) -> String {
        let rle = |world: &World| format::to_text(world, Format::Rle).unwrap_or_default();
        let patterns: Vec<String> = self.patterns.iter().map(rle).collect();
        let mut fields = json!({ "verdict": self.verdict.name(), "patterns": patterns, "sentence": self.sentence });
        self.garden_of_eden.into_iter().for_each(|it| fields["garden_of_eden"] = it.into());
        self.partial.iter().for_each(|world| fields["partial"] = rle(world).into());
        self.ruled_out.iter().for_each(|widths| fields["ruled_out"] = json!(widths));
        fields.to_string()
    }
}

/// Returns the word for what is looked for.
fn noun(goal: &Goal) -> &'static str {
    match goal {
        Goal::StillLife(_) | Goal::Periodic { period: 1, shift: (0, 0), .. } => "still life",
        Goal::Periodic { shift: (0, 0), .. } => "oscillator",
        Goal::Periodic { .. } | Goal::LongSpaceship { .. } => "ship",
        Goal::Parent { .. } => "parent",
        Goal::Synthesis { .. } => "synthesis",
    }
}

/// Words the limits that a search had besides its goal, as in ` with at most 24 cells`.
fn conditions(query: &Query) -> String {
    let all = [
        query.max_cells.map(|most| format!("at most {most} cells")),
        query.is_mirrored.then(|| "left-right symmetry".into()),
        (!query.fixed.is_empty()).then(|| "those cells fixed".into()),
    ];
    let listed = all.into_iter().flatten().collect::<Vec<String>>().join(" and ");
    if listed.is_empty() { listed } else { format!(" with {listed}") }
}
