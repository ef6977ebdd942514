//! Vectors for x86-64 processors.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, must_cast};

use super::vector::{Kernel, Vector, intrinsic_methods};

/// Says whether the processor has AVX2, and the instructions on bits that came with it.
pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

/// Says whether it also has AVX-512, on words and on bytes.
pub(super) fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw")
}

/// Runs a kernel on eight words at a time.
#[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn with_avx512<J: Kernel>(kernel: J) -> J::Output {
    kernel.run::<Avx512>()
}

/// Runs a kernel on four words at a time.
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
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
        fn zip_first(self, other: Self) => _mm512_permutex2var_epi32(self.0, zip_order(0), other.0);
        fn zip_last(self, other: Self) => _mm512_permutex2var_epi32(self.0, zip_order(8), other.0);
        fn look_up(self, table: u128) => _mm512_shuffle_epi8(must_cast([table; 4]), self.0);
        fn select_bytes(self, set: Self, clear: Self)
            => _mm512_mask_blend_epi8(_mm512_movepi8_mask(self.0), clear.0, set.0);
        fn zero_bytes(self) => _mm512_movm_epi8(_mm512_testn_epi8_mask(self.0, self.0));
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

/// Numbers the halves of two vectors in turn, from the half `first` of each.
#[inline(always)]
fn zip_order(first: u32) -> __m512i {
    must_cast([0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23].map(|half| first + half))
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
        fn zip_first(self, other: Self) => _mm256_permute2x128_si256::<0x20>(
            _mm256_unpacklo_epi32(self.0, other.0),
            _mm256_unpackhi_epi32(self.0, other.0),
        );
        fn zip_last(self, other: Self) => _mm256_permute2x128_si256::<0x31>(
            _mm256_unpacklo_epi32(self.0, other.0),
            _mm256_unpackhi_epi32(self.0, other.0),
        );
        fn look_up(self, table: u128) => _mm256_shuffle_epi8(must_cast([table; 2]), self.0);
        fn select_bytes(self, set: Self, clear: Self) => _mm256_blendv_epi8(clear.0, set.0, self.0);
        fn zero_bytes(self) => _mm256_cmpeq_epi8(self.0, _mm256_setzero_si256());
    }

    /// Zips twice within each half of a vector, and then swaps halves, which takes half as many
    /// instructions as zipping whole vectors.
    #[inline(always)]
    fn transpose(square: &mut [Self]) {
        let square = &mut square[..8];
        let mut zipped = [square[0].0; 8];
        // SAFETY: this type is reached only where AVX2 was detected.
        unsafe {
            for first in [0, 4] {
                let [a, b, c, d] = [0, 1, 2, 3].map(|index| square[first + index].0);
                let low = (_mm256_unpacklo_epi32(a, c), _mm256_unpacklo_epi32(b, d));
                let high = (_mm256_unpackhi_epi32(a, c), _mm256_unpackhi_epi32(b, d));
                zipped[first] = _mm256_unpacklo_epi32(low.0, low.1);
                zipped[first + 1] = _mm256_unpackhi_epi32(low.0, low.1);
                zipped[first + 2] = _mm256_unpacklo_epi32(high.0, high.1);
                zipped[first + 3] = _mm256_unpackhi_epi32(high.0, high.1);
            }
            for index in 0..4 {
                let (upper, lower) = (zipped[index], zipped[index + 4]);
                square[index].0 = _mm256_permute2x128_si256::<0x20>(upper, lower);
                square[index + 4].0 = _mm256_permute2x128_si256::<0x31>(upper, lower);
            }
        }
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
