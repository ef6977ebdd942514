//! The few operations that the kernels need, and their plain form on one word.

use bytemuck::{Pod, Zeroable};

/// The number of words in a line.
pub(crate) const LINE_WORDS: usize = 8;
/// The lowest bit of each byte of a word.
pub(crate) const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// 512 bits: one cache line, and a whole number of vectors of any kind. Comments call it a *line*,
/// and each of its words a *lane*.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Bits512(pub(crate) [u64; LINE_WORDS]);

impl Bits512 {
    /// Moves each word to the next lane, and puts `first` in the lane that is left.
    #[inline(always)]
    pub(crate) fn shifted_to_next_lane(self, first: u64) -> Self {
        let [a, b, c, d, e, f, g, _] = self.0;
        Self([first, a, b, c, d, e, f, g])
    }

    /// Moves each word to the lane before, and puts `last` in the lane that is left.
    #[inline(always)]
    pub(crate) fn shifted_to_previous_lane(self, last: u64) -> Self {
        let [_, b, c, d, e, f, g, h] = self.0;
        Self([b, c, d, e, f, g, h, last])
    }
}

/// Some words side by side, each in its own lane.
pub(crate) trait Vector: Pod {
    /// The number of words.
    const LANES: usize;
    /// The number of vectors in a line.
    const PARTS: usize = LINE_WORDS / Self::LANES;
    /// The number of 32-bit halves of words.
    const HALVES: usize = 2 * Self::LANES;
    /// Whether any function of three inputs is one instruction.
    const HAS_TERNARY: bool = false;

    /// Puts `word` in every lane.
    fn splat(word: u64) -> Self;
    /// Keeps the bits set in both.
    fn and(self, other: Self) -> Self;
    /// Keeps the bits set in either.
    fn or(self, other: Self) -> Self;
    /// Keeps the bits set in just one.
    fn xor(self, other: Self) -> Self;
    /// Keeps the bits that are not set in `other`.
    fn and_not(self, other: Self) -> Self;
    /// Shifts each word towards its high bit, by less than 64.
    fn shift_up(self, bits: u32) -> Self;
    /// Shifts each word towards its low bit, by less than 64.
    fn shift_down(self, bits: u32) -> Self;
    /// Drops the first lane, and ends with the first lane of `next`.
    fn slide(self, next: Self) -> Self;
    /// Takes the 32-bit halves of both in turn, until a vector is full.
    fn zip_first(self, other: Self) -> Self;
    /// Takes in turn the halves that `zip_first` leaves.
    fn zip_last(self, other: Self) -> Self;
    /// Replaces each byte, which must be under 16, with that byte of `table`, from its lowest.
    fn look_up(self, table: u128) -> Self;
    /// Takes each byte from `set` where the high bit of this one's is set, and else from `clear`.
    fn select_bytes(self, set: Self, clear: Self) -> Self;
    /// Makes each byte all ones if it is 0, and otherwise 0.
    fn zero_bytes(self) -> Self;

    /// Swaps the rows and columns of a square of 32-bit halves, which is `HALVES` vectors.
    #[inline(always)]
    fn transpose(square: &mut [Self]) {
        for _ in 0..Self::HALVES.ilog2() {
            let mut zipped = [Self::zeroed(); 2 * LINE_WORDS];
            for index in 0..Self::LANES {
                let (first, second) = (square[index], square[index + Self::LANES]);
                zipped[2 * index] = first.zip_first(second);
                zipped[2 * index + 1] = first.zip_last(second);
            }
            square[..Self::HALVES].copy_from_slice(&zipped[..Self::HALVES]);
        }
    }

    /// Returns the 32-bit halves of its words.
    #[inline(always)]
    fn halves(&self) -> &[u32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    /// Reads one part of a line.
    #[inline(always)]
    fn load(line: &Bits512, part: usize) -> Self {
        bytemuck::must_cast_slice(std::slice::from_ref(line))[part]
    }

    /// Writes one part of a line.
    #[inline(always)]
    fn store(self, line: &mut Bits512, part: usize) {
        bytemuck::must_cast_slice_mut(std::slice::from_mut(line))[part] = self;
    }

    /// Reads the first words of a slice, which need not be aligned.
    #[inline(always)]
    fn read(words: &[u64]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::must_cast_slice(&words[..Self::LANES]))
    }

