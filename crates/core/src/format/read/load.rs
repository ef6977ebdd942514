//! Turns a parsed file into a world: chooses the rule and the board, and places the cells.

use super::options::{ReadOptions, split_suffix};
use super::parsed::ParsedFile;
use super::rule_line;
use super::rule_lookup::find_rule;
use crate::format::apgcode;
use crate::format::error::ReadError;
use crate::format::kind::Format;
use crate::model::board::Board;
use crate::model::message::{Explain, Message, Remedy};
use crate::model::pattern::Rect;
use crate::model::rule::Rule;
use crate::model::world::{self, World, WorldError};

/// A pattern that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The cells, with their rule, board, generation and notes.
    pub world: World,
    /// What the user should be told about how it was read.
    pub messages: Vec<Message>,
    /// The same cells on the classic board, if the file is a typed 25×25 grid and no option named
    /// a board.
    pub on_classic_board: Option<World>,
    /// The words of its LifeViewer script. Quoted text is one word, which keeps its opening quote.
    pub script: Vec<String>,
    /// The box that an RLE header gives, where it lies in the world. Any other file has an empty box,
    /// at the square that its coordinates count from.
    pub frame: Rect,
    /// RLE or Macrocell, if the file is in that format and the world holds all that is in it.
    pub whole_format: Option<Format>,
    /// The width and the height of RLE's data, with any dead cells. A script's places depend on it.
    #[doc(hidden)]
    pub data_size: Option<[i64; 2]>,
    /// Whether a `#CXRLE` line gives its position.
    #[doc(hidden)]
    pub has_position: bool,
    /// The rule as the file spells it, with any suffix.
    #[doc(hidden)]
    pub stated_rule: Option<String>,
}

impl Loaded {
    /// Removes the notice that its script's cells are left out, for a caller that adds them.
    #[doc(hidden)]
    pub fn remove_script_notice(&mut self) {
        if let Some(notice) = super::script::notice(&self.script) {
            self.messages.retain(|message| *message != notice);
        }
    }
}

