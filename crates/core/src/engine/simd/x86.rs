//! Vectors for x86-64 processors.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable};

use super::vector::{Kernel, Vector, intrinsic_methods};

/// Runs a kernel on eight words at a time.
#[target_feature(enable = "avx512f")]
pub(super) fn with_avx512<J: Kernel>(kernel: J) -> J::Output {
    kernel.run::<Avx512>()
}

/// Runs a kernel on four words at a time.
#[target_feature(enable = "avx2")]
pub(super) fn with_avx2<J: Kernel>(kernel: J) -> J::Output {
    kernel.run::<Avx2>()
}

/// Eight words.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    const LANES: usize = 8;
    const HAS_TERNARY: bool = true;

    intrinsic_methods! {
        fn splat(word: u64) => _mm512_set1_epi64(word as i64);
        fn and(self, other: Self) => _mm512_and_si512(self.0, other.0);
        fn or(self, other: Self) => _mm512_or_si512(self.0, other.0);
        fn xor(self, other: Self) => _mm512_xor_si512(self.0, other.0);
        fn and_not(self, other: Self) => _mm512_andnot_si512(other.0, self.0);
        fn shift_up(self, bits: u32) => _mm512_sllv_epi64(self.0, _mm512_set1_epi64(bits.into()));
        fn shift_down(self, bits: u32) => _mm512_srlv_epi64(self.0, _mm512_set1_epi64(bits.into()));
        fn slide(self, next: Self) => _mm512_alignr_epi64::<1>(next.0, self.0);
        fn ternary<const TABLE>(a: Self, b: Self, c: Self)
            => _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0);
    }

    /// Tests every lane in one instruction.
    #[inline(always)]
    fn nonzero_lanes(self) -> u64 {
        // SAFETY: this type is reached only where AVX-512F was detected.
        unsafe { _mm512_test_epi64_mask(self.0, self.0) }.into()
    }
}

/// Four words.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Avx2(__m256i);

impl Vector for Avx2 {
    const LANES: usize = 4;

    intrinsic_methods! {
        fn splat(word: u64) => _mm256_set1_epi64x(word as i64);
        fn and(self, other: Self) => _mm256_and_si256(self.0, other.0);
        fn or(self, other: Self) => _mm256_or_si256(self.0, other.0);
        fn xor(self, other: Self) => _mm256_xor_si256(self.0, other.0);
        fn and_not(self, other: Self) => _mm256_andnot_si256(other.0, self.0);
        fn shift_up(self, bits: u32) => _mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into()));
        fn shift_down(self, bits: u32)
            => _mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into()));
        fn slide(self, next: Self)
            => _mm256_alignr_epi8::<8>(_mm256_permute2x128_si256::<0x21>(self.0, next.0), self.0);
    }

    /// Compares every lane with 0, and gathers the results.
    #[inline(always)]
    fn nonzero_lanes(self) -> u64 {
        // SAFETY: this type is reached only where AVX2 was detected.
        let zero_lanes = unsafe {
            let are_zero = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(are_zero))
        };
        zero_lanes as u64 ^ 0b1111
    }
}
