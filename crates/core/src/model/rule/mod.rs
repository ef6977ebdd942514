//! Rules: how they are spelt, and what each family computes.
//!
//! `Rule::next_state` is the definition of every rule, one cell at a time. The fast engines take a
//! rule in other forms, and are tested against it.

mod birth_survival;
pub(crate) mod block;
mod error;
mod file;
mod hensel;
mod history;
mod map;
mod presets;
pub(crate) mod range;
mod spelling;
mod symmetry;
mod table;
pub(crate) mod tree;

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use block::{BlockTable, Neighbourhood};
pub use error::RuleError;
pub(crate) use file::declared_name;
use range::RangeRule;
use table::Table;
use tree::DecisionTree;

use crate::model::pattern::Transform;

/// How each cell's next state follows from the cells around it. Cloning one is cheap.
///
/// Parse one from a rule string or a preset's name; it displays in its canonical spelling.
///
/// ```
/// let rule: lifescope_core::Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!(rule, "HighLife".parse()?);
/// # Ok::<(), lifescope_core::RuleError>(())
/// ```
#[derive(Clone)]
pub struct Rule(Arc<Definition>);

/// All that is known of a rule.
struct Definition {
    name: String,
    states: u16,
    family: Family,
    neighbourhood: Neighbourhood,
    /// Whether the cells stored are those that differ from a background that comes alive.
    has_b0: bool,
    colors: Vec<Option<[u8; 3]>>,
    /// The rule file that it was read from.
    file: Option<String>,
    /// For a History rule, the two-state rule that it records.
    plain: Option<Rule>,
    /// The decision trees for even and odd generations, made when first needed.
    trees: [OnceLock<Option<DecisionTree>>; 2],
}

/// The ways of computing a next state.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// By the 3×3 block of live cells, in even and in odd generations. States past 1 decay.
    Blocks([BlockTable; 2]),
    /// By the 3×3 block of live cells, with LifeHistory's states.
    History(BlockTable),
    /// By a count over a longer range. States past 1 decay.
    Range(RangeRule),
    /// By a rule file's table.
    Table(Table),
    /// By a rule file's tree.
    Tree(DecisionTree),
}

impl Definition {
    /// Defines a rule on the square grid, with no colours of its own.
    fn new(name: String, states: u16, family: Family) -> Self {
        Self {
            name,
            states,
            family,
            neighbourhood: Neighbourhood::Moore,
            has_b0: false,
            colors: Vec::new(),
            file: None,
            plain: None,
            trees: Default::default(),
        }
    }

    /// Defines a rule by what it does to each 3×3 block.
    fn of_blocks(
        name: String,
        table: BlockTable,
        neighbourhood: Neighbourhood,
        states: u16,
    ) -> Result<Self, String> {
        let has_b0 = table.lives(0);
        if has_b0 && states > 2 {
            return Err("birth with no neighbours (B0) needs a two-state rule".into());
        }
        Ok(Self {
            neighbourhood,
            has_b0,
            ..Self::new(name, states, Family::Blocks(table.phases()))
        })
    }
}

impl Rule {
    /// Returns Conway's rule, B3/S23.
    pub fn life() -> Self {
        static LIFE: LazyLock<Rule> = LazyLock::new(|| "B3/S23".parse().expect("a valid rule"));
        LIFE.clone()
    }

    /// Returns the number of states, from 2 to 256.
    pub fn states(&self) -> u16 {
        self.0.states
    }

    /// Returns how many cells away a cell can look.
    pub fn range(&self) -> u32 {
        if let Family::Range(rule) = self.family() { rule.range() } else { 1 }
    }

    /// Lists the offsets of a cell's neighbours, in reading order.
    pub fn neighbours(&self) -> Vec<(i32, i32)> {
        match self.family() {
            Family::Range(rule) => rule.offsets().collect(),
            _ => self.0.neighbourhood.offsets(),
        }
    }

    /// Says whether the grid stands for hexagons: north-east and south-west are not neighbours.
    pub fn is_hexagonal(&self) -> bool {
        self.0.neighbourhood == Neighbourhood::Hexagonal
    }

    /// Returns the red, green and blue that the rule itself gives a state, if it gives any.
    pub fn color(&self, state: u8) -> Option<[u8; 3]> {
        self.0.colors.get(usize::from(state)).copied().flatten()
    }

    /// Returns the text of the rule file that it was read from, unless it is built in.
    pub fn rule_file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// Returns the two-state rule that a History rule records, such as Life for LifeHistory.
    #[doc(hidden)]
    pub fn without_history(&self) -> Option<&Self> {
        self.0.plain.as_ref()
    }

