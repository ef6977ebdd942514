//! Reads the `@TABLE` section of a rule file.
//!
//! Each line is expanded, over its repeated variables and its symmetries, into plain transitions.
//!
//! Tables that people share have the slips that Golly lets pass: text after a number, as in `2]`,
//! and anything at all after a transition's new state.

use std::collections::BTreeMap;

use super::symmetry::TableSymmetry;
use crate::model::rule::error::Fault;
use crate::model::rule::families::block::Neighbourhood;
use crate::model::rule::families::table::{States, Table};
use crate::model::rule::validate::parse_states;

/// The most plain transitions, multiplied by the number of states, that a table may expand to.
const LARGEST_EXPANSION: usize = 1 << 25;
/// The most plain transitions that a table may expand to.
const MOST_TRANSITIONS: usize = 1 << 20;

/// The cells that a transition looks at, and the neighbourhood that they make.
type Layout = (&'static [(i32, i32)], Neighbourhood);

/// Reads a `@TABLE` section, a line at a time.
#[derive(Default)]
pub(super) struct TableReader {
    states: Option<u16>,
    layout: Option<Layout>,
    symmetry: Option<String>,
    variables: BTreeMap<String, Vec<u8>>,
    table: Option<Table>,
}

impl TableReader {
    /// Starts to read the table that has these lines.
    pub(super) fn new<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let settings = lines.filter_map(|line| line.split_once(':'));
        let symmetries = settings.filter(|(key, _)| key.trim().eq_ignore_ascii_case("symmetries"));
        Self {
            symmetry: symmetries.last().map(|(_, value)| value.trim().into()),
            ..Self::default()
        }
    }

    /// Reads one line, which is not blank and has no comment.
    pub(super) fn read(&mut self, line: &str) -> Result<(), Fault> {
        let is_key = |key: &str| key.trim().chars().all(|c| c.is_alphabetic() || c == '_');
        if let Some((key, value)) = line.split_once(':').filter(|(key, _)| is_key(key)) {
            return self.read_setting(&key.trim().to_lowercase(), value.trim());
        }
        let (Some(states), Some((inputs, neighbourhood)), Some(symmetry)) =
            (self.states, self.layout, &self.symmetry)
        else {
            return Err(missing_settings());
        };
        let words = line.split(|c: char| c.is_whitespace() || "=,{}".contains(c));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        if let [keyword, name, values @ ..] = &words[..]
            && keyword.eq_ignore_ascii_case("var")
        {
            return self.read_variable(name, values);
        }
        let symmetry = TableSymmetry::parse(symmetry, inputs.len() - 1)?;
        let empty = Table::new(states, inputs, neighbourhood);
        let mut table = self.table.take().unwrap_or(empty);
        let is_packed = states <= 10
            && match words[..] {
                [_] => true,
                [digits, ..] => digits.len() > inputs.len() && !line.contains(','),
                [] => false,
            };
        let words = if is_packed { words[0].split_inclusive(|_| true).collect() } else { words };
        // Without commas, an input may be a state that the rule lacks. It then matches no cell.
        let is_unused = |word: &&str| word.parse().is_ok_and(|state: u16| state >= states);
        if !(is_packed && words.iter().take(inputs.len()).any(is_unused)) {
            self.read_transition(&words, symmetry, &mut table)?;
        }
        self.table = Some(table);
        Ok(())
    }

    /// Reads `n_states`, `neighborhood` or `symmetries`.
    fn read_setting(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        const ORDER: &str = "start the table with n_states, neighborhood and symmetries, once each";
        let before = (self.states, self.layout);
        match key {
            "n_states" => {
                let states = parse_states(leading_number(value));
                self.states = Some(states.map_err(|cause| Fault::new(cause, ORDER))?);
            }
            "neighborhood" | "neighbourhood" => self.layout = Some(layout(value)?),
            // As in Golly, the last one holds for the whole table, so it is read before any
            // transition.
            "symmetries" => {}
            _ => return Err(Fault::new(format!("unexpected setting {key:?}"), ORDER)),
        }
        let is_in_use = self.table.is_some() || !self.variables.is_empty();
        if is_in_use && before != (self.states, self.layout) {
            return Err(Fault::new(format!("{key} changes in the middle of the table"), ORDER));
        }
        Ok(())
    }

    /// Defines a variable, whose values may name earlier variables.
    fn read_variable(&mut self, name: &str, words: &[&str]) -> Result<(), Fault> {
        let mut values = Vec::new();
        for word in words {
            for value in self.values(word)? {
                values.extend((!values.contains(&value)).then_some(value));
            }
        }
        if values.is_empty() {
            return Err(Fault::new(format!("{name:?} has no values"), "write var a={0,1,2}"));
        }
        self.variables.insert(name.into(), values);
        Ok(())
    }

    /// Returns the states that a variable or a number stands for.
    fn values(&self, word: &str) -> Result<Vec<u8>, Fault> {
        let state = leading_number(word).parse::<u8>().ok();
        let state = state.filter(|&state| Some(state.into()) < self.states);
        self.variables.get(word).cloned().or(state.map(|state| vec![state])).ok_or_else(|| {
            let cause = format!("{word:?} is neither a state nor a variable");
            Fault::new(cause, "use a state below n_states, or define the variable above this line")
        })
    }

    /// Adds a transition for each value of the variables that it repeats, as Golly orders them.
    fn read_transition(
        &self,
        words: &[&str],
        symmetry: TableSymmetry,
        table: &mut Table,
    ) -> Result<(), Fault> {
        let count = table.inputs.len();
        let words = words.get(..=count).ok_or_else(|| {
            let cause = format!("this transition has {} entries, not {}", words.len(), count + 1);
            Fault::new(
                cause,
                "list the cell, each neighbour clockwise from north, and the new state",
            )
        })?;
        let values = words.iter().map(|word| self.values(word)).collect::<Result<Vec<_>, _>>()?;
        let is_repeated =
            |&at: &usize| !words[..at].contains(&words[at]) && words[at + 1..].contains(&words[at]);
        let mut repeated: Vec<usize> = (0..count).filter(is_repeated).collect();
        repeated.sort_by_cached_key(|&at| words[at]);
        if values[count].len() > 1 && !words[..count].contains(&words[count]) {
            let cause = format!("the new state, {:?}, has several values", words[count]);
            return Err(Fault::new(
                cause,
                "end with a state, or a variable that the line uses earlier",
            ));
        }
        let choices =
            repeated.iter().fold(1_usize, |product, &at| product.saturating_mul(values[at].len()));
        check_room(table, choices)?;
        for mut choice in 0..choices {
            let mut chosen: Vec<&[u8]> = values.iter().map(Vec::as_slice).collect();
            for &at in &repeated {
                let value = &values[at][choice % values[at].len()..][..1];
                choice /= values[at].len();
                (0..=count)
                    .filter(|&other| words[other] == words[at])
                    .for_each(|other| chosen[other] = value);
            }
            let sets: Vec<States> = chosen[..count].iter().map(|values| set_of(values)).collect();
            let images = symmetry.images(&sets[1..]);
            check_room(table, images.len())?;
            images.iter().for_each(|neighbours| table.push(&sets[0], neighbours, chosen[count][0]));
        }
        Ok(())
    }

    /// Returns the table, once all its lines are read.
    pub(super) fn finish(self) -> Result<Table, Fault> {
        let (states, (inputs, neighbourhood)) =
            self.states.zip(self.layout).ok_or_else(missing_settings)?;
        Ok(self.table.unwrap_or(Table::new(states, inputs, neighbourhood)))
    }
}

