//! Reads runs of up to nine `b` or `o` eight bytes at a time, with no branch on what they say.
//!
//! In a random soup every such branch would be a coin toss. So a first pass, which the compiler
//! vectorises, turns each byte into a code: a letter gets its run's length and state, and a digit
//! or a line end gets an empty run. A table then gives the cells of two codes at once.

use crate::format::canvas::Canvas;

/// The bytes that are coded at one go.
const WINDOW: usize = 2048;
/// The bytes that are read at one step.
const STEP: usize = 8;
/// In a code, marks a live run; the bits below are its length.
const LIVE: u8 = 16;
/// In a code, marks the start of an item that the general reader must take.
const OTHER: u8 = 128;

/// For two codes of five bits each: 2 to the power of their length, and their cells.
static PAIRS: [[u32; 2]; 1024] = {
    let mut table = [[0; 2]; 1024];
    let mut index = 0;
    while index < 1024 {
        let (first, second) = (index as u32 % 32, index as u32 / 32);
        let cells = cells_of(first) | cells_of(second) << (first % 16);
        table[index] = [1 << (first % 16 + second % 16), cells];
        index += 1;
    }
    table
};

/// Returns the cells of one code, the first in the lowest bit.
const fn cells_of(code: u32) -> u32 {
    ((1 << (code % 16)) - 1) * (code / 16)
}

/// The codes of a stretch of run-length data.
pub(super) struct ShortRuns<'a> {
    data: &'a [u8],
    /// The bytes of `data` that `codes` stands for.
    coded: std::ops::Range<usize>,
    codes: [u8; WINDOW + STEP],
}

impl<'a> ShortRuns<'a> {
    /// Prepares to read `data`.
    pub(super) fn new(data: &'a [u8]) -> Self {
        Self { data, coded: 0..0, codes: [OTHER; WINDOW + STEP] }
    }

    /// Draws the short runs from `at`, the start of an item, and returns the start of the next.
    pub(super) fn read(&mut self, mut at: usize, canvas: &mut Canvas) -> usize {
        if !self.coded.contains(&at) {
            if at == 0 || at + 1 >= self.data.len() {
                return at;
            }
            self.encode(at);
        }
        let (steps, _) = self.codes[at - self.coded.start..].as_chunks::<STEP>();
        for step in steps {
            let codes = u64::from_le_bytes(*step);
            let others = codes & u64::from_le_bytes([OTHER; STEP]);
            if others != 0 {
                let usable = others.trailing_zeros() / 8;
                draw(codes & !(u64::MAX << (8 * usable)), canvas);
                return at + usable as usize;
            }
            draw(codes, canvas);
            at += STEP;
        }
        at
    }

    /// Codes a window of bytes from `start`, and ends it between two items.
    fn encode(&mut self, start: usize) {
        let mut length = WINDOW.min(self.data.len() - 1 - start);
        let [before, here, after] =
            [0, 1, 2].map(|shift| &self.data[start - 1 + shift..][..length]);
        let bytes = before.iter().zip(here).zip(after);
        for (code, ((&before, &here), &after)) in self.codes.iter_mut().zip(bytes) {
            *code = code_of(before, here, after);
        }
        length -= usize::from(here[length - 1].is_ascii_digit());
        self.codes[length..length + STEP].fill(OTHER);
        self.coded = start..start + length;
    }
}

/// Returns the code of a byte between two others.
#[inline(always)]
fn code_of(before: u8, here: u8, after: u8) -> u8 {
    let mask = |condition: bool| u8::from(condition).wrapping_neg();
    let is_letter = |byte: u8| mask(byte == b'b') | mask(byte == b'o');
    let is_count = |byte: u8| mask(byte.wrapping_sub(b'1') < 9);
    let length = (is_count(before) & before & 15).max(1);
    let is_silent = mask(here == b'\n') | mask(here == b'\r') | is_count(here) & is_letter(after);
    is_letter(here) & length | mask(here == b'o') & LIVE | !(is_letter(here) | is_silent) & OTHER
}

/// Draws the cells of eight codes, which are at most 40. They are gathered from the last to the
/// first below a marker bit, whose place then gives their number.
#[inline(always)]
fn draw(codes: u64, canvas: &mut Canvas) {
    let low = 0x001f_001f_001f_001f;
    let pairs = codes & low | codes >> 3 & low << 5;
    let marked = [48, 32, 16, 0].into_iter().fold(1, |later: u64, shift| {
        let [scale, cells] = PAIRS[(pairs >> shift) as usize % 1024];
        later * u64::from(scale) + u64::from(cells)
    });
    let count = (marked | 1).ilog2();
    canvas.push_bits(marked ^ 1 << count, count);
}
