//! Lists of neighbour counts, in which Hensel's letters pick out arrangements: `2-a34q`.

use crate::model::rule::families::block::{Neighbourhood, turned};

/// For 1 to 4 live neighbours, each letter and one block that it stands for, in alphabetical order.
const LETTERS: [&[(char, usize)]; 4] = [
    &[('c', 0b100_000_000), ('e', 0b010_000_000)],
    &[
        ('a', 0b110_000_000),
        ('c', 0b101_000_000),
        ('e', 0b010_100_000),
        ('i', 0b000_101_000),
        ('k', 0b100_001_000),
        ('n', 0b001_000_100),
    ],
    &[
        ('a', 0b110_100_000),
        ('c', 0b101_000_100),
        ('e', 0b010_101_000),
        ('i', 0b111_000_000),
        ('j', 0b011_100_000),
        ('k', 0b010_001_100),
        ('n', 0b101_100_000),
        ('q', 0b011_000_100),
        ('r', 0b100_101_000),
        ('y', 0b100_001_100),
    ],
    &[
        ('a', 0b111_100_000),
        ('c', 0b101_000_101),
        ('e', 0b010_101_010),
        ('i', 0b101_101_000),
        ('j', 0b010_101_100),
        ('k', 0b110_001_100),
        ('n', 0b111_000_100),
        ('q', 0b011_001_100),
        ('r', 0b110_101_000),
        ('t', 0b100_101_100),
        ('w', 0b011_100_100),
        ('y', 0b101_001_100),
        ('z', 0b001_101_100),
    ],
];

/// The same for 2 and 3 of a hexagon's neighbours, whose letters are those of chemistry's ortho,
/// meta and para.
const HEXAGONAL_LETTERS: [&[(char, usize)]; 2] = [
    &[('o', 0b110_000_000), ('m', 0b100_001_000), ('p', 0b100_000_001)],
    &[('o', 0b110_001_000), ('m', 0b110_000_001), ('p', 0b100_001_010)],
];

/// A set of arrangements of neighbours, each a block whose middle cell is dead.
pub(super) struct Arrangements {
    members: [bool; 512],
    neighbourhood: Neighbourhood,
}

impl Arrangements {
    /// Makes the set of the arrangements that `has` accepts.
    pub(super) fn from_fn(neighbourhood: Neighbourhood, has: impl Fn(usize) -> bool) -> Self {
        Self {
            members: std::array::from_fn(|block| block & !neighbourhood.mask() == 0 && has(block)),
            neighbourhood,
        }
    }

    /// Reads a lower-case list such as `23` or `2-a34q`.
    pub(super) fn parse(list: &str, neighbourhood: Neighbourhood) -> Result<Self, String> {
        let mut set = Self { members: [false; 512], neighbourhood };
        let mut rest = list;
        while let Some(first) = rest.chars().next() {
            let count = first.to_digit(10).ok_or(format!("{first:?} is not a neighbour count"))?;
            let end = rest[1..].find(|c: char| c.is_ascii_digit()).map_or(rest.len(), |at| at + 1);
            set.add(count, &rest[1..end])?;
            rest = &rest[end..];
        }
        Ok(set)
    }

    /// Adds the arrangements of `count` neighbours that `qualifier` picks: all, some, or all but
    /// some.
    fn add(&mut self, count: u32, qualifier: &str) -> Result<(), String> {
        let most = self.neighbourhood.mask().count_ones();
        if count > most {
            return Err(format!("a cell has only {most} neighbours, not {count}"));
        }
        if !matches!(qualifier, "" | "-") && self.letters(2).next().is_none() {
            return Err(
                "letters after a count need all of a square's or a hexagon's neighbours".into()
            );
        }
        let chosen = qualifier.strip_prefix('-').unwrap_or(qualifier);
        let mut named = Vec::new();
        for letter in chosen.chars() {
            let example = self.letters(count).find(|&(known, _)| known == letter);
            let (_, example) = example.ok_or(format!("{letter:?} cannot follow {count}"))?;
            named.extend(
                self.neighbourhood.lattice().symmetries().into_iter().map(|it| turned(example, it)),
            );
        }
        let is_exclusion = qualifier.is_empty() || qualifier.starts_with('-');
        for block in (0..512_usize).filter(|block| block.count_ones() == count) {
            self.members[block] |= named.contains(&block) != is_exclusion;
        }
        Ok(())
    }

    /// Says whether the neighbours in `block` are one of the arrangements.
    pub(super) fn contains(&self, block: usize) -> bool {
        self.members[block & self.neighbourhood.mask()]
    }

    /// Writes the set with its counts and letters in order, and each count in its shorter form.
    pub(super) fn to_text(&self) -> String {
        let write = |count: u32| {
            let pick = |wanted: bool| -> String {
                self.letters(count)
                    .filter(|&(_, b)| self.members[b] == wanted)
                    .map(|(l, _)| l)
                    .collect()
            };
            let present = pick(true);
            let absent = pick(false);
            if !(0..512_usize).any(|block| block.count_ones() == count && self.members[block]) {
                String::new()
            } else if absent.is_empty() {
                count.to_string()
            } else if present.len()
                <= absent.len() + usize::from(self.neighbourhood == Neighbourhood::Moore)
            {
                format!("{count}{present}")
            } else {
                format!("{count}-{absent}")
            }
        };
        (0..=8).map(write).collect()
    }

    /// Lists the letters for `count` neighbours, each with one block that it stands for. Those for
    /// more than half of the neighbours are those of the dead ones.
    fn letters(&self, count: u32) -> impl Iterator<Item = (char, usize)> + use<> {
        let mask = self.neighbourhood.mask();
        let fewer = count.min(mask.count_ones().saturating_sub(count)) as usize;
        let row = match (self.neighbourhood, fewer) {
            (Neighbourhood::Moore, 1..) => LETTERS[fewer - 1],
            (Neighbourhood::Hexagonal, 2..) => HEXAGONAL_LETTERS[fewer - 2],
            _ => &[],
        };
        let flip = if fewer == count as usize { 0 } else { mask };
        row.iter().map(move |&(letter, block)| (letter, block ^ flip))
    }
}
