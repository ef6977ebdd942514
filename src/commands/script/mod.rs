//! `lifescope script`: runs one of Golly's scripts with no window, and writes what it leaves.

mod console;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};

use anyhow::{Context, anyhow, bail};
use clap::Args;
use lifescope_core::format::{self, Format};
use lifescope_core::{Board, Limits, Rect, World, printable, quoted_path, save, source};
use lifescope_scripting::{Ending, Frame, Preferences, ScriptError, Setup, Stop};
use lifescope_text::options::{EngineOptions, PatternOptions, one_of};
use lifescope_text::process::exit::Quietly;
use lifescope_text::process::messages;
use lifescope_workbench::{TabContents, file_name, user_data_folder};

use self::console::{Console, SIGNAL_INTERVAL};
use super::{files, run};
use crate::process::signals;

/// The pixels in a cell at which Golly starts, for a script that asks about the view.
const EMPTY_CELL_SIZE: u32 = 16;

/// The arguments of `script`.
#[derive(Args)]
pub struct Arguments {
    /// A .lua or .py file, or one in a zip as ZIP/NAME. It can do whatever you can
    #[arg(value_name = "FILE")]
    script: PathBuf,
    /// The pattern to run it on, as for `run` [default: an empty plane]
    pattern: Option<PathBuf>,
    /// Write to this file, in the format that its extension names; .gz compresses
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write [default: rle]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = one_of(Format::ALL.map(|format| (format.name(), format))))]
    to: Option<Format>,
    /// Print the generation, population, bounds, rule and board as JSON, in place of the pattern
    #[arg(long)]
    json: bool,
    /// The answer to the script's next question; repeat it for each one
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Vec<String>,
    /// The script's next event, such as "key a none", "click 3 4 left none" or "move 5 6"; repeat it
    #[arg(long, value_name = "TEXT")]
    event: Vec<String>,
    /// Select this rectangle first
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_area, allow_hyphen_values = true)]
    select: Option<Rect>,
    /// Start with this file's text on the script's clipboard
    #[arg(long, value_name = "FILE")]
    clipboard: Option<PathBuf>,
    /// Write to this file what the script leaves on its clipboard
    #[arg(long, value_name = "FILE")]
    save_clipboard: Option<PathBuf>,
    /// A copy of Golly, for glife and gplus; it is remembered
    #[arg(long, value_name = "DIR")]
    golly: Option<PathBuf>,
    #[command(flatten)]
    reading: PatternOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

/// Runs the script, and writes its current layer.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let output = arguments.output.as_deref().filter(|&path| path != "-");
    let format = run::choose_format(arguments.to, output)?;
    let outputs: Vec<&Path> =
        arguments.save_clipboard.as_deref().into_iter().chain(output).collect();
    files::check_outputs(&outputs)?;
    for output in outputs {
        files::check_is_not_input(Some(output), [arguments.script.as_path()])?;
    }
    refuse_zip(&arguments.script)?;
    let setup = setup(arguments)?;
    let start = first_frame(arguments)?;
    let clipboard = arguments.clipboard.as_deref().map(read_text).transpose()?;
    let mut console = Console::new(&arguments.answer, &arguments.event, clipboard);
    signals::defer();
    let (frame, ending) = run_until_stopped(&arguments.script, start, &setup, &mut console);
    let world = &frame.tabs[frame.shown].world;
    let file = output.filter(|path| !save::is_stream(path));
    if ending != Ending::Finished {
        keep_unfinished(world, file);
    }
    match ending {
        Ending::Finished => {}
        Ending::Failed(error) => return Err(describe(&error)),
        Ending::Stopped => {
            messages::note("the script was stopped");
            return Err(Quietly(signals::exit_code()).into());
        }
    }
    if file.is_none() {
        signals::stop_deferring();
    }
    console.finish(arguments.save_clipboard.as_deref())?;
    if frame.tabs.len() > 1 {
        let count = frame.tabs.len();
        messages::note(format!("the script left {count} layers, and this is the current one"));
    }
    run::write_pattern(world, format, output, arguments.json, &Limits::default())
        .inspect_err(|_| keep_unfinished(world, file))?;
    if arguments.json {
        writeln!(io::stdout(), "{}", run::summary(world))?;
    }
    Ok(())
}

/// Runs a script. If a signal cannot stop it, the program ends.
fn run_until_stopped(
    script: &Path,
    start: Frame,
    setup: &Setup,
    console: &mut Console,
) -> (Frame, Ending) {
    let (_running, has_ended) = mpsc::channel::<()>();
    let stop = setup.stop.clone();
    std::thread::spawn(move || {
        while has_ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            if stop.has_failed() {
                std::process::exit(signals::exit_code().into());
            }
        }
    });
    lifescope_scripting::run(script, start, setup, console)
}

