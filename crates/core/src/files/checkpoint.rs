//! The checkpoint of a long run: which run it is, and how far it has come.
//!
//! The file is a line of JSON, then the rows of the run's series, then the generation reached as
//! Macrocell, then a comment with a checksum of all those. So it also opens as a pattern.
//!
//! The series may be larger than memory, so it is copied in and out row by row.

use std::io::{self, BufRead, Write};

use flate2::{Crc, CrcWriter};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::format::{self, Format, ReadError, ReadOptions, WriteError, write};
use crate::model::rule::families::Family;
use crate::model::world::World;
use crate::random::{self, Symmetry};

/// The version of the file. Versions 1 and 2 have the series in their JSON. Under a range rule with
/// B0, version 1 holds the live cells themselves, and not those that differ from the background.
const VERSION: u32 = 3;

/// How far a run has come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The generation reached.
    pub world: World,
    /// The seed that was drawn for a random start.
    pub seed: Option<u64>,
    /// Whether its cells were computed wrongly, so that the run has to start again.
    pub must_restart: bool,
    run: RunId,
}

/// Everything that decides a run's result. Its numbers are decimal text, since they may be of any
/// size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct RunId {
    /// A checksum of the starting cells, rule, board and generation.
    start: u32,
    first: String,
    generations: String,
    /// The generations between the rows of a series.
    every: Option<String>,
}

/// The first line of the file.
#[derive(Serialize, Deserialize)]
struct Heading {
    lifescope_checkpoint: u32,
    #[serde(rename = "job")]
    run: RunId,
    seed: Option<u64>,
    /// The rows of the series, before version 3.
    #[serde(default, skip_serializing)]
    series: String,
}

/// The field of the first line that every version has.
#[derive(Deserialize)]
struct Version {
    lifescope_checkpoint: u64,
}

impl Heading {
    /// Reads the first line of a file.
    fn parse(line: &[u8]) -> Result<Self, ReadError> {
        match serde_json::from_slice(line).map(|it: Version| it.lifescope_checkpoint) {
            Ok(version) if (1..=VERSION.into()).contains(&version) => {
                serde_json::from_slice(line).map_err(|_| damaged())
            }
            Ok(version) => {
                let cause = format!("it has version {version}, from a later Lifescope");
                Err(ReadError::new(cause, "go on with the Lifescope that wrote it"))
            }
            Err(_) if line.starts_with(br#"{"lifescope_checkpoint""#) => Err(damaged()),
            Err(_) => Err(ReadError::new("it is not a run's checkpoint", "name a new file")),
        }
    }
}

impl Checkpoint {
    /// Starts a run that advances by `generations`. If it has a series, `every` is the generations
    /// between its rows.
    pub fn new(
        start: World,
        generations: &BigUint,
        every: Option<&BigUint>,
    ) -> Result<Self, WriteError> {
        let mut sum = CrcWriter::new(io::sink());
        let bare = start.clone().with_notes(Default::default());
        write(&bare, Format::Macrocell, &mut sum)?;
        let generations = generations.to_string();
        let every = every.map(BigUint::to_string);
        let run = RunId {
            start: sum.crc().sum(),
            first: start.generation.to_string(),
            generations,
            every,
        };
        Ok(Self { world: start, seed: None, must_restart: false, run })
    }

    /// Says how its run differs from that of another checkpoint, if it does.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let (own, other) = (&self.run, &other.run);
        let differences = [
            (own.start != other.start, "another pattern, rule or board"),
            (own.generations != other.generations, "another count of generations"),
            (own.every != other.every, "another series"),
        ];
        differences.into_iter().find(|difference| difference.0).map(|difference| difference.1)
    }

    /// Says whether this run has finished, and `other` is the same command started on its result.
    pub fn led_to(&self, other: &Self) -> bool {
        let RunId { first, generations, every, .. } = &self.run;
        let goal =
            first.parse::<BigUint>().and_then(|first| Ok(first + generations.parse::<BigUint>()?));
        goal.is_ok_and(|goal| goal == self.world.generation)
            && (generations, every) == (&other.run.generations, &other.run.every)
            && self.world.clone().with_notes(other.world.notes.clone()) == other.world
    }

    /// Writes the file. `series` is lines of numbers and names.
    pub fn write(&self, series: impl BufRead, out: impl Write) -> Result<(), WriteError> {
        let mut out = CrcWriter::new(out);
        let heading = Heading {
            lifescope_checkpoint: VERSION,
            run: self.run.clone(),
            seed: self.seed,
            series: String::new(),
        };
        writeln!(out, "{}", serde_json::json!(heading))?;
        for row in series.split(b'\n') {
            let mut row = row?;
            row.push(b'\n');
            out.write_all(&row)?;
        }
        write(&self.world, Format::Macrocell, &mut out)?;
        let ending = ending(out.crc());
        Ok(out.write_all(ending.as_bytes())?)
    }

