//! Transition tables: the `@TABLE` section of a rule file.
//!
//! Each line is expanded over its repeated variables and its symmetries into plain transitions,
//! which allow a set of states at each input. For each input and state, a row of bits marks the
//! transitions that allow it, so the first match is the lowest bit that all of a cell's rows share.

use std::collections::BTreeMap;

use super::block::Neighbourhood;
use super::error::Fault;
use super::parse_states;
use super::symmetry::Symmetry;

/// The most plain transitions, multiplied by the number of states, that a table may expand to.
const LARGEST_EXPANSION: usize = 1 << 25;
/// The most plain transitions that a table may expand to.
const MOST_TRANSITIONS: usize = 1 << 20;

/// The cells that a transition looks at, and the neighbourhood that they make.
type Layout = (&'static [(i32, i32)], Neighbourhood);

/// A set of states, one bit each.
type States = [u64; 4];

/// A rule given by transitions, of which the first that matches applies.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Table {
    pub(super) states: u16,
    /// The cells that a transition looks at: the cell itself, then its neighbours clockwise.
    pub(super) inputs: &'static [(i32, i32)],
    pub(super) neighbourhood: Neighbourhood,
    /// For each input, then each state, the transitions that allow it.
    allowing: Vec<Vec<u64>>,
    /// The new state that each transition gives.
    pub(super) outputs: Vec<u8>,
}

impl Table {
    /// Returns the transitions that allow `state` at one input.
    pub(super) fn allowing(&self, input: usize, state: u8) -> &[u64] {
        &self.allowing[input * usize::from(self.states) + usize::from(state)]
    }

    /// Returns a cell's next state, which is its present one if no transition matches.
    pub(super) fn next_state(&self, cell_at: impl Fn(i32, i32) -> u8) -> u8 {
        let mut rows = [&[][..]; 9];
        for (input, &(dx, dy)) in self.inputs.iter().enumerate() {
            rows[input] = self.allowing(input, cell_at(dx, dy));
        }
        let rows = &rows[..self.inputs.len()];
        let first = (0..rows[0].len()).find_map(|word| {
            let matches = rows.iter().fold(u64::MAX, |all, row| all & row[word]);
            (matches != 0).then(|| word * 64 + matches.trailing_zeros() as usize)
        });
        first.map_or(cell_at(0, 0), |transition| self.outputs[transition])
    }
}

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
    /// Reads one line, which is not blank and has no comment.
    pub(super) fn read(&mut self, line: &str) -> Result<(), Fault> {
        if let Some((key, value)) = line.split_once(':') {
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
        let symmetry = Symmetry::parse(symmetry, inputs.len() - 1)?;
        let allowing = vec![Vec::new(); inputs.len() * usize::from(states)];
        let empty = Table { states, inputs, neighbourhood, allowing, outputs: Vec::new() };
        let mut table = self.table.take().unwrap_or(empty);
        let words = match words[..] {
            [digits] if states <= 10 => digits.split_inclusive(|_| true).collect(),
            _ => words,
        };
        self.read_transition(&words, symmetry, &mut table)?;
        self.table = Some(table);
        Ok(())
    }

    /// Reads `n_states`, `neighborhood` or `symmetries`.
    fn read_setting(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        const ORDER: &str = "start the table with n_states, neighborhood and symmetries, once each";
        match key {
            "n_states" if self.states.is_none() => {
                self.states = Some(parse_states(value).map_err(|cause| Fault::new(cause, ORDER))?);
            }
            "neighborhood" | "neighbourhood" if self.layout.is_none() => {
                self.layout = Some(layout(value)?)
            }
            "symmetries" if self.table.is_none() || self.symmetry.as_deref() == Some(value) => {
                self.symmetry = Some(value.into());
            }
            _ => return Err(Fault::new(format!("unexpected setting {key:?}"), ORDER)),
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
        let state = word.parse::<u8>().ok().filter(|&state| Some(state.into()) < self.states);
        self.variables.get(word).cloned().or(state.map(|state| vec![state])).ok_or_else(|| {
            let cause = format!("{word:?} is neither a state nor a variable");
            Fault::new(cause, "use a state below n_states, or define the variable above this line")
        })
    }

    /// Adds a transition for each value of the variables that it repeats, as Golly orders them.
    fn read_transition(
        &self,
        words: &[&str],
        symmetry: Symmetry,
        table: &mut Table,
    ) -> Result<(), Fault> {
        let count = table.inputs.len();
        let words = words.get(..=count).filter(|_| words.len() == count + 1).ok_or_else(|| {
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
        repeated.sort_by_key(|&at| words[at]);
        if values[count].len() > 1 && !words[..count].contains(&words[count]) {
            let cause = format!("the new state, {:?}, has several values", words[count]);
            return Err(Fault::new(
                cause,
                "end with a state, or a variable that the line uses earlier",
            ));
        }
        let choices =
            repeated.iter().fold(1_usize, |product, &at| product.saturating_mul(values[at].len()));
        table.check_room(choices)?;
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
            table.check_room(images.len())?;
            images.iter().for_each(|neighbours| table.push(&sets[0], neighbours, chosen[count][0]));
        }
        Ok(())
    }

    /// Returns the table, once all its lines are read.
    pub(super) fn finish(self) -> Result<Table, Fault> {
        let (states, (inputs, neighbourhood)) =
            self.states.zip(self.layout).ok_or_else(missing_settings)?;
        let allowing = vec![Vec::new(); inputs.len() * usize::from(states)];
        Ok(self.table.unwrap_or(Table {
            states,
            inputs,
            neighbourhood,
            allowing,
            outputs: Vec::new(),
        }))
    }
}

impl Table {
    /// Refuses to grow past the limit on a table's size.
    fn check_room(&self, more: usize) -> Result<(), Fault> {
        let most = MOST_TRANSITIONS.min(LARGEST_EXPANSION / usize::from(self.states));
        if more > most - self.outputs.len() {
            let cause = format!("the table expands to more than {most} transitions");
            return Err(Fault::new(cause, "repeat fewer variables within a line, or use a @TREE"));
        }
        Ok(())
    }

    /// Adds one plain transition.
    fn push(&mut self, cell: &States, neighbours: &[States], output: u8) {
        let (word, bit) = (self.outputs.len() / 64, self.outputs.len() % 64);
        if bit == 0 {
            self.allowing.iter_mut().for_each(|row| row.push(0));
        }
        let inputs = self.allowing.chunks_mut(self.states.into());
        for (rows, set) in inputs.zip([cell].into_iter().chain(neighbours)) {
            for (state, row) in rows.iter_mut().enumerate() {
                row[word] |= (set[state / 64] >> (state % 64) & 1) << bit;
            }
        }
        self.outputs.push(output);
    }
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
