//! The limits on what is read and written. Anything past a limit is refused at once.

/// The most bytes in a pattern file. A full 65,536×65,536 board takes about 4 GiB.
pub const FILE_BYTES: u64 = 8 << 30;
/// The most bytes that are read from a pipe, or unpacked from a compressed file.
pub const INPUT_BYTES: u64 = 2 << 30;
/// A compressed file may unpack to this many bytes, however small it is.
pub const UNPACKED_BYTES: u64 = 256 << 20;
/// Past [`UNPACKED_BYTES`], a compressed file may unpack to this many times its size.
pub const UNPACKED_RATIO: u64 = 100;
/// The most bytes in a rule file.
pub const RULE_FILE_BYTES: u64 = 64 << 20;
/// The furthest that a cell lies from the origin of a file that lists cells or runs.
pub const COORDINATE: i64 = 1 << 60;
/// The most digits in a file's generation number or position.
pub const DIGITS: usize = 610;
/// A Macrocell square has a side of at most 2 to this power.
pub const MACROCELL_DEPTH: u32 = 2000;
/// A count of generations is at most 10 to this power.
pub const COUNT_EXPONENT: u32 = 500;
/// The most squares in a random pattern.
pub const RANDOM_SQUARES: u64 = 1 << 32;
/// The longest side of a search's soup, or of its torus.
pub const SOUP_SIDE: u32 = 4096;
/// The most live cells written as RLE.
pub const RLE_CELLS: u64 = 3_000_000_000;
/// The most live cells written as a list of coordinates.
pub const LISTED_CELLS: u64 = 100_000_000;
/// The most squares, live or dead, written with one character each.
pub const GRID_SQUARES: u64 = 100_000_000;
/// The longest period that is looked for when writing an apgcode.
pub const APGCODE_PERIOD: u64 = 10_000;
/// The most cells, and the longest side, of a pattern written as an apgcode.
pub const APGCODE_SIZE: u64 = 100_000;
/// The most bytes in a checked answer.
pub const ANSWER_BYTES: u64 = 64 << 20;
/// The highest generation that a checked answer may show.
pub const CHECKED_GENERATION: u64 = 1_000_000;

/// Returns the most 64×64 tiles that a text of `length` bytes may put cells in.
pub(crate) fn tiles(length: usize) -> usize {
    length.saturating_mul(2).saturating_add(1 << 17).min(1 << 24)
}

/// Returns the most bytes that a compressed file of `length` bytes may unpack to.
pub(crate) fn unpacked_bytes(length: usize) -> u64 {
    (length as u64).saturating_mul(UNPACKED_RATIO).clamp(UNPACKED_BYTES, INPUT_BYTES)
}
