//! The `Rule` type, and the function that defines every rule: `next_state`.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use super::families::block::{self, BlockTable, CENTRE, Neighbourhood};
use super::families::tree::{self, DecisionTree};
use super::families::{Family, history};
use super::traits::{Lattice, Traits};
use crate::model::pattern::Transform;

/// How each cell's next state follows from the cells around it. Cloning one is cheap.
///
/// Parse one from a rule string or a preset's name. It displays as its canonical rule string.
///
/// ```
/// let rule: lifescope_core::Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!(rule, "HighLife".parse()?);
/// # Ok::<(), lifescope_core::RuleError>(())
/// ```
#[derive(Clone)]
pub struct Rule(Arc<Definition>);

/// What a parser has read of a rule.
pub(super) struct Definition {
    /// The canonical rule string, or the rule file's name.
    pub(super) name: String,
    pub(super) states: u16,
    pub(super) family: Family,
    /// Which of the eight nearest cells are neighbours. A range rule has a shape of its own.
    pub(super) neighbourhood: Neighbourhood,
    /// Whether the rule has B0, so that patterns store the cells that differ from the background.
    pub(super) has_b0: bool,
    pub(super) colors: Vec<Option<[u8; 3]>>,
    /// The text of the rule file that it was read from.
    pub(super) file: Option<String>,
    /// For a History rule, the two-state rule that it records.
    pub(super) plain: Option<Rule>,
    traits: Traits,
    /// The decision trees for even and odd generations, made when first needed.
    trees: [OnceLock<Option<DecisionTree>>; 2],
}

impl Definition {
    /// Defines a rule with no colours of its own.
    pub(super) fn new(
        name: String,
        states: u16,
        family: Family,
        neighbourhood: Neighbourhood,
    ) -> Self {
        Self {
            name,
            states,
            traits: family.traits(neighbourhood, states),
            family,
            neighbourhood,
            has_b0: false,
            colors: Vec::new(),
            file: None,
            plain: None,
            trees: Default::default(),
        }
    }

    /// Defines a rule by what it does to each 3×3 block.
    pub(super) fn of_blocks(
        name: String,
        table: BlockTable,
        neighbourhood: Neighbourhood,
        states: u16,
    ) -> Result<Self, String> {
        let has_b0 = table.lives(0);
        if has_b0 && states > 2 {
            return Err("birth with no neighbours (B0) needs a two-state rule".into());
        }
        let family = Family::Blocks(table.for_even_and_odd());
        Ok(Self { has_b0, ..Self::new(name, states, family, neighbourhood) })
    }

    /// Makes the rule.
    pub(super) fn into_rule(self) -> Rule {
        Rule(Arc::new(self))
    }
}

impl Rule {
    /// Returns Conway's rule, B3/S23.
    pub fn life() -> Self {
        static LIFE: LazyLock<Rule> = LazyLock::new(|| {
            let table = BlockTable::from_fn(|block| match (block & !CENTRE).count_ones() {
                2 => block & CENTRE != 0,
                count => count == 3,
            });
            Definition::new("B3/S23".into(), 2, Family::Blocks([table; 2]), Neighbourhood::Moore)
                .into_rule()
        });
        LIFE.clone()
    }

    /// Returns the number of states, from 2 to 256.
    pub fn states(&self) -> u16 {
        self.0.states
    }

    /// Returns how many cells away a cell can look.
    pub fn range(&self) -> u32 {
        self.traits().range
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
        self.traits().lattice == Lattice::Hexagonal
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

    /// For a History rule, returns one that runs its live cells (state 1) and its walls (state 2) in
    /// the same way, but leaves no trail.
    pub(crate) fn without_trail(&self) -> Option<Self> {
        self.without_history()?;
        let to_history = |state: u8| if state == 2 { history::WALL } else { state };
        let next_state = |cell_at: &dyn Fn(i32, i32) -> u8| match self
            .next_state(false, |dx, dy| to_history(cell_at(dx, dy)))
        {
            history::WALL => 2,
            state => state % 2,
        };
        let tree = DecisionTree::from_fn(self.tree_inputs(), 3, |state| state, next_state)?;
        Some(
            Definition::new(self.0.name.clone(), 3, Family::Tree(tree), self.0.neighbourhood)
                .into_rule(),
        )
    }

    /// Returns its lattice, symmetries, range and periods.
    pub(crate) fn traits(&self) -> &Traits {
        &self.0.traits
    }

    /// Says whether odd generations follow other transitions than even ones, as under a B0 rule
    /// whose background flashes.
    pub(crate) fn alternates(&self) -> bool {
        self.traits().time_period == 2
    }

    /// Says whether it has B0, so that patterns store the cells that differ from the background.
    pub(crate) fn has_b0(&self) -> bool {
        self.0.has_b0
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
                let counts = &rule.transitions[usize::from(odd)];
                if own == 0 { counts.birth[count] } else { counts.survival[count] }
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

    /// Returns the state that follows `state`. `lives` says whether its neighbours give birth or
    /// survival; a cell that does not survive decays through the higher states.
    fn grown_or_decayed(&self, state: u8, lives: bool) -> u8 {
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

    /// Says whether empty space comes to life in the stored cells, so that only a bounded board can
    /// hold a pattern.
    pub(crate) fn fills_empty_space(&self) -> bool {
        self.next_state(false, |_, _| 0) != 0
    }

    /// Says whether a pattern that is rotated or reflected is known to evolve as the original does.
    pub(crate) fn is_unchanged_by(&self, transform: Transform) -> bool {
        self.traits().symmetries.contains(&transform.into())
    }

    /// Returns the rule as a decision tree, unless its range is long or the tree too large.
    pub(crate) fn decision_tree(&self, odd: bool) -> Option<&DecisionTree> {
        let by_class = |class: fn(u8) -> u8| {
            let next_state = |cell_at: &dyn Fn(i32, i32) -> u8| self.next_state(odd, cell_at);
            DecisionTree::from_fn(self.tree_inputs(), self.states().into(), class, next_state)
        };
        let build = || match self.family() {
            Family::Range(rule) if rule.range() > 1 => None,
            Family::Blocks(_) | Family::Range(_) => by_class(|state| u8::from(state == 1)),
            Family::History(_) => {
                by_class(|state| if state == history::WALL { state } else { state % 2 })
            }
            Family::Table(table) => DecisionTree::from_table(table),
            Family::Tree(tree) => Some(tree.clone()),
        };
        self.0.trees[usize::from(odd && self.alternates())].get_or_init(build).as_ref()
    }

    /// Lists the cells that its decision tree looks at, in order.
    fn tree_inputs(&self) -> Vec<(i32, i32)> {
        let neighbours = self.neighbours();
        tree::ORDER.into_iter().filter(|at| *at == (0, 0) || neighbours.contains(at)).collect()
    }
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
    /// Writes the canonical rule string.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.name)
    }
}

impl fmt::Debug for Rule {
    /// Shows the canonical rule string.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.0.name).finish()
    }
}