    /// Writes the first words of a slice, which need not be aligned.
    #[inline(always)]
    fn write(self, words: &mut [u64]) {
        words[..Self::LANES].copy_from_slice(self.words());
    }

    /// Returns its words.
    #[inline(always)]
    fn words(&self) -> &[u64] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    /// Returns the bits that are set in any lane.
    #[inline(always)]
    fn any_lane(self) -> u64 {
        self.words().iter().fold(0, |any, word| any | word)
    }

    /// Returns a bit for each lane that is not 0.
    #[inline(always)]
    fn nonzero_lanes(self) -> u64 {
        self.words().iter().rev().fold(0, |lanes, &word| lanes << 1 | u64::from(word != 0))
    }

    /// Takes each bit from `set` where this has it set, and from `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        if Self::HAS_TERNARY {
            Self::ternary::<0xca>(self, set, clear)
        } else {
            self.and(set).or(clear.and_not(self))
        }
    }

    /// Gives, for each three bits `a`, `b` and `c`, bit number `4a + 2b + c` of `TABLE`.
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let mut result = Self::zeroed();
        for row in (0..8).filter(|row| TABLE >> row & 1 == 1) {
            let mut term = Self::splat(u64::MAX);
            for (input, bit) in [(a, 4), (b, 2), (c, 1)] {
                term = if row & bit == 0 { term.and_not(input) } else { term.and(input) };
            }
            result = result.or(term);
        }
        result
    }
}

/// A computation that can run on any kind of vector.
pub(crate) trait Kernel {
    /// Its result.
    type Output;

    /// Does the work. It must be `#[inline(always)]`.
    fn run<V: Vector>(self) -> Self::Output;
}

impl Vector for u64 {
    const LANES: usize = 1;

    /// Returns the word.
    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }

    /// Keeps the bits set in both.
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    /// Keeps the bits set in either.
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    /// Keeps the bits set in just one.
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    /// Keeps the bits that are not set in `other`.
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & !other
    }

    /// Shifts towards the high bit.
    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        self << bits
    }

    /// Shifts towards the low bit.
    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        self >> bits
    }

    /// Returns the next word.
    #[inline(always)]
    fn slide(self, next: Self) -> Self {
        next
    }

    /// Joins the low halves.
    #[inline(always)]
    fn zip_first(self, other: Self) -> Self {
        self & 0xffff_ffff | other << 32
    }

    /// Joins the high halves.
    #[inline(always)]
    fn zip_last(self, other: Self) -> Self {
        self >> 32 | other & !0xffff_ffff
    }

    /// Looks up one byte at a time.
    #[inline(always)]
    fn look_up(self, table: u128) -> Self {
        let table = table.to_le_bytes();
        Self::from_le_bytes(self.to_le_bytes().map(|byte| table[usize::from(byte % 16)]))
    }

    /// Spreads each high bit over its byte, and selects by that.
    #[inline(always)]
    fn select_bytes(self, set: Self, clear: Self) -> Self {
        ((self >> 7 & LOW_BITS) * 0xff).select(set, clear)
    }

    /// Carries any low bit of each byte into its high bit, and spreads that.
    #[inline(always)]
    fn zero_bytes(self) -> Self {
        let seven = 0x7f * LOW_BITS;
        (!(((self & seven) + seven) | self) >> 7 & LOW_BITS) * 0xff
    }
}

/// Writes `Vector`'s methods for a wrapper around a register, each from one expression.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! intrinsic_methods {
    ($(fn $name:ident $(<const $table:ident>)? ($($argument:tt)*) => $body:expr;)*) => {$(
        /// Does what the trait describes, with this type's own instructions.
        #[inline(always)]
        fn $name $(<const $table: i32>)? ($($argument)*) -> Self {
            // SAFETY: this type is reached only through `InstructionSet::run`, which has checked
            // that the processor has these instructions. None of them touches memory.
            Self(unsafe { $body })
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
pub(super) use intrinsic_methods;