/// Applies the options to a file, and checks that its cells, rule and board go together.
pub(crate) fn load(file: ParsedFile, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let (file_rule, file_suffix) = split_suffix(file.rule.as_deref());
    let (user_rule, user_suffix) = split_suffix(options.rule.as_deref());
    let mut messages = file.notices.clone();
    let inside = file.rule_files.iter().map(|(name, text)| (format!("{name}.rule"), &**text));
    let beside =
        file.beside.iter().chain(&options.rule_files).map(|(name, text)| (name.clone(), &**text));
    let bundled: Vec<(String, &str)> = inside.chain(beside).collect();
    let find = |name| find_rule(name, &bundled, &options.rule_folders);
    let rule = match (user_rule, file_rule) {
        _ if let Some(rule) = &options.known_rule => rule.clone(),
        (Some(name), _) => find(name)?,
        (None, Some(name)) => find(name).map_err(|error| error.on_line(file.rule_line))?,
        (None, None) => {
            messages.extend(rule_only_in_comments(&file).or_else(|| possible_rule(&file)));
            Rule::life()
        }
    };

    messages.extend(
        user_rule.or(file_rule).and_then(|name| rule.note_on_name(name)).map(Message::from),
    );
    let parse = |suffix: &str| suffix.parse::<Board>().map_err(ReadError::caused_by);
    let file_board = file_suffix.map(|text| parse(text).map_err(|it| it.on_line(file.rule_line)));
    let bordered = file.border.board(file_board.clone().and_then(Result::ok));
    let board = match (options.board, user_suffix, file_board) {
        (Some(board), ..) => board,
        (_, Some(suffix), _) => parse(suffix)?,
        (.., Some(board)) => bordered.unwrap_or(board?),
        _ => options.default_board,
    };

    let mut pattern = match &file.layers[..] {
        [] => file.pattern.clone(),
        layers => apgcode::join_layers(layers, &rule)?,
    };
    if bordered.is_some() {
        pattern = pattern.overlaid(&file.border.ring(&file.generation));
    }
    if let Some(made_for) = file_rule.filter(|_| user_rule.is_some()).and_then(rule_line::built_in)
    {
        let note;
        (pattern, note) = world::convert(&pattern, &made_for, &rule);
        messages.extend(note.map(Message::from));
    }
    let on_board = |board| {
        let placed = file.placement.apply(&pattern, board, options.at, file_suffix.is_some());
        let placed =
            file.placement.keeping_parity(&pattern, placed, (&rule, board), options.at.is_some());
        let world = World::new(placed, rule.clone(), board)?;
        Ok(world.with_generation(file.generation.clone()).with_notes(file.notes.clone()))
    };
    let too_large = file.grid_size.filter(|&size| options.at.is_none() && exceeds(size, board));
    let world = on_board(board).map_err(|error| explain_refusal(&error, too_large))?;
    log::debug!("read {}: {rule} on {board}, {} cells", file.format, world.pattern().population());

    let names_board = options.board.is_some() || user_suffix.is_some() || file_suffix.is_some();
    if let Some([width, height]) = too_large.filter(|_| !names_board) {
        let text = format!("the grid, {width}x{height}, is larger than the board, {board}");
        messages.push(Message::new(text, Remedy::UseBoard(format!("{width}x{height}"))));
    }
    let is_classic = file.grid_size == Some([25, 25]) && !names_board;
    let on_classic_board = is_classic.then(|| on_board(Board::CLASSIC).ok()).flatten();
    let [from, to] = [&pattern, world.pattern()].map(|it| it.bounds().unwrap_or_default());
    let x = &file.frame.x + to.x - from.x;
    let y = &file.frame.y + to.y - from.y;
    let frame = Rect { x, y, ..file.frame };
    // A reader that has something to say may have left part of the file out.
    let whole_format = file.plain_format.filter(|_| messages.is_empty());
    let ParsedFile { script, data_size, has_position, rule: stated_rule, .. } = file;
    Ok(Loaded {
        world,
        messages,
        on_classic_board,
        script,
        frame,
        whole_format,
        data_size,
        has_position,
        stated_rule,
    })
}

/// Says whether a grid of this width and height is wider or taller than the board.
fn exceeds([width, height]: [i64; 2], board: Board) -> bool {
    let is_past = |length: i64, side: Option<u32>| side.is_some_and(|side| length > side.into());
    is_past(width, board.width()) || is_past(height, board.height())
}

/// Explains why there is no world. A grid that does not fit is offered a board of its own size.
fn explain_refusal(error: &WorldError, grid_size: Option<[i64; 2]>) -> ReadError {
    match (error, grid_size) {
        (WorldError::DoesNotFit { .. }, Some([width, height])) => {
            let remedy = Remedy::UseLargerBoard(Some(format!("{width}x{height}")));
            ReadError::new(error.explain().text, remedy)
        }
        _ => ReadError::caused_by(error.clone()),
    }
}

/// Returns a notice if a file that gives no rule mentions one, and not Life, in its notes.
fn rule_only_in_comments(file: &ParsedFile) -> Option<Message> {
    let texts = file.notes.name.iter().chain(&file.notes.comments);
    let rules: Vec<Rule> = texts.flat_map(|text| rule_line::mentioned_in(text)).take(9).collect();
    let rule = rules.first().filter(|_| !rules.contains(&Rule::life()))?;
    let text = format!("a comment mentions {rule}, but the file gives no rule, so it runs as Life");
    Some(Message::new(text, Remedy::UseRule(rule.to_string())))
}

/// Returns a notice if a file that gives no rule has a line that may be meant as one.
fn possible_rule(file: &ParsedFile) -> Option<Message> {
    let is_life = |rule: &str| rule_line::built_in(rule) == Some(Rule::life());
    let (line, rule) = file.possible_rule.as_ref().filter(|(_, rule)| !is_life(rule))?;
    let text =
        format!("{rule} on line {line} was not taken as a rule, so the pattern runs as Life");
    Some(Message::new(text, Remedy::UseRule(rule.clone())))
}