    /// Reads what [`Checkpoint::write`] wrote, in this release or an earlier one, and copies its
    /// rows to `series`. The outer error is a failure to read or write, and the inner one a bad
    /// file.
    pub fn read(
        mut file: impl BufRead,
        mut series: impl Write,
    ) -> io::Result<Result<Self, ReadError>> {
        let mut sum = Crc::new();
        let heading = match Heading::parse(&read_line(&mut file, &mut sum)?) {
            Ok(heading) => heading,
            Err(error) => return Ok(Err(error)),
        };
        series.write_all(heading.series.as_bytes())?;
        // The rows end where `[M2]` starts the cells.
        while file.fill_buf()?.first().is_some_and(|&next| next != b'[') {
            series.write_all(&read_line(&mut file, &mut sum)?)?;
        }
        let mut rest = Vec::new();
        file.read_to_end(&mut rest)?;
        Ok(Self::parse(heading, &rest, sum))
    }

    /// Makes a checkpoint from a file's heading, and all that comes after its rows. `sum` is the
    /// checksum up to there.
    fn parse(heading: Heading, rest: &[u8], mut sum: Crc) -> Result<Self, ReadError> {
        let Heading { lifescope_checkpoint: version, run, seed, .. } = heading;
        sum.update(&rest[..rest.len().saturating_sub(ending(&sum).len())]);
        let cells = rest.strip_suffix(ending(&sum).as_bytes()).ok_or_else(damaged)?;
        let world = format::read(cells, &ReadOptions::default())?.world;
        let is_range_b0 = matches!(world.rule.family(), Family::Range(_)) && world.rule.has_b0();
        let mut checkpoint = Self { world, seed, must_restart: false, run };
        if version == 1 && is_range_b0 {
            checkpoint.upgrade_range_b0();
        }
        Ok(checkpoint)
    }

    /// Converts a version 1 run of a range rule with B0, if its cells are still of use.
    ///
    /// They are if the background flashes, the run started at an even generation, and the board has
    /// no outside. Then even generations are the same in both versions, and odd ones are inverted.
    /// In any other case the starting pattern now means other cells, or the series has other
    /// numbers.
    fn upgrade_range_b0(&mut self) {
        let World { pattern, rule, board, generation, .. } = &mut self.world;
        let started_even = self.run.first.ends_with(['0', '2', '4', '6', '8']);
        let is_usable =
            rule.alternates() && started_even && board.wraps() && self.run.every.is_none();
        match board.width().zip(board.height()).filter(|_| is_usable) {
            Some((width, height)) if generation.bit(0) => {
                let full = random::fill(width, height, 1.0, Symmetry::C1, 0);
                *pattern = full.translated(board.left(), board.top()).without(pattern);
            }
            Some(_) => {}
            None => self.must_restart = true,
        }
    }
}

/// Reads a line with its ending, and adds it to `sum`.
fn read_line(file: &mut impl BufRead, sum: &mut Crc) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    file.read_until(b'\n', &mut line)?;
    sum.update(&line);
    Ok(line)
}

/// Says that a checkpoint is damaged.
fn damaged() -> ReadError {
    ReadError::new("the checkpoint is damaged", "remove it to start again")
}

/// Returns the last line of a file whose other lines have this checksum.
fn ending(sum: &Crc) -> String {
    format!("#C {}checksum {:08x}\n", format::comments::notes::OWN_PREFIX, sum.sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A checkpoint comes back as it was, and not at all if it is cut short or has a byte changed.
    #[test]
    fn damage_is_always_noticed() {
        let start = crate::library::find("glider").unwrap().world();
        let mut checkpoint = Checkpoint::new(start, &100_u8.into(), Some(&10_u8.into())).unwrap();
        checkpoint.seed = Some(u64::MAX);
        let rows = b"generation\n0,5\n";
        let mut bytes = Vec::new();
        let mut copied = Vec::new();
        checkpoint.write(&rows[..], &mut bytes).unwrap();
        assert_eq!(Checkpoint::read(&bytes[..], &mut copied).unwrap().as_ref(), Ok(&checkpoint));
        assert_eq!(copied, rows);
        let is_refused = |bytes: &[u8]| Checkpoint::read(bytes, io::sink()).unwrap().is_err();
        assert_eq!(format::read(&bytes, &Default::default()).unwrap().world, checkpoint.world);
        for at in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[at] ^= 1;
            assert!(is_refused(&changed) && is_refused(&bytes[..at]));
        }
    }
}
