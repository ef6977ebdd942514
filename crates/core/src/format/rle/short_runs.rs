//! The RLE reader's fast path: it reads short runs such as `3o2bo` eight bytes at a time.
//!
//! A reader that branches on each byte is slow on a random soup, because the processor cannot
//! predict the branches. This one works in two passes that have no such branches:
//!
//! 1. Each byte becomes a code, in a loop that the compiler vectorises. A `b` or an `o` gets the
//!    length (1 to 9) and state of its run. A digit or a line end gets a run of length 0.
//! 2. A table gives the cells of two codes at once.
//!
//! Anything else, such as `$` or a count of 10 or more, is left to the general reader in `data`.

use crate::format::read::row_builder::RowBuilder;

/// How many bytes the first pass encodes at a time.
const WINDOW: usize = 2048;
/// How many codes the second pass reads at a time.
const STEP: usize = 8;
/// In a code, marks a live run; the bits below are its length.
const LIVE: u8 = 16;
/// In a code, marks the start of an item that the general reader must take.
const OTHER: u8 = 128;

/// For each pair of five-bit codes: 2 to the power of their total length, and their cells.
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

    /// Reads short runs from the item at `at`, and returns the offset of the first unread item.
    pub(super) fn read(&mut self, mut at: usize, builder: &mut RowBuilder) -> usize {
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
                push_cells(codes & !(u64::MAX << (8 * usable)), builder);
                return at + usable as usize;
            }
            push_cells(codes, builder);
            at += STEP;
        }
        at
    }

    /// Encodes up to `WINDOW` bytes from `start`, stopping between two items.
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

/// Returns the code of the byte `here`, given its two neighbours.
#[inline(always)]
fn code_of(before: u8, here: u8, after: u8) -> u8 {
    let mask = |condition: bool| u8::from(condition).wrapping_neg();
    let is_letter = |byte: u8| mask(byte == b'b') | mask(byte == b'o');
    let is_count = |byte: u8| mask(byte.wrapping_sub(b'1') < 9);
    let length = (is_count(before) & before & 15).max(1);
    let is_empty_run =
        mask(here == b'\n') | mask(here == b'\r') | is_count(here) & is_letter(after);
    is_letter(here) & length | mask(here == b'o') & LIVE | !(is_letter(here) | is_empty_run) & OTHER
}

/// Adds the cells of eight codes, at most 40 cells in all. Starting from a single marker bit, it
/// shifts in the runs from last to first, so the marker's final position is the number of cells.
#[inline(always)]
fn push_cells(codes: u64, builder: &mut RowBuilder) {
    let low = 0x001f_001f_001f_001f;
    let pairs = codes & low | codes >> 3 & low << 5;
    let marked = [48, 32, 16, 0].into_iter().fold(1, |later: u64, shift| {
        let [scale, cells] = PAIRS[(pairs >> shift) as usize % 1024];
        later * u64::from(scale) + u64::from(cells)
    });
    let count = (marked | 1).ilog2();
    builder.push_bits(marked ^ 1 << count, count);
}
