//! `lifescope assignment`: writes starting boards, the right answers, and a page for the class.

use crate::process::messages;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;
use lifescope_core::format::{self, Format, ReadOptions};
use lifescope_core::{Board, Rule, Simulation, World, check, quoted_path, save, source};

/// The name of the page for the class.
const PAGE: &str = "assignment.md";

/// The arguments of `assignment`.
#[derive(Args)]
pub struct Arguments {
    /// The folder to write it in
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The last generation that programs must print
    #[arg(short, long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u64).range(2..=1000))]
    generations: u64,
    /// The board, such as 20x20 or torus:30x20 [default: classic, 25x25 with an infertile border]
    #[arg(long)]
    board: Option<String>,
    /// A rule such as B36/S23 or HighLife [default: Life]
    #[arg(long)]
    rule: Option<String>,
    /// Another number gives other starting boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Writes the assignment, and says how to mark it.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { folder, generations, .. } = arguments;
    let mut options = ReadOptions::default();
    options.rule = arguments.rule.clone();
    options.board = arguments.board.as_deref().map(str::parse).transpose()?;
    options.default_board = Board::CLASSIC;
    let setting = source::empty(&options)?;
    let starts = check::starting_boards(&setting, *generations, arguments.seed)?;

    let mut files = vec![(folder.join(PAGE), page(&setting, &starts, *generations).into_bytes())];
    for (name, start) in &starts {
        let name = format!("{name}.txt");
        files.push((
            folder.join("starts").join(&name),
            format::to_text(start, Format::Grid)?.into(),
        ));
        files.push((folder.join("expected").join(&name), printed(start, *generations)?));
    }
    for (path, bytes) in &files {
        let is_free = !path.exists() || fs::read(path).is_ok_and(|old| old == *bytes);
        ensure!(
            is_free,
            "{} is there already, and differs\nhelp: name another folder, or remove that one",
            quoted_path(path)
        );
    }
    for (path, bytes) in &files {
        write(path, bytes).with_context(|| messages::cannot_write(path))?;
    }

    let mut command = format!(
        "lifescope check {} CLASS -g {generations}",
        quoted(&folder.join("starts").to_string_lossy())
    );
    if setting.board() != Board::CLASSIC {
        command += &format!(" --board {}", quoted(&setting.board().to_string()));
    }
    if *setting.rule() != Rule::life() {
        command += &format!(" --rule {}", quoted(&setting.rule().to_string()));
    }
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "Wrote {} starting boards, the right answers, and {PAGE} for the class.",
        starts.len()
    )?;
    Ok(writeln!(out, "To mark it: {command} --csv marks.csv --feedback feedback")?)
}

/// Writes a file, and first makes its folder.
fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    save::replace_file(path, |out| out.write_all(bytes))
}

/// Quotes a word for a shell, if it needs that.
fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "/\\._-:,+".contains(c));
    let word = lifescope_core::printable(word);
    if is_plain { word } else { format!("'{}'", word.replace('\'', "'\\''")) }
}

/// Returns what a right program prints: the start and each generation up to the last.
fn printed(start: &World, last: u64) -> anyhow::Result<Vec<u8>> {
    let mut simulation = Simulation::new(start.clone(), Default::default());
    let mut bytes = Vec::new();
    format::write_generation(start, &mut bytes)?;
    for _ in 0..last {
        simulation.advance(1)?;
        format::write_generation(&simulation.world(), &mut bytes)?;
    }
    Ok(bytes)
}

/// Returns the page for the class, in Markdown.
fn page(setting: &World, starts: &[(String, World)], last: u64) -> String {
    let names: Vec<String> = starts.iter().map(|start| format!("`{}.txt`", start.0)).collect();
    let example = starts.first().map_or("glider", |start| &start.0);
    format!(
        include_str!("assignment.md"),
        last = last,
        board = describe_board(setting.board()),
        rule = describe_rule(setting.rule()),
        names = names.join(", "),
        example = example,
    )
}

/// Describes a board's size and edges to a pupil.
fn describe_board(board: Board) -> String {
    let Some((width, height)) = board.width().zip(board.height()) else {
        return format!(
            "The board is `{board}`: make room as the pattern grows, and print a rectangle that holds all of it."
        );
    };
    let edges = if board.is_bordered() {
        "The outermost rows and columns are an infertile border: nothing is ever born there.".into()
    } else if !board.wraps() {
        "Every square can hold an organism, and those beyond the edges count as empty.".into()
    } else if board.to_string().starts_with("torus:") {
        "The edges wrap: the top row is next to the bottom one, and the left column to the right."
            .into()
    } else {
        format!("Its edges are joined as on the board that Golly calls `{}`.", board.suffix())
    };
    format!("The board has {height} rows and {width} columns.\n{edges}")
}

/// Describes a rule to a pupil. Any but a list of births and survivals is only named.
fn describe_rule(rule: &Rule) -> String {
    let name = rule.to_string();
    let lists = name.strip_prefix('B').and_then(|lists| lists.split_once("/S"));
    let is_plain = |list: &str| !list.is_empty() && list.bytes().all(|it| it.is_ascii_digit());
    let Some((birth, survival)) =
        lists.filter(|it| is_plain(it.0) && is_plain(it.1) && !it.0.starts_with('0'))
    else {
        return format!("Each generation follows from the one before by the rule `{name}`.");
    };
    let listed = |list: &str| list.chars().map(String::from).collect::<Vec<_>>().join(" or ");
    format!(
        "A square's neighbours are the eight squares around it. In each generation:\n\n\
         - An organism survives if {} of its neighbours hold an organism. Otherwise it dies.\n\
         - An organism is born in an empty square if exactly {} of its neighbours hold one.",
        listed(survival),
        listed(birth)
    )
}
