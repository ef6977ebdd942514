//! The `Rule` type, and the function that defines every rule: `next_state`.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use super::families::block::{self, BlockTable, CENTRE, Neighbourhood};
use super::families::marked::Marks;
use super::families::shape::offsets_within;
use super::families::tree::{self, DecisionTree};
use super::families::{Family, margolus};
use super::lattice::{Lattice, Symmetry};
use super::look::Look;
use super::tiling::{Parity, Tiling};
use super::traits::Background;
use super::traits::Traits;
use crate::model::board::Board;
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
pub struct Rule {
    definition: Arc<Definition>,
    /// Where its lattice starts, which depends on the board that it was last put on.
    origin: [i64; 2],
}

/// What a parser has read of a rule.
pub(super) struct Definition {
    /// The canonical rule string, or the rule file's name.
    pub(super) name: String,
    pub(super) states: u16,
    pub(super) family: Family,
    /// Which of the eight nearest cells are neighbours. A range rule has a shape of its own.
    pub(super) neighbourhood: Neighbourhood,
    /// What empty space does. Patterns store the cells that differ from it.
    pub(super) background: Background,
    /// Whether its triangles count from a bounded board's corner, as Golly's do, and not from (0,
    /// 0).
    pub(super) starts_at_corner: bool,
    pub(super) look: Look,
    /// The text of the rule file that it was read from.
    pub(super) file: Option<String>,
    /// For a rule with marks, the two-state rule beneath them.
    pub(super) plain: Option<Rule>,
    pub(super) traits: Traits,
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
            background: Background::Dead,
            starts_at_corner: false,
            look: Look::default(),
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
        let background = Background::new(table.lives(0), table.lives(block::FULL));
        if background != Background::Dead && states > 2 {
            return Err("birth with no neighbours (B0) needs a two-state rule".into());
        }
        let family = Family::Blocks(table.for_even_and_odd());
        Ok(Self::new(name, states, family, neighbourhood).with_background(background))
    }

    /// Returns the rule with a background. If that flashes, an odd generation is never the same as an
    /// even one, even where the stored cells follow the same transitions in both.
    pub(super) fn with_background(mut self, background: Background) -> Self {
        if background == Background::Flashing {
            self.traits.time_period = 2;
        }
        Self { background, ..self }
    }

    /// Defines a built-in rule that has as many states as `look` names.
    pub(super) fn with_look(
        name: String,
        family: Family,
        neighbourhood: Neighbourhood,
        look: Look,
    ) -> Self {
        let states = look.names.len() as u16;
        Self { look, ..Self::new(name, states, family, neighbourhood) }
    }

    /// Makes the rule.
    pub(super) fn into_rule(self) -> Rule {
        Rule { definition: Arc::new(self), origin: [0, 0] }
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
        self.definition.states
    }

    /// Returns how many cells away a cell can look.
    pub fn range(&self) -> u32 {
        self.traits().range
    }

    /// Lists the offsets of a cell's neighbours, in reading order. Where those depend on the cell,
    /// as on triangles, it lists every offset that is a neighbour of some cell.
    pub fn neighbours(&self) -> Vec<(i32, i32)> {
        let parities = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| Parity::new(false, x, y));
        let is_neighbour = |&(dx, dy): &_| parities.iter().any(|&it| self.is_neighbour(it, dx, dy));
        offsets_within(self.range() as i32).filter(is_neighbour).collect()
    }

    /// Says whether the cell at an offset is a neighbour of a cell with some parity.
    pub(crate) fn is_neighbour(&self, parity: Parity, dx: i32, dy: i32) -> bool {
        match self.family() {
            _ if (dx, dy) == (0, 0) => false,
            Family::Range(rule) => rule.shape.weight(dx, dy, self.tiling().points_up(parity)) != 0,
            Family::Margolus(_) => {
                let (x, y) = margolus::place_in_block(self.tiling().relative(parity));
                (0..2).contains(&(x + dx)) && (0..2).contains(&(y + dy))
            }
            _ => block::cells(self.definition.neighbourhood.mask())(dx, dy) == 1,
        }
    }

    /// Counts a cell's live neighbours as the rule does, with any weights that it has.
    pub fn count(&self, parity: Parity, cell_at: impl Fn(i32, i32) -> u8) -> i32 {
        let is_alive = |state: u8| match self.family() {
            Family::Marked(marks, _) => marks.counts_as_alive(state, cell_at(0, 0)),
            _ => state == 1,
        };
        let counts = |&(dx, dy): &_| self.is_neighbour(parity, dx, dy) && is_alive(cell_at(dx, dy));
        match self.family() {
            Family::Range(rule) => rule.count(self.tiling().points_up(parity), &cell_at),
            _ => offsets_within(1).filter(counts).count() as i32,
        }
    }

    /// Says whether [`Rule::count`] is a sum of weights, and not a number of cells.
    pub fn is_weighted(&self) -> bool {
        matches!(self.family(), Family::Range(it) if it.state_weights.is_some() || it.shape.is_weighted())
    }

    /// Returns the shape of its cells, and where their lattice starts.
    pub fn tiling(&self) -> Tiling {
        Tiling { lattice: self.traits().lattice, origin: self.origin }
    }

    /// Returns the rule with its lattice where it starts on a board, unless the board's joined
    /// edges would break the lattice. It starts at a torus's corner, and otherwise where it does in
    /// Golly, or else in LifeViewer.
    pub(crate) fn on_board(&self, board: Board) -> Option<Self> {
        let starts_at_corner = self.definition.starts_at_corner;
        let [left, top] = [board.left() & 1, board.top() & 1];
        let origin = match self.traits().lattice {
            Lattice::Blocks if board.wraps() => [left, top],
            Lattice::Triangular if starts_at_corner || board.wraps() => [left ^ top, 0],
            _ => [0, 0],
        };
        (starts_at_corner || self.tiling().is_seamless_on(board))
            .then(|| Self { origin, ..self.clone() })
    }

    /// Says whether an RLE file's cells keep their parity when they are centred on a board.
    pub(crate) fn keeps_parity_when_centred(&self) -> bool {
        !self.definition.starts_at_corner
    }

    /// Returns the names and icons of its states.
    pub fn look(&self) -> &Look {
        &self.definition.look
    }

    /// Returns the shape of its cells.
    pub fn lattice(&self) -> Lattice {
        self.traits().lattice
    }

    /// Returns the red, green and blue that the rule itself gives a state, if it gives any.
    pub fn color(&self, state: u8) -> Option<[u8; 3]> {
        self.look().colors.get(usize::from(state)).copied().flatten()
    }

    /// Returns the text of the rule file that it was read from, unless it is built in.
    pub fn rule_file(&self) -> Option<&str> {
        self.definition.file.as_deref()
    }

    /// Returns the extra states that it adds to a two-state rule, such as LifeHistory's.
    pub fn marks(&self) -> Option<Marks> {
        if let Family::Marked(marks, _) = self.family() { Some(*marks) } else { None }
    }

    /// Says whether it has states that a cell goes through as it dies, as in Generations rules.
    #[doc(hidden)]
    pub fn has_dying_states(&self) -> bool {
        self.states() > 2 && matches!(self.family(), Family::Blocks(_) | Family::Range(_))
    }

    /// Returns the two-state rule beneath its marks, such as Life for LifeHistory.
    pub fn without_marks(&self) -> Option<&Self> {
        self.definition.plain.as_ref()
    }

    /// For a rule with marks, returns one that runs its live cells and its fixtures in the same
    /// way, but leaves no trail.
    pub(crate) fn without_trail(&self) -> Option<Self> {
        let Definition { name, family, neighbourhood, .. } = &*self.definition;
        match family {
            Family::Marked(Marks::Investigator, _) => Some(self.clone()),
            Family::Marked(_, tables) => {
                let family = Family::Marked(Marks::Walls, *tables);
                Some(
                    Definition::with_look(
                        name.clone(),
                        family,
                        *neighbourhood,
                        Marks::Walls.look(),
                    )
                    .into_rule(),
                )
            }
            _ => None,
        }
    }

    /// Returns its lattice, symmetries, range and periods.
    pub(crate) fn traits(&self) -> &Traits {
        &self.definition.traits
    }

    /// Says whether odd generations follow other transitions than even ones, as under a B0 rule
    /// whose background flashes.
    pub fn alternates(&self) -> bool {
        self.traits().time_period == 2
    }

    /// Says whether every cell follows the same transitions, in every generation.
    pub(crate) fn is_same_everywhere(&self) -> bool {
        self.traits().lattice.is_uniform() && !self.alternates()
    }

    /// Says whether it has B0, so that patterns store the cells that differ from the background.
    pub(crate) fn has_b0(&self) -> bool {
        self.definition.background != Background::Dead
    }

    /// Says whether empty space is alive in odd generations and dead in even ones.
    pub(crate) fn flashes(&self) -> bool {
        self.definition.background == Background::Flashing
    }

    /// Returns a cell's next state. `cell_at` gives the state at an offset from the cell. On a
    /// uniform lattice, it is enough for `parity` to say whether the present generation is odd.
    ///
    /// # Panics
    /// It may panic if `cell_at` gives a state that the rule lacks.
    pub fn next_state(&self, parity: impl Into<Parity>, cell_at: impl Fn(i32, i32) -> u8) -> u8 {
        let own = cell_at(0, 0);
        let parity = parity.into();
        let turn = usize::from(parity.generation);
        let lives = match self.family() {
            Family::Blocks(tables) => {
                tables[turn].lives(block::number(|dx, dy| cell_at(dx, dy) == 1))
            }
            Family::Range(rule) => rule.lives(parity.generation, own, self.count(parity, cell_at)),
            Family::Marked(marks, tables) => {
                return marks.next_state(&tables[turn], self.definition.neighbourhood, cell_at);
            }
            Family::Margolus(tables) => {
                return tables[turn].next_state(self.tiling().relative(parity), cell_at);
            }
            Family::VonNeumann(machine) => return machine.next_state(cell_at),
            Family::Table(table) => return table.next_state(cell_at),
            Family::Tree(tree) => return tree.next_state(cell_at),
        };
        self.grown_or_decayed(own, lives)
    }

    /// Returns which of the eight nearest cells are neighbours, unless it is a range rule.
    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        self.definition.neighbourhood
    }

    /// Says whether its states above 1 are those of a cell that is decaying, as in Generations
    /// rules.
    pub(crate) fn has_decay(&self) -> bool {
        self.states() > 2 && matches!(self.family(), Family::Blocks(_) | Family::Range(_))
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
        &self.definition.family
    }

    /// Says whether empty space comes to life in the stored cells, so that only a bounded board can
    /// hold a pattern.
    pub(crate) fn fills_empty_space(&self) -> bool {
        [false, true].into_iter().any(|odd| self.next_state(odd, |_, _| 0) != 0)
    }

    /// Says whether a pattern that is rotated or reflected is known to evolve as the original does.
    pub fn is_unchanged_by(&self, transform: Transform) -> bool {
        let is_alike = |symmetry: &Symmetry| {
            [(0, 0), (1, 0), (0, 1)]
                .iter()
                .all(|&(x, y)| symmetry.apply(x, y) == transform.apply(x, y))
        };
        self.traits().lattice.is_uniform() && self.traits().symmetries.iter().any(is_alike)
    }

    /// Returns the rule as a decision tree, unless its range is long, its lattice is not uniform,
    /// or the tree would be too large.
    pub(crate) fn decision_tree(&self, odd: bool) -> Option<&DecisionTree> {
        let by_class = |class: &dyn Fn(u8) -> u8| {
            let next_state = |cell_at: &dyn Fn(i32, i32) -> u8| self.next_state(odd, cell_at);
            DecisionTree::from_fn(self.tree_inputs(), self.states().into(), class, next_state)
        };
        let build = || match self.family() {
            _ if self.range() > 1 || !self.traits().lattice.is_uniform() => None,
            Family::Range(rule) if rule.state_weights.is_some() => {
                (self.states() <= 3).then(|| by_class(&|state| state))?
            }
            Family::Blocks(_) | Family::Range(_) => by_class(&|state| u8::from(state == 1)),
            Family::Marked(marks @ (Marks::History | Marks::Walls), _) => {
                by_class(&|state| if state == marks.wall() { state } else { state % 2 })
            }
            Family::Marked(..) | Family::Margolus(_) | Family::VonNeumann(_) => None,
            Family::Table(table) => DecisionTree::from_table(table),
            Family::Tree(tree) => Some(tree.clone()),
        };
        self.definition.trees[usize::from(odd && self.alternates())].get_or_init(build).as_ref()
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
        Arc::ptr_eq(&self.definition, &other.definition)
            || (self.definition.name == other.definition.name && self.family() == other.family())
    }
}

impl Eq for Rule {}

impl fmt::Display for Rule {
    /// Writes the canonical rule string.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.definition.name)
    }
}

impl fmt::Debug for Rule {
    /// Shows the canonical rule string.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.definition.name).finish()
    }
}