/// Refuses a zip that holds scripts, with a list to choose from.
fn refuse_zip(path: &Path) -> anyhow::Result<()> {
    let scripts = lifescope_scripting::scripts_in(path);
    if scripts.is_empty() {
        return Ok(());
    }
    let lines = scripts.iter().map(|it| format!("\n  lifescope script {}", quoted_path(it)));
    let lines: String = lines.collect();
    bail!("{} is a zip\nhelp: choose one of its scripts:{lines}", quoted_path(path))
}

/// Returns what the run is given, and remembers any copy of Golly that is named.
fn setup(arguments: &Arguments) -> anyhow::Result<Setup> {
    let data_folder = user_data_folder();
    let find_golly = |path: &Path| {
        lifescope_scripting::golly_folder(path).ok_or_else(|| {
            let help = "name the folder that holds Golly's Scripts and Patterns";
            anyhow!("{} is not a copy of Golly\nhelp: {help}", quoted_path(path))
        })
    };
    let golly = arguments.golly.as_deref().map(find_golly).transpose()?;
    if let Some(folder) = data_folder.as_deref().filter(|_| golly.is_some())
        && let Err(error) = Preferences::update(folder, |it| it.golly.clone_from(&golly))
    {
        messages::note(format!("that copy of Golly could not be remembered: {error}"));
    }
    let pattern_folder = arguments.pattern.as_deref().and_then(Path::parent).map(PathBuf::from);
    Ok(Setup {
        settings: arguments.engine.settings(),
        rule_folders: pattern_folder.into_iter().chain(arguments.reading.rules.clone()).collect(),
        data_folder,
        golly,
        seed: arguments.reading.seed,
        default_board: None,
        stop: Stop::when(signals::was_received),
    })
}

/// Returns the one layer that the script starts on.
fn first_frame(arguments: &Arguments) -> anyhow::Result<Frame> {
    let world = match &arguments.pattern {
        Some(pattern) => arguments.reading.load(pattern, Board::INFINITE)?,
        None => source::empty(&arguments.reading.read_options(Board::INFINITE)?)?,
    };
    let mut tab = TabContents::new(world);
    if arguments.pattern.is_none() {
        tab.camera.look_at(&Default::default(), EMPTY_CELL_SIZE, 0);
    }
    let file = arguments.pattern.as_deref().filter(|path| path.is_file());
    tab.name = file.map(file_name).or_else(|| tab.world.notes().name.clone());
    tab.file = file.map(std::path::absolute).transpose()?;
    tab.selection.clone_from(&arguments.select);
    let board = tab.world.board();
    if let Some((area, selection)) = board.area().zip(tab.selection.as_ref())
        && !area.contains(selection)
    {
        let Rect { x, y, .. } = area;
        bail!("the selection is not all on {board}\nhelp: that board starts at x = {x}, y = {y}");
    }
    Ok(Frame { tabs: vec![tab], shown: 0, appearance: Default::default(), colors: None })
}

/// Reads a file of text.
fn read_text(path: &Path) -> anyhow::Result<String> {
    let bytes = std::fs::read(path).with_context(|| messages::cannot_read(path))?;
    Ok(format::decode(&bytes).replace("\r\n", "\n"))
}

/// Saves any cells that a script has left beside the file that they were meant for.
fn keep_unfinished(world: &World, file: Option<&Path>) {
    if let Some(file) = file.filter(|_| !world.pattern().is_empty()) {
        messages::note(match run::save_beside(world, file, "unfinished") {
            Ok(saved) => format!("the cells that the script left are in {}", quoted_path(&saved)),
            Err(error) => lifescope_text::process::remedies::describe(&error),
        });
    }
}

/// Returns a script's error, with any help.
fn describe(error: &ScriptError) -> anyhow::Error {
    let lines: Vec<String> = error.message.lines().map(printable).collect();
    let help = "\nhelp: install Golly, or name a copy once with --golly DIR";
    anyhow!("{}{}", lines.join("\n"), if error.needs_golly { help } else { "" })
}

/// Reads `X,Y,W,H`.
fn parse_area(text: &str) -> Result<Rect, &'static str> {
    let numbers: Vec<Option<i64>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    match numbers[..] {
        [Some(x), Some(y), Some(width @ 1..), Some(height @ 1..)] => {
            Ok(Rect::new(x, y, width, height))
        }
        _ => Err("write a column, a row, a width and a height, such as -5,-5,10,10"),
    }
}
