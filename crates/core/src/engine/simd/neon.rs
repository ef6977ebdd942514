//! Vectors for 64-bit ARM processors.

use std::arch::aarch64::*;

use bytemuck::{Pod, Zeroable, must_cast};

use super::vector::{Kernel, Vector, intrinsic_methods};

/// Runs a kernel on two words at a time.
#[target_feature(enable = "neon")]
pub(super) fn with_neon<J: Kernel>(kernel: J) -> J::Output {
    kernel.run::<Neon>()
}

/// Two words.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Neon(uint64x2_t);

impl Vector for Neon {
    const LANES: usize = 2;

    intrinsic_methods! {
        fn splat(word: u64) => vdupq_n_u64(word);
        fn and(self, other: Self) => vandq_u64(self.0, other.0);
        fn or(self, other: Self) => vorrq_u64(self.0, other.0);
        fn xor(self, other: Self) => veorq_u64(self.0, other.0);
        fn and_not(self, other: Self) => vbicq_u64(self.0, other.0);
        fn shift_up(self, bits: u32) => vshlq_u64(self.0, vdupq_n_s64(bits.into()));
        fn shift_down(self, bits: u32) => vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits)));
        fn slide(self, next: Self) => vextq_u64::<1>(self.0, next.0);
        fn zip_first(self, other: Self) => must_cast(vzip1q_u32(must_cast(self), must_cast(other)));
        fn zip_last(self, other: Self) => must_cast(vzip2q_u32(must_cast(self), must_cast(other)));
        fn look_up(self, table: u128) => must_cast(vqtbl1q_u8(must_cast(table), must_cast(self)));
        fn select_bytes(self, set: Self, clear: Self)
            => vbslq_u64(must_cast(vcltzq_s8(must_cast(self))), set.0, clear.0);
        fn zero_bytes(self) => must_cast(vceqzq_u8(must_cast(self)));
        fn select(self, set: Self, clear: Self) => vbslq_u64(self.0, set.0, clear.0);
    }
}
