//! Rules, boards and worlds for serde, to hand to another copy of this same program. It is no file
//! format.

use std::cell::RefCell;

use num_bigint::BigUint;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::board::Board;
use super::rule::Rule;
use super::world::World;

/// A rule's name, and the text of its file if it has one.
type RuleText = (String, Option<String>);

thread_local! {
    /// The rule that was last deserialised, as a large table is slow to read.
    static LAST_RULE: RefCell<Option<(RuleText, Rule)>> = const { RefCell::new(None) };
}

impl Serialize for Rule {
    /// Serialises its name, and its file if it has one.
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        (self.to_string(), self.rule_file()).serialize(output)
    }
}

impl<'de> Deserialize<'de> for Rule {
    /// Deserialises a name and any file, and reads the rule from them.
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = RuleText::deserialize(input)?;
        let rule = match LAST_RULE.take() {
            Some((last_text, rule)) if last_text == text => rule,
            _ => Self::resolve(&text.0, &|_| text.1.clone()).map_err(Error::custom)?,
        };
        LAST_RULE.set(Some((text, rule.clone())));
        Ok(rule)
    }
}

impl Serialize for Board {
    /// Serialises its name.
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Board {
    /// Deserialises a name.
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(D::Error::custom)
    }
}

impl Serialize for World {
    /// Serialises its cells, rule, board, generation and notes.
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let Self { pattern, rule, board, generation, notes } = self;
        (pattern, rule, board.to_string(), generation, notes).serialize(output)
    }
}

impl<'de> Deserialize<'de> for World {
    /// Deserialises its parts, and checks that they suit each other.
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (pattern, rule, board, generation, notes): (_, _, String, BigUint, _) =
            Deserialize::deserialize(input)?;
        let board = board.parse().map_err(Error::custom)?;
        let world = Self::new(pattern, rule, board).map_err(Error::custom)?;
        Ok(world.with_generation(generation).with_notes(notes))
    }
}
