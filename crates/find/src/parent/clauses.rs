//! A rule as clauses about the nine cells of a 3×3 block.

use lifescope_core::Rule;

/// The number of ways to make each of nine cells dead, alive or either.
const PARTIAL_BLOCKS: usize = 3_usize.pow(9);
/// The digit, in base 3, of a cell that may be either.
const EITHER: usize = 2;

/// A clause: at least one of these cells, each given by its offset, is alive (`true`) or dead as it
/// says.
pub(super) type Clause = Vec<((i64, i64), bool)>;

/// The clauses that make a block's middle dead in the next generation, and those that make it
/// alive.
pub(super) struct RuleClauses(pub(super) [Vec<Clause>; 2]);

impl RuleClauses {
    /// Makes one clause for each smallest set of cells that rules an outcome out. With all of
    /// those, the solver deduces at once whatever one block decides.
    pub(super) fn new(rule: &Rule) -> Self {
        let weights: [usize; 9] = std::array::from_fn(|cell| 3_usize.pow(cell as u32));
        let digit = |block: usize, cell: usize| block / weights[cell] % 3;
        // For each partial block, a bit for each outcome that it can have.
        let mut outcomes = vec![0_u8; PARTIAL_BLOCKS];
        for block in 0..PARTIAL_BLOCKS {
            outcomes[block] = match (0..9).find(|&cell| digit(block, cell) == EITHER) {
                Some(cell) => outcomes[block - weights[cell]] | outcomes[block - 2 * weights[cell]],
                None => {
                    1 << rule
                        .next_state(false, |dx, dy| digit(block, (4 + dx + 3 * dy) as usize) as u8)
                }
            };
        }
        Self([0, 1].map(|outcome| {
            let rules_out = |block: usize| outcomes[block] >> outcome & 1 == 0;
            let known = |block: usize| (0..9).filter(move |&cell| digit(block, cell) != EITHER);
            let is_smallest = |&block: &usize| {
                rules_out(block)
                    && known(block).all(|cell| {
                        !rules_out(block + (EITHER - digit(block, cell)) * weights[cell])
                    })
            };
            let clause = |block| {
                known(block)
                    .map(|cell| {
                        ((cell as i64 % 3 - 1, cell as i64 / 3 - 1), digit(block, cell) == 0)
                    })
                    .collect()
            };
            (0..PARTIAL_BLOCKS).filter(is_smallest).map(clause).collect()
        }))
    }
}
