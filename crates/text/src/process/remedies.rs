//! Words the core's errors and notices for the command line, naming the flag that helps.

use std::error::Error;

use lifescope_core::format::{ReadError, WriteError};
use lifescope_core::library::QueryError;
use lifescope_core::picture::PictureError;
use lifescope_core::search::SearchError;
use lifescope_core::{EngineError, Explain, Message, Remedy, RuleError, WorldError};

/// Words an error and each of its causes, as `cannot write "a.rle": the disk is full`.
pub fn describe(error: &anyhow::Error) -> String {
    let word = |cause| explain(cause).map_or_else(|| cause.to_string(), |it| it.as_error(wording));
    error.chain().map(word).collect::<Vec<_>>().join(": ")
}

/// Words a notice on one line.
pub fn line(message: &Message) -> String {
    message.as_line(wording)
}

/// Returns the message of a core error whose remedy may involve a flag.
fn explain(error: &(dyn Error + 'static)) -> Option<Message> {
    /// Returns the message if the error has the type `E`.
    fn of<E: Explain + Error + 'static>(error: &(dyn Error + 'static)) -> Option<Message> {
        error.downcast_ref::<E>().map(E::explain)
    }
    of::<ReadError>(error)
        .or_else(|| of::<WriteError>(error))
        .or_else(|| of::<WorldError>(error))
        .or_else(|| of::<RuleError>(error))
        .or_else(|| of::<EngineError>(error))
        .or_else(|| of::<SearchError>(error))
        .or_else(|| of::<PictureError>(error))
        .or_else(|| of::<QueryError>(error))
}

/// Words a remedy with the flag or command that carries it out.
fn wording(remedy: &Remedy) -> String {
    match remedy {
        Remedy::UseLargerBoard(None) => "use --board infinite".into(),
        Remedy::UseLargerBoard(Some(board)) => format!("use --board {board} or --board infinite"),
        Remedy::UseBoundedBoard => "use one such as --board torus:100x100".into(),
        Remedy::UseBoard(board) => format!("--board {board} would match it"),
        Remedy::PrintWholeBoard(board) => {
            format!("print every row of the board, or use --board {board}")
        }
        Remedy::UseRule(rule) => format!("--rule {rule} changes that"),
        Remedy::SetFirstGeneration(number) => format!("--first-generation {number} accepts that"),
        Remedy::SetGenerations(number) => format!("-g {number} accepts that"),
        Remedy::SupplyRuleFile(name) => format!(
            "write a rule such as B3/S23 or HighLife, or put {name}.rule beside the pattern or in \
             a folder named by --rules"
        ),
        Remedy::OpenPatternWithRule => "open a pattern, and name this rule with --rule".into(),
        Remedy::ChooseZipEntry => "choose one with --entry NAME".into(),
        Remedy::ChooseBoard(count) => {
            format!("choose a board with --entry N, from 1 to {count}, or {remedy}")
        }
        Remedy::NameZipEntry => format!("name an entry with --entry; {remedy}"),
        Remedy::ChooseCoordinates => "--coordinates changes that".into(),
        Remedy::CheckCoordinates(board) => {
            format!("check the pair and --coordinates, or use --board {board}")
        }
        Remedy::NameLiveMark(mark) => {
            format!("say what stands for a live cell, as in --alive '{mark}', or {remedy}")
        }
        Remedy::ReuseSeed(seed) => format!("--seed {seed} gives these cells again"),
        Remedy::ListPatterns(close) if close.is_empty() => {
            "check the path, or see the names with `lifescope patterns`".into()
        }
        Remedy::ListPatterns(_) => format!("{remedy} `lifescope patterns` lists them all"),
        Remedy::AllowMoreMemory => "allow more with --memory".into(),
        Remedy::UseSearchResult => "make one with `lifescope search --json`".into(),
        Remedy::SeparateSearches => "give each search its own --seed or --shard".into(),
        Remedy::UseFormat { title, name, extension, .. } => {
            format!("use {title} (--to {name}, or a file named .{extension})")
        }
        Remedy::ReopenWith { rule, board, .. } => {
            let rule = rule.iter().map(|rule| format!(" --rule {rule}"));
            let board = board.iter().map(|board| format!(" --board {board}"));
            format!("open it with{}", rule.chain(board).collect::<String>())
        }
        _ => remedy.to_string(),
    }
}