/// Returns the digits that a word starts with, or the whole word if there are none.
fn leading_number(word: &str) -> &str {
    match word.find(|c: char| !c.is_ascii_digit()) {
        Some(end @ 1..) => &word[..end],
        _ => word,
    }
}

/// Refuses to add `more` transitions to a table if that would pass the limit on its size.
fn check_room(table: &Table, more: usize) -> Result<(), Fault> {
    let most = MOST_TRANSITIONS.min(LARGEST_EXPANSION / usize::from(table.states));
    if more > most - table.outputs.len() {
        let cause = format!("the table expands to more than {most} transitions");
        return Err(Fault::new(cause, "repeat fewer variables within a line, or use a @TREE"));
    }
    Ok(())
}

/// Packs states into a set.
fn set_of(states: &[u8]) -> States {
    let mut set = States::default();
    states.iter().for_each(|&state| set[usize::from(state / 64)] |= 1 << (state % 64));
    set
}

/// Returns the inputs of a named neighbourhood, and the grid that it is drawn on.
fn layout(name: &str) -> Result<Layout, Fault> {
    Ok(match name.to_lowercase().as_str() {
        "moore" => (
            &[(0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
            Neighbourhood::Moore,
        ),
        "vonneumann" => (&[(0, 0), (0, -1), (1, 0), (0, 1), (-1, 0)], Neighbourhood::VonNeumann),
        "hexagonal" => (
            &[(0, 0), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
            Neighbourhood::Hexagonal,
        ),
        "onedimensional" => (&[(0, 0), (-1, 0), (1, 0)], Neighbourhood::VonNeumann),
        _ => {
            let remedy = "use Moore, vonNeumann, hexagonal or oneDimensional";
            return Err(Fault::new(format!("unknown neighborhood {name:?}"), remedy));
        }
    })
}

/// Describes a table that starts without its settings.
fn missing_settings() -> Fault {
    Fault::new("the table lacks a setting", "start it with n_states, neighborhood and symmetries")
}
