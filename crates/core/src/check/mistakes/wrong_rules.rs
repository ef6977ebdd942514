//! The rules that a program is likely to apply by mistake.

use std::fmt;

use crate::model::rule::Rule;

/// The neighbour counts for birth and for survival. Bit `n` stands for `n` neighbours.
pub(super) type Counts = [u16; 2];

/// The counts from 0 to 8.
const ALL: u16 = 0x1ff;

/// A rule of birth and survival counts that differs from the right one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct WrongRule {
    right: Counts,
    wrong: Counts,
    /// What people call this mistake, if it has a name.
    name: Option<&'static str>,
}

/// Lists the well-known misreadings of `rule`, and then the rules that differ from it in up to
/// `changes` counts (1 or 2). There are none unless it is a plain rule such as B3/S23.
pub(super) fn near(rule: &Rule, changes: u32) -> Vec<WrongRule> {
    let Some(right @ [birth, survival]) = counts(rule) else { return Vec::new() };
    let from_lowest = |counts: u16| (counts | counts.wrapping_neg()) & ALL;
    let up_to_highest = |counts: u16| (counts + 1).next_power_of_two() - 1;
    let named = [
        ("no overcrowding", [birth, from_lowest(survival)]),
        ("no death from loneliness", [birth, up_to_highest(survival)]),
        ("no cell ever dies", [birth, ALL]),
        ("birth on too many neighbours", [from_lowest(birth), survival]),
        ("birth and survival swapped", [survival, birth]),
        ("no overcrowding, for birth or survival", [from_lowest(birth), from_lowest(survival)]),
        ("no overcrowding, and births as for survival", [from_lowest(survival); 2]),
    ];
    // Bits 1 to 8 of a change are birth counts, and bits 9 to 17 are survival counts.
    let singles = (1..18).map(|bit| 1_u32 << bit);
    let doubles = (1..18).flat_map(|high| (1..high).map(move |low| 1_u32 << high | 1 << low));
    let changed = singles.chain(doubles).filter(|change| change.count_ones() <= changes);
    let changed = changed.map(|it| [birth ^ it as u16 & ALL, survival ^ (it >> 9) as u16]);
    let named = named.into_iter().map(|(name, wrong)| WrongRule { right, wrong, name: Some(name) });
    let all = named.chain(changed.map(|wrong| WrongRule { right, wrong, name: None }));
    // A rule with no survival at all has another explanation: survivors that are never copied.
    all.filter(|rule| rule.wrong != right && rule.wrong != [birth, 0]).collect()
}

/// Returns the counts of a two-state rule on eight neighbours that has no letters and no B0.
pub(super) fn counts(rule: &Rule) -> Option<Counts> {
    let text = rule.to_string();
    let (birth, survival) = text.strip_prefix('B')?.split_once("/S")?;
    let bits = |digits: &str| digits.chars().map(|digit| Some(1_u16 << digit.to_digit(9)?)).sum();
    let [birth, survival]: [Option<u16>; 2] = [bits(birth), bits(survival)];
    Some([birth.filter(|birth| birth & 1 == 0)?, survival?])
}

impl WrongRule {
    /// Returns the counts that it applies.
    pub(super) fn counts(self) -> Counts {
        self.wrong
    }
}

impl fmt::Display for WrongRule {
    /// Says how it differs from the right rule, as in `birth on 2 (B23/S23)`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed = |counts: u16| (0..=8).filter(move |count| counts >> count & 1 == 1);
        let differences =
            ["birth", "survival"].into_iter().enumerate().flat_map(|(index, event)| {
                let (right, wrong) = (self.right[index], self.wrong[index]);
                let added = listed(wrong & !right).map(move |count| format!("{event} on {count}"));
                added.chain(
                    listed(right & !wrong).map(move |count| format!("no {event} on {count}")),
                )
            });
        let words = self.name.map_or(differences.collect::<Vec<_>>().join(", "), String::from);
        let [birth, survival] =
            self.wrong.map(|counts| listed(counts).map(|it| it.to_string()).collect::<String>());
        write!(f, "{words} (B{birth}/S{survival})")
    }
}
