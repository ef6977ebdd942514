//! A pattern as plain numbers, for handing to another copy of this same program. It is no file
//! format.

use num_bigint::BigInt;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::definition::Pattern;
use super::memo::{Folded, fold};
use super::node::{self, Tree};
use super::tile::Plane;

impl Serialize for Pattern {
    /// Serialises its corner and its tree.
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.to_words().serialize(output)
    }
}

impl<'de> Deserialize<'de> for Pattern {
    /// Deserialises what this same version has serialised.
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (corner, words): (_, Vec<u64>) = Deserialize::deserialize(input)?;
        Self::from_words(corner, &words).ok_or_else(|| de::Error::custom("the tree is cut short"))
    }
}

impl Pattern {
    /// Returns its corner, and its tree as words. Each distinct node is written once, after its
    /// quarters: a tile as its count of planes and then those, and a branch as 0 and then its
    /// quarters' numbers. The last two words are the root's number and level.
    fn to_words(&self) -> ([BigInt; 2], Vec<u64>) {
        let mut words = Vec::new();
        let mut count = 0;
        let root = fold(&self.root, |folded| {
            match folded {
                Folded::Branch(quarters) => words.extend([0].into_iter().chain(quarters)),
                Folded::Tile(planes) => {
                    words.push(planes.len() as u64);
                    words.extend(planes.as_flattened());
                }
            }
            count += 1;
            count
        });
        words.extend([root, self.level.into()]);
        ([self.left.clone(), self.top.clone()], words)
    }

    /// Reads what [`Self::to_words`] returned, unless it is cut short.
    fn from_words([left, top]: [BigInt; 2], words: &[u64]) -> Option<Self> {
        let (mut rest, &[root, level]) = words.split_last_chunk()?;
        let mut trees: Vec<Tree> = vec![None];
        while let Some((&planes, after)) = rest.split_first() {
            let own;
            (own, rest) = after.split_at_checked(if planes == 0 {
                4
            } else {
                planes as usize * size_of::<Plane>() / 8
            })?;
            let quarter = |index: usize| trees.get(own[index] as usize).cloned();
            let tree = match planes {
                0 => node::branch([quarter(0)?, quarter(1)?, quarter(2)?, quarter(3)?]),
                _ => node::tile(own.as_chunks().0.to_vec()),
            };
            trees.push(tree);
        }
        Some(Self::from_tree(trees.get(root as usize)?.clone(), level as u32, left, top))
    }
}
