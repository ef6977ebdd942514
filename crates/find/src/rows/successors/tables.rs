//! Solves the equation of three narrow rows and their result, by tables.
//!
//! A table of whole rows would be too large for the processor's caches. But the low half of a
//! result depends only on the low half of each row and one more cell, and likewise the high half.
//! So each half has a small table, and a solution is a row that both allow.

use super::row_set::RowSet;
use crate::rows::strip::{Row, RowRule};

/// Returns the bytes of the tables for rows of so many bits, which is at least 6.
pub(super) fn bytes(bits: u32) -> usize {
    let halves = [bits / 2, bits.div_ceil(2)].map(|half| (4 << (3 * half)) + (16 << (2 * half)));
    (halves[0] + halves[1] + (1_usize << (2 * bits))) << bits >> 3
}

/// The tables for one rule and strip.
pub(super) struct Tables<const WORDS: usize> {
    /// For the low and the high half of two rows and a result, the third rows that fit.
    thirds: [Vec<RowSet<WORDS>>; 2],
    /// For two rows, all that the second can become.
    results: Vec<RowSet<WORDS>>,
}

/// The cells of a row that decide one half of a result.
#[derive(Clone, Copy)]
struct Half {
    /// The lowest bit of the rows that matters.
    first_input: u32,
    /// The lowest bit of the result that they decide.
    first_output: u32,
    /// How many bits they decide. They have one more themselves.
    outputs: u32,
}

impl Half {
    /// Returns the bits of a row that matter, as a small number.
    #[inline(always)]
    fn input(self, row: Row) -> usize {
        (row >> self.first_input & ((2 << self.outputs) - 1)) as usize
    }

    /// Returns the bits of a result that are decided, as a small number.
    #[inline(always)]
    fn output(self, row: Row) -> usize {
        (row >> self.first_output & ((1 << self.outputs) - 1)) as usize
    }

    /// Numbers the halves of two rows.
    #[inline(always)]
    fn pair(self, top: Row, middle: Row) -> usize {
        self.input(top) << (self.outputs + 1) | self.input(middle)
    }

    /// Numbers the halves of two rows and a result.
    #[inline(always)]
    fn equation(self, top: Row, middle: Row, result: Row) -> usize {
        self.pair(top, middle) << self.outputs | self.output(result)
    }
}

impl<const WORDS: usize> Tables<WORDS> {
    /// The bits of the widest row.
    const BITS: u32 = 6 + WORDS.ilog2();
    /// The low half.
    const LOW: Half = Half { first_input: 0, first_output: 0, outputs: Self::BITS / 2 };
    /// The high half. It shares two input bits with the low one.
    const HIGH: Half = Half {
        first_input: Self::LOW.outputs - 1,
        first_output: Self::LOW.outputs,
        outputs: Self::BITS - Self::LOW.outputs,
    };

    /// Makes the tables.
    pub(super) fn new(rule: &RowRule) -> Self {
        let (low_thirds, low_results) = Self::solve_half(rule, Self::LOW);
        let (high_thirds, high_results) = Self::solve_half(rule, Self::HIGH);
        let results_of = |pair: Row| {
            let (top, middle) = (pair >> Self::BITS, pair % (1 << Self::BITS));
            let low = &low_results[Self::LOW.pair(top, middle)];
            let high = &high_results[Self::HIGH.pair(top, middle)];
            let mut results = RowSet::EMPTY;
            (0..4).for_each(|shared| results |= low[shared] & high[shared]);
            results
        };
        let results = (0..1 << (Self::BITS + rule.strip.bits())).map(results_of).collect();
        Self { thirds: [low_thirds, high_thirds], results }
    }

    /// Returns one half's table of third rows. Also returns the results that it allows, for each
    /// two rows and each value of the two cells of the third row that both halves share.
    fn solve_half(rule: &RowRule, half: Half) -> (Vec<RowSet<WORDS>>, Vec<[RowSet<WORDS>; 4]>) {
        let row_count: Row = 1 << rule.strip.bits();
        let mut with_input = vec![RowSet::EMPTY; 2 << half.outputs];
        let mut with_output = with_input.clone();
        for row in 0..row_count {
            with_input[half.input(row)].insert(row);
            with_output[half.output(row)].insert(row);
        }
        let columns = match half.first_output {
            0 => *rule.columns().start()..=half.outputs,
            first => first + 1..=Self::BITS + 1,
        };
        let inputs = (0..2 << half.outputs).map(|input: Row| input << half.first_input);
        let inputs: Vec<Row> = inputs.filter(|&row| row < row_count).collect();
        let mut thirds = vec![RowSet::EMPTY; 4 << (3 * half.outputs)];
        let mut results = vec![[RowSet::EMPTY; 4]; 4 << (2 * half.outputs)];
        for &top in &inputs {
            for &middle in &inputs {
                for &bottom in &inputs {
                    let Some(result) = rule.evolve([top, middle, bottom], columns.clone()) else {
                        continue;
                    };
                    let shared = Self::HIGH.input(bottom) % 4;
                    thirds[half.equation(top, middle, result)] |= with_input[half.input(bottom)];
                    results[half.pair(top, middle)][shared] |= with_output[half.output(result)];
                }
            }
        }
        (thirds, results)
    }

    /// Returns the rows that, below `top` and `middle`, make `middle` become `result`.
    #[inline(always)]
    pub(super) fn thirds(&self, top: Row, middle: Row, result: Row) -> RowSet<WORDS> {
        let low = self.thirds[0][Self::LOW.equation(top, middle, result)];
        low & self.thirds[1][Self::HIGH.equation(top, middle, result)]
    }

    /// Returns all that `middle` can become below `top`, whatever row is below it.
    #[inline(always)]
    pub(super) fn results(&self, top: Row, middle: Row) -> RowSet<WORDS> {
        self.results[(top << Self::BITS | middle) as usize]
    }
}
