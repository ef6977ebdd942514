//! Counts the live cells of many 3×3 blocks at once, with adders on whole vectors.
//!
//! Each row of three cells is added once, and that sum is used by the three blocks that hold it.
//! The total includes the middle cell, so Conway's rule is: alive at 3, and unchanged at 4.

use crate::engine::simd::Vector;

/// The sum of three bits, as `low + 2 * high`.
#[derive(Clone, Copy)]
pub(crate) struct Sum<V> {
    pub(crate) low: V,
    pub(crate) high: V,
}

impl<V: Vector> Sum<V> {
    /// Adds three bits. Calls that share `a` and `b` share part of the work.
    #[inline(always)]
    pub(crate) fn of(a: V, b: V, c: V) -> Self {
        if V::HAS_TERNARY {
            // The carry is taken from the sum, so that no input has to be copied twice.
            let low = V::ternary::<0x96>(c, a, b);
            Self { low, high: V::ternary::<0xd4>(a, b, low) }
        } else {
            let differ = a.xor(b);
            Self { low: differ.xor(c), high: a.and(b).or(differ.and(c)) }
        }
    }
}

/// Returns the low three bits of `ones + 2 * twos`.
#[inline(always)]
pub(super) fn low_bits<V: Vector>(ones: Sum<V>, twos: Sum<V>) -> [V; 3] {
    [ones.low, ones.high.xor(twos.low), ones.high.and(twos.low).xor(twos.high)]
}

/// A two-state rule that depends only on a cell and the count around it.
pub(crate) trait CountRule: Copy {
    /// Returns the next state of cells whose blocks hold `ones + 2 * twos` live cells.
    fn decide<V: Vector>(self, own: V, ones: Sum<V>, twos: Sum<V>) -> V;

    /// Returns the next state of cells, given the sums of the three rows of their blocks.
    #[inline(always)]
    fn next<V: Vector>(self, own: V, [a, b, c]: [Sum<V>; 3]) -> V {
        self.decide(own, Sum::of(a.low, b.low, c.low), Sum::of(a.high, b.high, c.high))
    }

    /// Returns the next state of some rows that are one word wide, given the rows above and below.
    #[inline(always)]
    fn next_rows<V: Vector>(self, above: V, own: V, below: V) -> V {
        let Sum { low, high } = Sum::of(above, own, below);
        let west = Sum { low: low.shift_up(1), high: high.shift_up(1) };
        let east = Sum { low: low.shift_down(1), high: high.shift_down(1) };
        self.next(own, [west, east, Sum { low, high }])
    }
}

/// Conway's rule.
#[derive(Clone, Copy)]
pub(crate) struct Life;

impl CountRule for Life {
    /// Takes three instructions of three inputs, found by exhaustive search, or seven of two.
    #[inline(always)]
    fn decide<V: Vector>(self, own: V, ones: Sum<V>, twos: Sum<V>) -> V {
        if V::HAS_TERNARY {
            let first = V::ternary::<0x16>(ones.high, ones.low, twos.high);
            let second = V::ternary::<0xd6>(twos.low, twos.high, first);
            V::ternary::<0x54>(ones.low, own, second)
        } else {
            let is_two_to_five = ones.high.or(twos.low).xor(twos.high);
            let is_two_or_five = ones.high.xor(twos.low).xor(ones.low);
            is_two_to_five.and_not(is_two_or_five).and(ones.low.or(own))
        }
    }
}

/// The counts of eight neighbours that give birth and survival, one bit each.
#[derive(Clone, Copy)]
pub(crate) struct Counts {
    birth: u16,
    survival: u16,
    /// The rule as an exclusive-or of ten terms, for vectors that have no instruction of three
    /// inputs. Term `n` applies where the block's total has every bit that `n` has. Its bit 0 is
    /// for dead cells, and its bit 1 for live ones.
    terms: [u8; 10],
}

impl Counts {
    /// Makes a rule from its counts.
    pub(crate) fn new(birth: u16, survival: u16) -> Self {
        let at = |total: usize| (birth >> total & 1 | (survival << 1 >> total & 1) << 1) as u8;
        let term = |n: usize| (0..=n).filter(|part| part & n == *part).fold(0, |x, it| x ^ at(it));
        Self { birth, survival, terms: std::array::from_fn(term) }
    }

