//! The core's values as plain data, for messages between two copies of this same program.

use std::cell::RefCell;

use lifescope_core::analysis::{Census, GrowthRate, Identity, Kind};
use lifescope_core::{Notes, Pattern, Rule, Settings, World, library};
use serde::{Deserialize, Serialize};

use crate::credit::Credit;
use crate::storage::autosave::record::{TabDetails, TabWork};
use crate::storage::autosave::work::Work;

/// Every kind of identity, in the order of their numbers.
const KINDS: [Kind; 8] = [
    Kind::Empty,
    Kind::StillLife,
    Kind::Oscillator,
    Kind::Spaceship,
    Kind::Dies,
    Kind::Settles,
    Kind::Grows,
    Kind::Unknown,
];
/// The same for rates of growth.
const RATES: [GrowthRate; 3] = [GrowthRate::Linear, GrowthRate::Quadratic, GrowthRate::Other];
/// The same for directions.
const DIRECTIONS: [&str; 8] =
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/// The memory and the threads of some settings.
#[derive(Serialize, Deserialize)]
pub(super) struct WireSettings(Option<usize>, Option<usize>);

impl WireSettings {
    /// Packs settings.
    pub(super) fn new(settings: &Settings) -> Self {
        Self(settings.memory, settings.threads)
    }

    /// Unpacks them.
    pub(super) fn open(self) -> Settings {
        let mut settings = Settings::default();
        (settings.memory, settings.threads) = (self.0, self.1);
        settings
    }
}

/// A pattern's corner and its tree.
#[derive(Serialize, Deserialize)]
pub(super) struct WirePattern([String; 2], Vec<u64>);

impl WirePattern {
    /// Packs a pattern.
    pub(super) fn new(pattern: &Pattern) -> Self {
        let (corner, words) = pattern.to_words();
        Self(corner.map(|at| at.to_string()), words)
    }

    /// Unpacks it.
    pub(super) fn open(self) -> Option<Pattern> {
        Pattern::from_words([self.0[0].parse().ok()?, self.0[1].parse().ok()?], &self.1)
    }
}

/// A rule's name, and its file if it has one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct WireRule(String, Option<String>);

impl WireRule {
    /// Packs a rule.
    pub(super) fn new(rule: &Rule) -> Self {
        Self(rule.to_string(), rule.rule_file().map(String::from))
    }

    /// Unpacks it. The last one is remembered, as a large table is slow to read.
    pub(super) fn open(self) -> Option<Rule> {
        thread_local!(static LAST: RefCell<Option<(WireRule, Rule)>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            if last.as_ref().is_none_or(|(known, _)| *known != self) {
                *last = Some((self.clone(), Rule::resolve(&self.0, &|_| self.1.clone()).ok()?));
            }
            last.as_ref().map(|(_, rule)| rule.clone())
        })
    }
}

/// A world.
#[derive(Serialize, Deserialize)]
pub(super) struct WireWorld {
    cells: WirePattern,
    rule: WireRule,
    board: String,
    generation: String,
    notes: (Option<String>, Option<String>, Vec<String>),
}

impl WireWorld {
    /// Packs a world.
    pub(super) fn new(world: &World) -> Self {
        let Notes { name, author, comments, .. } = world.notes().clone();
        let (board, generation) = (world.board().to_string(), world.generation().to_string());
        Self {
            cells: WirePattern::new(world.pattern()),
            rule: WireRule::new(world.rule()),
            board,
            generation,
            notes: (name, author, comments),
        }
    }

    /// Unpacks it.
    pub(super) fn open(self) -> Option<World> {
        let mut notes = Notes::default();
        (notes.name, notes.author, notes.comments) = self.notes;
        let world =
            World::new(self.cells.open()?, self.rule.open()?, self.board.parse().ok()?).ok()?;
        Some(
            world
                .with_generation(self.generation.parse::<lifescope_core::BigUint>().ok()?)
                .with_notes(notes),
        )
    }
}

/// What an autosave stores of a tab.
#[derive(Serialize, Deserialize)]
pub(super) struct WireTab {
    edits: Vec<WireWorld>,
    shown: WireWorld,
    last: String,
    credit: Credit,
    details: TabDetails,
}

impl WireTab {
    /// Packs a tab.
    pub(super) fn new(TabWork { work, details }: &TabWork) -> Self {
        Self {
            edits: work.edits.iter().map(WireWorld::new).collect(),
            shown: WireWorld::new(&work.shown),
            last: work.last.to_string(),
            credit: work.credit.clone(),
            details: details.clone(),
        }
    }

    /// Unpacks it.
    pub(super) fn open(self) -> Option<TabWork> {
        let edits = self.edits.into_iter().map(WireWorld::open).collect::<Option<_>>()?;
        let (shown, last) = (self.shown.open()?, self.last.parse().ok()?);
        let work = Work { edits, shown, last, credit: self.credit };
        Some(TabWork { work, details: self.details })
    }
}

/// Defines `WireIdentity`, with some fields that are copied as they are.
macro_rules! wire_identity {
    ($($field:ident: $type:ty),*) => {
        /// An identity.
        #[derive(Serialize, Deserialize)]
        pub(super) struct WireIdentity {
            $($field: $type,)*
            kind: usize,
            name: Option<String>,
            growth: Option<usize>,
            output_directions: Vec<String>,
            /// The lifespan, the final population, and the last generation and population seen.
            counts: [Option<String>; 4],
        }

        impl WireIdentity {
            /// Packs an identity.
            pub(super) fn new(it: &Identity) -> Self {
                let (generation, population) = it.last_seen.clone().unzip();
                Self {
                    $($field: Clone::clone(&it.$field),)*
                    kind: KINDS.iter().position(|&kind| kind == it.kind).unwrap_or(KINDS.len() - 1),
                    name: it.name.map(String::from),
                    growth: RATES.iter().position(|&rate| Some(rate) == it.growth),
                    output_directions: it.output_directions.iter().map(ToString::to_string).collect(),
                    counts: [it.lifespan.clone(), it.final_population.clone(), generation, population].map(|it| Some(it?.to_string())),
                }
            }

            /// Unpacks it.
            pub(super) fn open(self) -> Option<Box<Identity>> {
                let mut it = Identity::default();
                $(it.$field = self.$field;)*
                let [lifespan, population, last_generation, last_population] = self.counts.map(|count| count?.parse().ok());
                (it.lifespan, it.final_population, it.last_seen) = (lifespan, population, last_generation.zip(last_population));
                (it.kind, it.growth) = (*KINDS.get(self.kind)?, self.growth.and_then(|rate| RATES.get(rate).copied()));
                it.name = self.name.and_then(|name| Some(library::find(&name)?.name));
                it.output_directions = self.output_directions.iter().filter_map(|name| DIRECTIONS.into_iter().find(|it| it == name)).collect();
                Some(it.into())
            }
        }
    };
}

wire_identity!(
    period: Option<u64>, displacement: Option<(i64, i64)>, apgcode: Option<String>,
    census: Option<Census>, emits: Option<Census>, population_range: Option<(u64, u64)>,
    symmetry: Option<String>, heat: Option<f64>, volatility: Option<f64>, modulus: Option<u64>,
    size: Option<(u64, u64)>, smallest_phase_size: Option<(u64, u64)>,
    strict_volatility: Option<f64>, temperature: Option<f64>,
    period_symmetry: Option<String>, rule_range: Option<(String, String)>,
    growth_code: Option<String>, needs_more_generations: bool, cell_periods: Vec<([i64; 2], u64)>,
    is_wickstretcher: bool
);
