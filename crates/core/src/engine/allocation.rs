//! Large arrays: allocation that may fail, huge pages, and prefetching.
//!
//! The engines spend most of their time waiting on cache misses, and huge pages avoid those in the
//! page tables. Everything that this module tells the system is only a hint, and changes no value.

#![allow(unsafe_code)]

use bytemuck::Zeroable;

/// An array's first bytes stay in small pages, as a short run would only pay to clear huge ones.
#[cfg(target_os = "linux")]
const SMALL: usize = 2 << 20;

/// Returns an empty array with room for `capacity` items, or `None` if the system refuses.
pub(crate) fn reserved<T>(capacity: usize) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).ok()?;
    #[cfg(target_os = "linux")]
    advise(&mut items, SMALL, libc::MADV_HUGEPAGE);
    Some(items)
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
    advise(items, 0, libc::MADV_DONTNEED);
    #[cfg(not(target_os = "linux"))]
    let _ = items;
}

/// Advises the system about the whole huge pages that lie `gap` bytes or more past an array's end.
#[cfg(target_os = "linux")]
fn advise<T>(items: &mut Vec<T>, gap: usize, advice: libc::c_int) {
    const HUGE_PAGE: usize = 2 << 20;
    let spare = items.spare_capacity_mut().as_mut_ptr_range();
    let start = (spare.start.addr() + gap).next_multiple_of(HUGE_PAGE);
    let end = spare.end.addr() / HUGE_PAGE * HUGE_PAGE;
    if start < end {
        // SAFETY: the range is whole pages inside the array's own spare capacity, which holds no
        // values, so it does not matter if the system clears it.
        unsafe { libc::madvise(spare.start.with_addr(start).cast(), end - start, advice) };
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