    /// Returns the sum of the terms `first` and `first + 1`. `choices` has the value of each kind
    /// of term, and `odd` is the total's lowest bit.
    #[inline(always)]
    fn two_terms<V: Vector>(self, choices: &[V; 4], odd: V, first: usize) -> V {
        let even_term = self.terms[first] % 4;
        let odd_term = self.terms[first + 1] % 4;
        choices[usize::from(even_term)].xor(odd.and(choices[usize::from(odd_term)]))
    }

    /// Says whether they are Conway's.
    #[inline(always)]
    pub(super) fn is_life(self) -> bool {
        (self.birth, self.survival) == (0b1000, 0b1100)
    }

    /// Returns the next state of cells whose blocks hold `total` live cells.
    #[inline(always)]
    fn at<V: Vector>(self, own: V, total: u32) -> V {
        let survives = V::splat(u64::from(self.survival << 1 >> total & 1).wrapping_neg());
        own.select(survives, V::splat(u64::from(self.birth >> total & 1).wrapping_neg()))
    }

    /// Returns the next state of cells whose blocks hold `even` live cells, or one more if `odd`.
    #[inline(always)]
    fn around<V: Vector>(self, own: V, odd: V, even: u32) -> V {
        odd.select(self.at(own, even + 1), self.at(own, even))
    }
}

impl CountRule for Counts {
    /// Selects among the ten totals by their bits, or adds up the terms.
    #[inline(always)]
    fn decide<V: Vector>(self, own: V, ones: Sum<V>, twos: Sum<V>) -> V {
        let two = ones.high.xor(twos.low);
        let carry = ones.high.and(twos.low);
        if !V::HAS_TERNARY {
            let all = V::splat(u64::MAX);
            let odd = ones.low;
            let choices = &[V::zeroed(), all.xor(own), own, all];
            let low = self.two_terms(choices, odd, 0).xor(two.and(self.two_terms(choices, odd, 2)));
            let high =
                self.two_terms(choices, odd, 4).xor(two.and(self.two_terms(choices, odd, 6)));
            let four = twos.high.xor(carry);
            let eight = twos.high.and(carry);
            return low.xor(four.and(high)).xor(eight.and(self.two_terms(choices, odd, 8)));
        }
        let under_four = two.select(self.around(own, ones.low, 2), self.around(own, ones.low, 0));
        let over_three = two.select(self.around(own, ones.low, 6), self.around(own, ones.low, 4));
        let under_eight = twos.high.or(carry).select(over_three, under_four);
        twos.high.and(carry).select(self.around(own, ones.low, 8), under_eight)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::simd::{Bits512, InstructionSet, Kernel};

    /// Steps all 512 blocks at once, block `n` in bit `n` of a line.
    struct AllBlocks<R>(R);

    impl<R: CountRule> Kernel for AllBlocks<R> {
        type Output = Bits512;

        /// Returns each block's next middle cell.
        #[inline(always)]
        fn run<V: Vector>(self) -> Bits512 {
            let mut result = Bits512::default();
            for part in 0..V::PARTS {
                let [a, b, c, d, e, f, g, h, i] =
                    std::array::from_fn(|cell| V::load(&line_of(|n| n >> cell & 1 == 1), part));
                let sums = [Sum::of(a, b, c), Sum::of(d, e, f), Sum::of(g, h, i)];
                self.0.next(e, sums).store(&mut result, part);
            }
            result
        }
    }

    /// Makes the line whose bit `n` is `is_set(n)`.
    fn line_of(is_set: impl Fn(usize) -> bool) -> Bits512 {
        Bits512(std::array::from_fn(|word| {
            (0..64).map(|n| u64::from(is_set(word * 64 + n)) << n).sum()
        }))
    }

    /// Applies a rule to all 512 blocks by counting.
    fn counted(birth: u16, survival: u16) -> Bits512 {
        line_of(|n| (if n & 16 == 0 { birth } else { survival }) >> (n & !16).count_ones() & 1 == 1)
    }

    /// Conway's circuit is right for every block, on every instruction set.
    #[test]
    fn life_is_right_for_all_blocks() {
        for set in InstructionSet::available() {
            assert_eq!(set.run(AllBlocks(Life)), counted(1 << 3, 1 << 2 | 1 << 3), "{set:?}");
        }
    }

    /// Each birth count and each survival count picks out exactly its own blocks.
    #[test]
    fn each_count_is_right_for_all_blocks() {
        for set in InstructionSet::available() {
            for (birth, survival) in (0..9).flat_map(|count| [(1 << count, 0), (0, 1 << count)]) {
                let computed = set.run(AllBlocks(Counts::new(birth, survival)));
                assert_eq!(computed, counted(birth, survival), "{set:?}");
            }
        }
    }
}
