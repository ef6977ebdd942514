//! The timeline that Golly can save in a Macrocell file: a square for each recorded generation.
//!
//! Golly writes each frame's squares, and then the present pattern's. No square is written twice,
//! so the last one is the present pattern only if it comes after every frame.

use num_bigint::BigUint;

use crate::format::error::ReadError;
use crate::format::read::parsed::ParsedFile;
use crate::model::count::parse_count;
use crate::text::quoted;

/// What the `#FRAMES` and `#FRAME` lines say.
#[derive(Default)]
pub(super) struct Timeline {
    /// The generation of the first frame.
    start: BigUint,
    /// The generations from one frame to the next.
    step: BigUint,
    /// The number of each frame's square.
    frames: Vec<usize>,
    /// The number of the last square before the last frame's line.
    last_square: usize,
}

impl Timeline {
    /// Reads `#FRAMES count start step` or `#FRAME index square`, which follows `last_square`.
    pub(super) fn read(&mut self, line: &str, last_square: usize) -> Result<(), ReadError> {
        let damaged = || {
            let cause = format!("{} is not a line of a timeline", quoted(line));
            ReadError::new(cause, "the file is damaged; fetch or save it again")
        };
        let count = |text: &str| parse_count(&text.replace(',', "")).map_err(|_| damaged());
        match line.split_whitespace().take(5).collect::<Vec<_>>()[..] {
            ["#FRAMES", _, start, step] => {
                self.start = count(start)?;
                self.step = count(step)?;
            }
            ["#FRAME", _, square] => {
                let square = square.parse().ok().filter(|&square| square <= last_square);
                self.frames.push(square.ok_or_else(damaged)?);
                self.last_square = last_square;
            }
            _ => return Err(damaged()),
        }
        Ok(())
    }

    /// Returns the square to open, or `None` if there are no frames. That is the one of the file's
    /// generation. If the file does not show which that is, it is the last frame, and the file is
    /// given that frame's generation.
    pub(super) fn choose(&self, last_square: usize, file: &mut ParsedFile) -> Option<usize> {
        let last = self.frames.len().checked_sub(1)?;
        let generation = |index: usize| &self.start + &self.step * index;
        let square = if last_square > self.last_square {
            last_square
        } else {
            let index = (0..last).find(|&it| generation(it) == file.generation).unwrap_or(last);
            file.generation = generation(index);
            self.frames[index]
        };
        let notice = format!("only generation {} of its timeline was read", file.generation);
        file.notices.push(notice.into());
        Some(square)
    }
}
