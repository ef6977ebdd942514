//! Runs one generic kernel on the widest vectors that the processor has.
//!
//! A kernel is a [`Job`], written once over the [`Vector`] trait. [`InstructionSet::run`] compiles
//! it for each instruction set, so all that it calls on a vector must be `#[inline(always)]`.
//!
//! # Invariants
//! - An `InstructionSet` is made only after its instructions have been detected.
//! - The vector types are private, so code reaches one only through `InstructionSet::run`. That is
//!   why their safe methods may use those instructions.

#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod neon;
mod vector;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use vector::{LINE_WORDS, Line, Vector};

/// A computation that can run on any kind of vector.
pub(crate) trait Job {
    /// What it gives.
    type Output;

    /// Does the work. It must be `#[inline(always)]`.
    fn run<V: Vector>(self) -> Self::Output;
}

/// Vector instructions that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct InstructionSet(Kind);

/// The instruction sets that there are kernels for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
    Words,
}

impl InstructionSet {
    /// Lists those that this processor has, widest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let kinds = [
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx512, is_x86_feature_detected!("avx512f")),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "aarch64")]
            (Kind::Neon, std::arch::is_aarch64_feature_detected!("neon")),
            #[cfg(target_feature = "simd128")]
            (Kind::Simd128, true),
            (Kind::Words, true),
        ];
        kinds.into_iter().filter(|&(_, is_there)| is_there).map(|(kind, _)| Self(kind))
    }

    /// Returns the one that `LIFESCOPE_VECTORS` names, if the processor has it, or else the widest.
    pub(crate) fn best() -> Self {
        static BEST: std::sync::LazyLock<InstructionSet> = std::sync::LazyLock::new(|| {
            let asked = std::env::var("LIFESCOPE_VECTORS").unwrap_or_default();
            let named = InstructionSet::available().find(|set| set.name() == asked);
            named.or(InstructionSet::available().next()).unwrap_or(InstructionSet(Kind::Words))
        });
        *BEST
    }

    /// Returns its name in lower case.
    pub(crate) fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => "avx2",
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => "neon",
            #[cfg(target_feature = "simd128")]
            Kind::Simd128 => "simd128",
            Kind::Words => "words",
        }
    }

    /// Returns roughly how many times longer than AVX-512 it takes over the same logic.
    pub(crate) fn slowness(self) -> f64 {
        match self.name() {
            "avx512" => 1.0,
            "avx2" => 2.2,
            "neon" | "simd128" => 4.0,
            _ => 8.0,
        }
    }

    /// Runs a job with these instructions.
    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            // SAFETY: this kind is made only where AVX-512F was detected.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { x86::with_avx512(job) },
            // SAFETY: this kind is made only where AVX2 was detected.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { x86::with_avx2(job) },
            // SAFETY: this kind is made only where NEON was detected.
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => unsafe { neon::with_neon(job) },
            #[cfg(target_feature = "simd128")]
            Kind::Simd128 => wasm::with_simd128(job),
            Kind::Words => with_words(job),
        }
    }
}

/// Runs a job on plain words.
#[inline(never)]
fn with_words<J: Job>(job: J) -> J::Output {
    job.run::<u64>()
}
