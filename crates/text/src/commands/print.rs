//! `lifescope print`: writes the board at each generation.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::Args;
use lifescope_core::format::{self, WriteError};
use lifescope_core::{BigUint, Board, Simulation, parse_count};

use crate::options::{EngineOptions, PATTERN_HELP, PatternOptions};

/// The generations printed after the first, by default.
const DEFAULT_COUNT: u8 = 10;

/// The arguments of `print`.
#[derive(Args)]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pattern: PathBuf,
    /// How many generations to print after the first [default: 10, or no end with --step]
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: Option<BigUint>,
    /// Wait for Enter before each new generation; q ends
    #[arg(long)]
    step: bool,
    #[command(flatten)]
    reading: PatternOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

/// Prints the starting board, and then every generation.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let world = arguments.reading.load(&arguments.pattern, Board::CLASSIC)?;
    let count = arguments.generations.clone().or((!arguments.step).then(|| DEFAULT_COUNT.into()));
    let last = count.map(|count| world.generation() + count);
    let mut keyboard = arguments.step.then(|| keyboard(arguments.pattern == *"-")).transpose()?;
    let mut simulation = Simulation::new(world, arguments.engine.settings());
    let mut out = BufWriter::new(io::stdout().lock());
    loop {
        match format::write_generation(&simulation.world(), &mut out) {
            Err(WriteError::Unsuitable { cause, .. }) => {
                bail!(
                    "{cause}\nhelp: use `lifescope run` or `lifescope render` for so large a pattern"
                )
            }
            outcome => outcome?,
        }
        out.flush()?;
        let is_last = last.as_ref() == Some(simulation.generation());
        if is_last || !keyboard.as_deref_mut().map_or(Ok(true), wants_more)? {
            return Ok(());
        }
        simulation.advance(1)?;
    }
}

/// Opens standard input, or the terminal itself if the pattern was read from standard input.
fn keyboard(input_was_used: bool) -> anyhow::Result<Box<dyn BufRead>> {
    if !input_was_used {
        return Ok(Box::new(io::stdin().lock()));
    }
    let terminal = File::open(if cfg!(windows) { "CONIN$" } else { "/dev/tty" }).ok();
    let message = "--step needs a keyboard, and the pattern came from standard input\n\
                   help: put the pattern in a file";
    Ok(Box::new(BufReader::new(terminal.context(message)?)))
}

/// Waits for a line, and says whether it asks for another generation.
fn wants_more(keyboard: &mut (dyn BufRead + 'static)) -> io::Result<bool> {
    if io::stderr().is_terminal() {
        write!(io::stderr(), "Press Enter for the next generation, or q and Enter to stop: ")?;
    }
    let mut answer = Vec::new();
    let length = keyboard.read_until(b'\n', &mut answer)?;
    Ok(length > 0 && !matches!(answer.trim_ascii().first(), Some(b'q' | b'Q')))
}
