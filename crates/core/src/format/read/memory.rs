//! Refuses a file before reading it would use up the memory, which would end the program.

use crate::format::error::ReadError;

/// Less than this is taken to be free without asking.
const SMALL: usize = 16 << 20;

/// Fails unless the system would now give the memory for `count` items of `size` bytes.
pub(crate) fn require(count: usize, size: usize) -> Result<(), ReadError> {
    let bytes = count.saturating_mul(size);
    let mut trial = Vec::<u8>::new();
    if bytes < SMALL || std::hint::black_box(&mut trial).try_reserve_exact(bytes).is_ok() {
        return Ok(());
    }
    let cause =
        format!("reading it needs another {} MiB of memory, which is not free", bytes >> 20);
    Err(ReadError::new(cause, "open it where there is more memory"))
}

/// Fails unless there is the memory to keep `size` bytes for each line of a text.
pub(crate) fn require_for_lines(text: &str, size: usize) -> Result<(), ReadError> {
    let count = |ending| memchr::memchr_iter(ending, text.as_bytes()).count();
    require(count(b'\n').max(count(b'\r')), size)
}