    /// Says whether it is a B0 rule whose background flashes, so that odd generations step
    /// differently.
    pub(crate) fn alternates(&self) -> bool {
        matches!(self.family(), Family::Blocks([even, odd]) if even != odd)
    }

    /// Returns a cell's next state. `cell_at` gives the state at an offset from the cell, and `odd`
    /// says whether the present generation is odd.
    ///
    /// # Panics
    /// It may panic if `cell_at` gives a state that the rule lacks.
    #[doc(hidden)]
    pub fn next_state(&self, odd: bool, cell_at: impl Fn(i32, i32) -> u8) -> u8 {
        let own = cell_at(0, 0);
        let is_alive = |dx, dy| cell_at(dx, dy) == 1;
        let lives = match self.family() {
            Family::Blocks(tables) => tables[usize::from(odd)].lives(block::number(is_alive)),
            Family::Range(rule) => {
                let count = rule.offsets().filter(|&(dx, dy)| is_alive(dx, dy)).count();
                if own == 0 { rule.birth[count] } else { rule.survival[count] }
            }
            Family::History(table) => {
                let walls = block::number(|dx, dy| cell_at(dx, dy) == history::WALL);
                return history::next_state(
                    table,
                    cell_at,
                    walls & self.0.neighbourhood.mask() != 0,
                );
            }
            Family::Table(table) => return table.next_state(cell_at),
            Family::Tree(tree) => return tree.next_state(cell_at),
        };
        self.grown_or_decayed(own, lives)
    }

    /// Returns what becomes of `state` where the count is, or is not, one that gives life.
    pub(crate) fn grown_or_decayed(&self, state: u8, lives: bool) -> u8 {
        match state {
            0 | 1 if lives => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.states()) as u8,
        }
    }

    /// Returns how the next state is computed.
    pub(crate) fn family(&self) -> &Family {
        &self.0.family
    }

    /// Says whether a cell with nothing around it leaves state 0.
    pub(crate) fn fills_empty_space(&self) -> bool {
        self.next_state(false, |_, _| 0) != 0
    }

    /// Says whether a turned pattern is known to evolve into the same turn of the result.
    pub(crate) fn is_unchanged_by(&self, transform: Transform) -> bool {
        let is_symmetric = |table: &BlockTable| {
            *table == BlockTable::from_fn(|block| table.lives(hensel::turned(block, transform)))
        };
        match self.family() {
            Family::Blocks([table, _]) | Family::History(table) => is_symmetric(table),
            Family::Range(_) => true,
            Family::Table(_) | Family::Tree(_) => transform == Transform::Identity,
        }
    }

    /// Returns the rule as a decision tree, unless its range is long or the tree too large.
    pub(crate) fn decision_tree(&self, odd: bool) -> Option<&DecisionTree> {
        let by_class = |class: fn(u8) -> u8| {
            let neighbours = self.neighbours();
            let inputs =
                tree::ORDER.into_iter().filter(|at| *at == (0, 0) || neighbours.contains(at));
            let next_state = |cell_at: &dyn Fn(i32, i32) -> u8| self.next_state(odd, cell_at);
            DecisionTree::from_fn(inputs.collect(), self.states().into(), class, next_state)
        };
        let grow = || match self.family() {
            Family::Range(rule) if rule.range() > 1 => None,
            Family::Blocks(_) | Family::Range(_) => by_class(|state| u8::from(state == 1)),
            Family::History(_) => {
                by_class(|state| if state == history::WALL { state } else { state % 2 })
            }
            Family::Table(table) => DecisionTree::from_table(table),
            Family::Tree(tree) => Some(tree.clone()),
        };
        self.0.trees[usize::from(odd && self.alternates())].get_or_init(grow).as_ref()
    }
}

/// Reads a number of states.
fn parse_states(text: &str) -> Result<u16, String> {
    let states = text.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| format!("the number of states must be from 2 to 256, not {text:?}"))
}

/// Says whether `NAME.rule` would be a plain file name, which cannot lead to another folder.
fn is_file_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_+.'&()".contains(c);
    (1..=200).contains(&name.len()) && !name.starts_with('.') && name.chars().all(is_allowed)
}

impl Default for Rule {
    /// Returns Conway's rule.
    fn default() -> Self {
        Self::life()
    }
}

impl PartialEq for Rule {
    /// Says whether both have one canonical name and one definition.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.0.name == other.0.name && self.family() == other.family())
    }
}

impl Eq for Rule {}

impl fmt::Display for Rule {
    /// Writes the canonical spelling.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.name)
    }
}

impl fmt::Debug for Rule {
    /// Shows the canonical spelling.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.0.name).finish()
    }
}
