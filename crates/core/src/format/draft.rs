//! Turns what a reader found into a world: settles the rule and the board, and places the cells.

use num_bigint::{BigInt, BigUint};

use super::bordered::Border;
use super::rule_lookup::find_rule;
use super::{Loaded, ReadError, ReadOptions};
use crate::model::board::Board;
use crate::model::message::{Message, Remedy};
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::world::{self, Notes, World};

/// What a file says, before the user's options are applied.
#[derive(Default)]
pub(crate) struct Draft {
    /// The format's name, for the log.
    pub(super) format: &'static str,
    pub(super) pattern: Pattern,
    pub(super) anchor: Anchor,
    /// The rule as spelt, with any board suffix.
    pub(crate) rule: Option<String>,
    pub(super) rule_line: Option<usize>,
    /// The names and texts of rule files that came with the pattern.
    pub(super) rule_files: Vec<(String, String)>,
    pub(super) generation: BigUint,
    pub(super) border: Border,
    pub(crate) notes: Notes,
    pub(crate) notices: Vec<Message>,
    /// Whether the file is a typed grid of 25×25 squares, the size of the classic board.
    pub(super) is_classic_grid: bool,
}

/// Where a draft's cells belong. Unless they are `Fixed`, they count from their box's top-left.
#[derive(Clone, Copy, Default)]
pub(super) enum Anchor {
    /// They are where the file put them.
    #[default]
    Fixed,
    /// They count from the board's top-left square.
    Corner,
    /// Their box, of this size, goes in the middle of a bounded board.
    Centred([i64; 2]),
    /// As `Centred`, by the size in an RLE header, which may be wrong.
    Declared([i64; 2]),
    /// As `Corner` if the box is as wide or as tall as the board, and otherwise as `Centred`.
    Typed([i64; 2]),
}

impl Draft {
    /// Starts a draft of cells in a box of a known size, which has no place of its own.
    pub(crate) fn centred(format: &'static str, pattern: Pattern, size: [i64; 2]) -> Self {
        Self { format, pattern, anchor: Anchor::Centred(size), ..Self::default() }
    }

    /// Starts a draft of cells whose box runs from (0, 0) to their far edges.
    pub(crate) fn loose(format: &'static str, pattern: Pattern) -> Self {
        let size = reach(&pattern);
        Self::centred(format, pattern, size)
    }

    /// Notes the rule that a line of the file gives.
    pub(super) fn set_rule(&mut self, rule: &str, line: usize) {
        (self.rule, self.rule_line) = (Some(rule.trim().into()), Some(line));
    }

    /// Applies the options, and checks that the cells, the rule and the board agree.
    pub(crate) fn finish(mut self, options: &ReadOptions) -> Result<Loaded, ReadError> {
        let (own_rule, own_suffix) = split_suffix(self.rule.as_deref());
        let (given_rule, given_suffix) = split_suffix(options.rule.as_deref());
        let rule = match (given_rule, own_rule) {
            (Some(name), _) => self.resolve(name, options)?,
            (_, Some(name)) => {
                self.resolve(name, options).map_err(|e| e.on_line(self.rule_line))?
            }
            _ => Rule::life(),
        };
        let parse = |suffix: &str| suffix.parse::<Board>().map_err(ReadError::caused_by);
        let own_board =
            own_suffix.map(|suffix| parse(suffix).map_err(|e| e.on_line(self.rule_line)));
        let border = self.border.board(own_board.clone().and_then(Result::ok));
        let board = match (options.board, given_suffix, own_board) {
            (Some(board), ..) => board,
            (_, Some(suffix), _) => parse(suffix)?,
            (.., Some(board)) => border.unwrap_or(board?),
            _ => options.default_board,
        };
        let mut pattern = self.pattern.clone();
        if border.is_some() {
            pattern = pattern.overlaid(&self.border.ring(&self.generation));
        }
        let (dx, dy) = self.offset(&pattern, board, options.at, own_suffix.is_some());
        if given_rule.is_some()
            && let Some(Ok(made_for)) = own_rule.map(str::parse::<Rule>)
        {
            let note;
            (pattern, note) = world::convert(&pattern, &made_for, &rule);
            self.notices.extend(note.map(Message::from));
        }
        let world = World::new(pattern.translated(dx, dy), rule, board);
        let world = world.map_err(ReadError::caused_by)?;
        let (format, rule) = (self.format, world.rule());
        log::debug!("read {format}: {rule} on {board}, {} cells", world.pattern().population());
        let mut on_classic_board = None;
        if self.is_classic_grid && options.board.is_none() && given_suffix.is_none() {
            let (dx, dy) = self.offset(&pattern, Board::CLASSIC, options.at, false);
            let classic = World::new(pattern.translated(dx, dy), rule.clone(), Board::CLASSIC);
            on_classic_board = classic.ok().map(|world| world.with_notes(self.notes.clone()));
        }
        let world = world.with_generation(self.generation).with_notes(self.notes);
        let notices = self.notices.iter().map(|notice| notice.as_line(Remedy::to_string)).collect();
        Ok(Loaded { world, notices, messages: self.notices, on_classic_board })
    }

