//! Vectors for WebAssembly, in a build that has its SIMD instructions.

use std::arch::wasm32::*;

use bytemuck::{Pod, Zeroable};

use super::vector::{Kernel, Vector, intrinsic_methods};

/// Runs a kernel on two words at a time.
#[inline(never)]
pub(super) fn with_simd128<J: Kernel>(kernel: J) -> J::Output {
    kernel.run::<Simd128>()
}

/// Two words.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Simd128(v128);

// SAFETY: any 128 bits are a vector.
unsafe impl Zeroable for Simd128 {}
// SAFETY: any 128 bits are a vector, and it has no padding.
unsafe impl Pod for Simd128 {}

#[allow(unused_unsafe)]
impl Vector for Simd128 {
    const LANES: usize = 2;

    intrinsic_methods! {
        fn splat(word: u64) => u64x2_splat(word);
        fn and(self, other: Self) => v128_and(self.0, other.0);
        fn or(self, other: Self) => v128_or(self.0, other.0);
        fn xor(self, other: Self) => v128_xor(self.0, other.0);
        fn and_not(self, other: Self) => v128_andnot(self.0, other.0);
        fn shift_up(self, bits: u32) => u64x2_shl(self.0, bits);
        fn shift_down(self, bits: u32) => u64x2_shr(self.0, bits);
        fn slide(self, next: Self) => u64x2_shuffle::<1, 2>(self.0, next.0);
        fn zip_first(self, other: Self) => u32x4_shuffle::<0, 4, 1, 5>(self.0, other.0);
        fn zip_last(self, other: Self) => u32x4_shuffle::<2, 6, 3, 7>(self.0, other.0);
        fn look_up(self, table: u128) => u8x16_swizzle(u64x2(table as u64, (table >> 64) as u64), self.0);
        fn select_bytes(self, set: Self, clear: Self) => v128_bitselect(set.0, clear.0, i8x16_shr(self.0, 7));
        fn zero_bytes(self) => u8x16_eq(self.0, u8x16_splat(0));
        fn select(self, set: Self, clear: Self) => v128_bitselect(set.0, clear.0, self.0);
    }
}
