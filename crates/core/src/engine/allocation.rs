//! Large arrays: allocation that may fail, sharing among threads, huge pages, and prefetching.
//!
//! The engines spend most of their time waiting on cache misses, and huge pages avoid those in the
//! page tables. Everything that this module tells the system is only a hint, and changes no value.

#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;

/// The size of a huge page.
const HUGE_PAGE: usize = 2 << 20;
/// The size of a cache line.
const CACHE_LINE: usize = 64;

/// Returns an empty array with room for `capacity` items, or `None` if the system refuses.
pub(crate) fn reserved<T>(capacity: usize) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).ok()?;
    #[cfg(target_os = "linux")]
    advise(items.spare_capacity_mut(), libc::MADV_HUGEPAGE);
    Some(items)
}

/// Returns an array of `length` zeros, or `None` if the system refuses.
pub(super) fn zeroed<T: Zeroable + Clone>(length: usize) -> Option<Vec<T>> {
    let mut items = reserved(length)?;
    items.resize(length, T::zeroed());
    Some(items)
}

/// An array of words that threads share. Pages that are never touched take no memory.
pub(super) struct SharedWords {
    /// The words, with some padding that aligns them.
    memory: Vec<AtomicU64>,
    /// Where the words are in `memory`.
    words: Range<usize>,
}

impl SharedWords {
    /// Makes `length` zeros that start on a cache line, or on a huge page if they are many. Returns
    /// `None` if the system refuses.
    pub(super) fn zeroed(length: usize) -> Option<Self> {
        let is_large = length >= HUGE_PAGE / 32 && cfg!(target_os = "linux");
        let alignment = if is_large { HUGE_PAGE } else { CACHE_LINE };
        let unit = alignment / size_of::<u64>();
        let padded = length.checked_next_multiple_of(unit)?.checked_add(unit)?;
        #[allow(unused_mut, reason = "only Linux takes advice")]
        let mut memory: Vec<AtomicU64> = bytemuck::try_zeroed_vec(padded).ok()?;
        let start = memory.as_ptr().align_offset(alignment).min(unit);
        #[cfg(target_os = "linux")]
        advise(&mut memory, libc::MADV_HUGEPAGE);
        Some(Self { memory, words: start..start + length })
    }

    /// Returns the words.
    #[inline(always)]
    pub(super) fn all(&self) -> &[AtomicU64] {
        // SAFETY: `zeroed` made `memory` longer than the range, and neither has changed since.
        unsafe { self.memory.get_unchecked(self.words.clone()) }
    }

    /// Returns the words to their only user, as plain numbers.
    pub(super) fn all_mut(&mut self) -> &mut [u64] {
        let words = &mut self.memory[self.words.clone()];
        // SAFETY: an atomic word is laid out as a plain one, and nothing else can reach these.
        unsafe { std::slice::from_raw_parts_mut(words.as_mut_ptr().cast(), words.len()) }
    }

    /// Writes to each page. One that is read first would be mapped twice: to shared zeros, and then
    /// to its own memory.
    pub(super) fn touch(&self) {
        self.all().iter().step_by(512).for_each(|word| word.store(0, Relaxed));
    }

    /// Lengthens an array that will never need more than `most` words, keeping its first `used`.
    ///
    /// Untouched pages cost nothing, so it grows sixteenfold, and the last copy is a small one.
    pub(super) fn grow(&mut self, used: usize, needed: usize, most: usize) -> Option<()> {
        if needed > self.words.len() {
            let sizes = std::iter::successors(Some(most), |size| Some(size / 16));
            let size = sizes.take_while(|&size| size >= needed).last()?;
            let mut larger = Self::zeroed(size).or_else(|| Self::zeroed(2 * needed))?;
            larger.all_mut()[..used].copy_from_slice(&self.all_mut()[..used]);
            *self = larger;
        }
        Some(())
    }

    /// Makes some words zero again, and lets the system take back their pages.
    pub(super) fn release(&mut self, range: Range<usize>) {
        let words = &mut self.all_mut()[range];
        words.fill(0);
        #[cfg(target_os = "linux")]
        advise(words, libc::MADV_DONTNEED);
    }
}

/// Advises the system about the whole huge pages within some memory, which must hold no values or
/// only zeros.
#[cfg(target_os = "linux")]
fn advise<T>(memory: &mut [T], advice: libc::c_int) {
    let range = memory.as_mut_ptr_range();
    let start = range.start.addr().next_multiple_of(HUGE_PAGE);
    let end = range.end.addr() / HUGE_PAGE * HUGE_PAGE;
    if start < end {
        // SAFETY: the range is whole pages inside memory that is borrowed here. It holds no values
        // or only zeros, so it does not matter if the system clears it.
        unsafe { libc::madvise(range.start.with_addr(start).cast(), end - start, advice) };
    }
}

/// Starts fetching an item into the cache. It saves the time to check that there is such an item.
#[inline(always)]
pub(super) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it faults at no address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit ARM processor has this instruction, and it faults at no address.
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) address,
            options(nostack, preserves_flags, readonly),
        );
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}
