//! Large arrays: allocation that may fail, huge pages, and prefetching.
//!
//! The engines spend most of their time waiting on cache misses, and huge pages avoid those in the
//! page tables. Everything that this module tells the system is only a hint, and changes no value.

#![allow(unsafe_code)]

use bytemuck::Zeroable;

/// The size of a huge page.
const HUGE_PAGE: usize = 2 << 20;

/// Returns an empty array with room for `capacity` items, or `None` if the system refuses.
pub(crate) fn reserved<T>(capacity: usize) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).ok()?;
    #[cfg(target_os = "linux")]
    advise(items.spare_capacity_mut(), libc::MADV_HUGEPAGE);
    Some(items)
}

/// Returns an array that holds `length` zeros, and the index at which they start. If they are many,
/// they start on a huge page, and the memory before and after them is never touched.
pub(super) fn zeroed_in_huge_pages(length: usize) -> Option<(Vec<u64>, usize)> {
    let page_words = HUGE_PAGE / size_of::<u64>();
    if length < page_words / 4 || !cfg!(target_os = "linux") {
        return Some((zeroed(length)?, 0));
    }
    let padded = length.next_multiple_of(page_words).checked_add(page_words)?;
    let mut words: Vec<u64> = bytemuck::try_zeroed_vec(padded).ok()?;
    let start = words.as_ptr().align_offset(HUGE_PAGE).min(page_words);
    #[cfg(target_os = "linux")]
    advise(&mut words, libc::MADV_HUGEPAGE);
    // A page that is read before it is written would first be mapped to a shared page of zeros.
    words[start..][..length].iter_mut().step_by(512).for_each(|it| *it = std::hint::black_box(0));
    Some((words, start))
}

/// Returns an array of `length` zeros, or `None` if the system refuses.
pub(super) fn zeroed<T: Zeroable + Clone>(length: usize) -> Option<Vec<T>> {
    let mut items = reserved(length)?;
    items.resize(length, T::zeroed());
    Some(items)
}

/// Makes room for `extra` more items in an array that will never hold more than `most`.
///
/// Untouched pages cost nothing, so it grows sixteenfold, and the last copy is a small one.
pub(super) fn make_room<T: Copy>(items: &mut Vec<T>, extra: usize, most: usize) -> Option<()> {
    let needed = items.len() + extra;
    if needed > items.capacity() {
        let sizes = std::iter::successors(Some(most), |size| Some(size / 16));
        let size = sizes.take_while(|&size| size >= needed.max(1)).last()?;
        let mut larger = reserved(size).or_else(|| reserved(2 * needed))?;
        larger.extend_from_slice(items);
        *items = larger;
    }
    Some(())
}

/// Lets the system take back the pages past an array's end.
pub(super) fn release_spare<T>(items: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    advise(items.spare_capacity_mut(), libc::MADV_DONTNEED);
    #[cfg(not(target_os = "linux"))]
    let _ = items;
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

/// Starts fetching a value into the cache.
#[inline(always)]
pub(super) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and the address is that of a value.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
