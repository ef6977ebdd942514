//! Errors and notices as data, so that each front end can word the remedy in its own terms.
//!
//! The core never names a flag, a keyword argument or a key. For [`Remedy::AllowMoreMemory`], the
//! command line says "allow more with --memory", and Python says "allow more with memory=".

use std::fmt;

/// Something to tell the user: what happened, and what they can do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// What happened, on one line.
    pub text: String,
    /// What the user can do, if there is anything.
    pub remedy: Option<Remedy>,
}

/// An error that can be split into what went wrong and a typed remedy.
pub trait Explain {
    /// Returns the error as a message.
    fn explain(&self) -> Message;
}

/// What the user can do about an error or a notice. It displays in words that suit any front end.
///
/// A board or a rule is given as text that parses back to it, such as `torus:30x20`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Advice that involves no option, so every front end shows it as it is.
    Advice(String),
    /// Use the infinite plane, or this larger board if one is given.
    UseLargerBoard(Option<String>),
    /// Use a board that has edges.
    UseBoundedBoard,
    /// Use this board, which has the size of the grid that was read.
    UseBoard(String),
    /// Print the whole board in an answer, or check the answer on this board.
    PrintWholeBoard(String),
    /// Choose this rule, if it is the one that was meant.
    UseRule(String),
    /// Correct the rule's name, or supply a rule file with this name.
    SupplyRuleFile(String),
    /// Open a pattern file and choose this rule for it; a rule file has no cells.
    OpenPatternWithRule,
    /// Choose one of the patterns in a zip.
    ChooseZipEntry,
    /// Choose one of so many boards in a file, by its number.
    ChooseBoard(usize),
    /// Name the entry of a zip to read, since none looks like a pattern.
    NameZipEntry,
    /// Choose how number pairs are read.
    ChooseCoordinates,
    /// Check a number pair and how pairs are read, or use this board.
    CheckCoordinates(String),
    /// Say which mark stands for a live cell. This is the likeliest one.
    NameLiveMark(String),
    /// Say that an answer gives its starting board this number.
    SetFirstGeneration(u64),
    /// Say that an answer is meant to show this generation.
    SetGenerations(u64),
    /// Use this seed to get the same random cells again.
    ReuseSeed(u64),
    /// Look in the list of built-in patterns. These names are close to the one asked for.
    ListPatterns(Vec<String>),
    /// Allow the simulation more memory.
    AllowMoreMemory,
    /// Use the JSON that a search wrote.
    UseSearchResult,
    /// Give each search its own seed or shard.
    SeparateSearches,
    /// Write another format.
    #[non_exhaustive]
    UseFormat {
        /// The format's title, such as `Macrocell`.
        title: &'static str,
        /// Its short name, such as `mc`.
        name: &'static str,
        /// Its usual extension, without the dot.
        extension: &'static str,
    },
    /// Choose the rule and the board again when opening a file whose format cannot hold them.
    #[non_exhaustive]
    ReopenWith {
        /// The rule, unless it is Life.
        rule: Option<String>,
        /// The board, if it is needed.
        board: Option<String>,
    },
}

impl Message {
    /// Makes a message that has a remedy.
    pub fn new(text: impl Into<String>, remedy: impl Into<Remedy>) -> Self {
        Self { text: text.into(), remedy: Some(remedy.into()) }
    }

    /// Words it as an error: the text, and then a `help:` line from `wording`.
    pub fn as_error(&self, wording: impl Fn(&Remedy) -> String) -> String {
        self.joined("\nhelp: ", wording)
    }

    /// Words it on one line: the text, a semicolon, and the remedy from `wording`.
    pub fn as_line(&self, wording: impl Fn(&Remedy) -> String) -> String {
        self.joined("; ", wording)
    }

    /// Joins the text and the remedy with a separator.
    fn joined(&self, separator: &str, wording: impl Fn(&Remedy) -> String) -> String {
        match &self.remedy {
            Some(remedy) => format!("{}{separator}{}", self.text, wording(remedy)),
            None => self.text.clone(),
        }
    }
}

impl From<String> for Message {
    /// Makes a message that has no remedy.
    fn from(text: String) -> Self {
        Self { text, remedy: None }
    }
}

impl From<&str> for Message {
    /// Makes a message that has no remedy.
    fn from(text: &str) -> Self {
        text.to_string().into()
    }
}

impl fmt::Display for Message {
    /// Writes it as an error, in words that suit any front end.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.as_error(Remedy::to_string))
    }
}

impl From<String> for Remedy {
    /// Makes plain advice.
    fn from(advice: String) -> Self {
        Self::Advice(advice)
    }
}

impl From<&str> for Remedy {
    /// Makes plain advice.
    fn from(advice: &str) -> Self {
        Self::Advice(advice.into())
    }
}

impl fmt::Display for Remedy {
    /// Writes the remedy without naming any flag, keyword argument or key.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Advice(advice) => advice,
            Self::UseLargerBoard(None) => "use the infinite plane",
            Self::UseLargerBoard(Some(board)) => {
                &format!("use a {board} board or the infinite plane")
            }
            Self::UseBoundedBoard => "use a bounded board, such as a 100x100 torus",
            Self::UseBoard(board) => &format!("a {board} board would match it"),
            Self::PrintWholeBoard(board) => {
                &format!("print every row of the board, or use a {board} board")
            }
            Self::UseRule(rule) => &format!("choose {rule} if that is its rule"),
            Self::SetFirstGeneration(number) => {
                &format!("set the first generation to {number} to accept that")
            }
            Self::SetGenerations(number) => &format!("ask for generation {number} to accept that"),
            Self::SupplyRuleFile(name) => &format!(
                "write a rule such as B3/S23 or HighLife, or supply {name}.rule with the pattern"
            ),
            Self::OpenPatternWithRule => "open a pattern that uses this rule",
            Self::ChooseZipEntry => "unpack the zip, and open one of them",
            Self::ChooseBoard(_) => "keep one board in a file, with any title on top",
            Self::NameZipEntry => "a spreadsheet or document must be saved as CSV or text",
            Self::ChooseCoordinates => "a heading such as x,y or row,column sets the order",
            Self::CheckCoordinates(board) if board == "infinite" => {
                "check the pair, or use the infinite plane"
            }
            Self::CheckCoordinates(board) => &format!("check the pair, or use a {board} board"),
            Self::NameLiveMark(_) => "write the live cells as X, and the dead ones as dots",
            Self::ReuseSeed(_) => "the same seed gives these cells again",
            Self::ListPatterns(close) if close.is_empty() => {
                "check the path, or look in the list of built-in patterns"
            }
            Self::ListPatterns(close) => &format!("did you mean {}?", close.join(" or ")),
            Self::AllowMoreMemory => "allow it more memory",
            Self::UseSearchResult => "use the JSON that a search wrote",
            Self::SeparateSearches => "give each search its own seed or shard",
            Self::UseFormat { title, extension, .. } => {
                &format!("use {title} (a file named .{extension})")
            }
            Self::ReopenWith { rule, board } => {
                let rule = rule.iter().map(|rule| format!("the rule {rule}"));
                let board = board.iter().map(|board| format!("the board {board}"));
                let choices: Vec<String> = rule.chain(board).collect();
                &format!("choose {} after opening it", choices.join(" and "))
            }
        };
        f.write_str(text)
    }
}