    /// Reads a rule, looking for its file with the pattern and then in the folders.
    fn resolve(&self, name: &str, options: &ReadOptions) -> Result<Rule, ReadError> {
        find_rule(name, &self.rule_files, &options.rule_folders)
    }

    /// Works out how far to move the cells. `names_board` says that the file is made for a board.
    fn offset(
        &self,
        pattern: &Pattern,
        board: Board,
        at: Option<(i64, i64)>,
        names_board: bool,
    ) -> (BigInt, BigInt) {
        let corner = [board.left(), board.top()];
        if let Some((x, y)) = at {
            let has_box = !matches!(self.anchor, Anchor::Fixed | Anchor::Corner);
            let start = pattern.bounds().filter(|_| !has_box).unwrap_or_default();
            return (BigInt::from(x) + corner[0] - start.x, BigInt::from(y) + corner[1] - start.y);
        }
        let sides = [board.width(), board.height()].map(|side| side.map(i64::from));
        let fits = |size: [i64; 2]| {
            (0..2).all(|axis| size[axis] > 0 && sides[axis].is_none_or(|side| size[axis] <= side))
        };
        let holds = |[dx, dy]: [i64; 2]| board.holds(&pattern.translated(dx, dy));
        let centre = |size: [i64; 2]| size.map(|side| -(side / 2));
        let spans = |size: [i64; 2]| (0..2).any(|axis| sides[axis] == Some(size[axis]));
        let [dx, dy] = match self.anchor {
            Anchor::Fixed => [0, 0],
            _ if board == Board::INFINITE => [0, 0],
            Anchor::Corner => corner,
            Anchor::Typed(size) if spans(size) => corner,
            Anchor::Centred(size) | Anchor::Typed(size) => centre(size),
            Anchor::Declared(size) if fits(size) && holds(centre(size)) => centre(size),
            Anchor::Declared(size) if names_board && !fits(size) => corner,
            Anchor::Declared(_) => centre(reach(pattern)),
        };
        (dx.into(), dy.into())
    }
}

/// Returns the size of the box from (0, 0) to a pattern's far edges.
fn reach(pattern: &Pattern) -> [i64; 2] {
    let [x, y, width, height] = pattern.bounds().and_then(|area| area.to_i64()).unwrap_or_default();
    [x + width, y + height]
}

/// Splits a rule from its board suffix; either may be missing.
pub(crate) fn split_suffix(text: Option<&str>) -> (Option<&str>, Option<&str>) {
    let text = text.unwrap_or_default();
    let (rule, suffix) = text.split_once(':').unwrap_or((text, ""));
    [rule, suffix].map(|part| Some(part.trim()).filter(|part| !part.is_empty())).into()
}
