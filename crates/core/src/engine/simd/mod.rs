//! Runs one generic kernel on the widest vectors that the processor has.
//!
//! A [`Kernel`] is written once, over the [`Vector`] trait. [`InstructionSet::run`] compiles it for
//! each instruction set, so everything that it calls on a vector must be `#[inline(always)]`.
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

pub(crate) use vector::{Bits512, Kernel, LINE_WORDS, LOW_BITS, Vector};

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
    /// The best that this processor has, under another's name, and so at that one's costs.
    #[cfg(test)]
    Named(&'static str),
}

impl InstructionSet {
    /// Lists those that this processor has, widest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let kinds = [
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx512, x86::has_avx512()),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "aarch64")]
            (Kind::Neon, std::arch::is_aarch64_feature_detected!("neon")),
            #[cfg(target_feature = "simd128")]
            (Kind::Simd128, true),
            (Kind::Words, true),
        ];
        kinds.into_iter().filter(|&(_, is_there)| is_there).map(|(kind, _)| Self(kind))
    }

    /// Lists stand-ins for every instruction set, which have their costs on any processor.
    #[cfg(test)]
    pub(crate) fn with_every_cost() -> [Self; 4] {
        ["avx512", "avx2", "neon", "words"].map(|name| Self(Kind::Named(name)))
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
            #[cfg(test)]
            Kind::Named(name) => name,
        }
    }

    /// Runs a kernel with these instructions.
    #[inline]
    pub(crate) fn run<J: Kernel>(self, kernel: J) -> J::Output {
        match self.0 {
            // SAFETY: this kind is made only where `has_avx512` is true.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { x86::with_avx512(kernel) },
            // SAFETY: this kind is made only where `has_avx2` is true.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { x86::with_avx2(kernel) },
            // SAFETY: this kind is made only where NEON was detected.
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => unsafe { neon::with_neon(kernel) },
            // A module with these instructions loads only where they run, so it needs no other kernel.
            #[cfg(target_feature = "simd128")]
            Kind::Simd128 | Kind::Words => wasm::with_simd128(kernel),
            #[cfg(not(target_feature = "simd128"))]
            Kind::Words => with_words(kernel),
            #[cfg(test)]
            Kind::Named(_) => Self::best().run(kernel),
        }
    }
}

/// Runs a kernel on plain words.
#[cfg(not(target_feature = "simd128"))]
#[inline(never)]
fn with_words<J: Kernel>(kernel: J) -> J::Output {
    kernel.run::<u64>()
}
