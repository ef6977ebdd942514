//! What is known of a pattern, as data and as JSON.

use num_bigint::BigUint;
use num_integer::Integer;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Number, Value, json};

use super::census::{Census, Tally};
use crate::library;
use crate::model::pattern::Rect;

/// A name that is part of the program. Under this alias, serde does not try to borrow it.
type BuiltInName = &'static str;

/// The compass directions, as they lie around a cell.
const DIRECTIONS: [[&str; 3]; 3] = [
    ["north-west", "north", "north-east"],
    ["west", "", "east"],
    ["south-west", "south", "south-east"],
];

/// What a pattern is, or how it ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Kind {
    /// It has no cells.
    Empty,
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back in another place.
    Spaceship,
    /// No cell is left in the end.
    Dies,
    /// All that is left in the end is periodic.
    Settles,
    /// It is, or becomes, a gun or a puffer.
    Grows,
    /// None of these was proved.
    #[default]
    Unknown,
}

impl Kind {
    /// Returns its name in JSON, such as `still-life`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Grows => "grows",
            Self::Unknown => "unknown",
        }
    }
}

/// How a population rises with time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GrowthRate {
    /// In proportion to it, as a gun's does.
    Linear,
    /// With its square, as a breeder's does.
    Quadratic,
    /// In some other way, as a replicator's does.
    Other,
}

impl GrowthRate {
    /// Returns its name in JSON, such as `linear`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::Quadratic => "quadratic",
            Self::Other => "other",
        }
    }
}

/// What is known of a pattern. A field is `None` where it does not apply, or the pattern is too
/// large for it. The figures of a gun or a puffer are those of its engine. It displays as a
/// sentence, with the details on further lines.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Identity {
    /// What it is, or how it ends.
    pub kind: Kind,
    /// Its common name, if its cells are in the library.
    #[serde(deserialize_with = "library_name")]
    pub name: Option<BuiltInName>,
    /// Its period, or that of the gun, the puffer or the repeating whole that it becomes.
    pub period: Option<u64>,
    /// How far that moves to the right and down in one period.
    pub displacement: Option<(i64, i64)>,
    /// The canonical apgcode of a still life, oscillator or spaceship.
    pub apgcode: Option<String>,
    /// The first generation from which all that is left is periodic.
    pub lifespan: Option<BigUint>,
    /// The population at that generation.
    pub final_population: Option<BigUint>,
    /// The objects that it settles into, or that it is made of.
    pub census: Option<Census>,
    /// The objects that a gun or a puffer adds in each period.
    pub emits: Option<Census>,
    /// The least and the greatest population in a period.
    pub population_range: Option<(u64, u64)>,
    /// Its symmetry, by Catagolue's name.
    pub symmetry: Option<String>,
    /// The mean number of cells that change in a generation.
    pub heat: Option<f64>,
    /// The share of an oscillator's cells that ever change.
    pub volatility: Option<f64>,
    /// For an unknown pattern, the last generation run and its population.
    pub last_seen: Option<(BigUint, BigUint)>,
    /// The fewest generations after which it reappears, turned or not. Life's users call it the
    /// mod.
    pub modulus: Option<u64>,
    /// The width and the height of all the phases of a period together.
    pub size: Option<(u64, u64)>,
    /// If it moves, the width and the height of the phase with the fewest cells.
    pub smallest_phase_size: Option<(u64, u64)>,
    /// The share of an oscillator's cells that have its full period.
    pub strict_volatility: Option<f64>,
    /// An oscillator's heat, divided by the number of its cells that are ever alive.
    pub temperature: Option<f64>,
    /// The symmetry of a whole period, by Catagolue's name, or else `glide`.
    pub period_symmetry: Option<String>,
    /// The isotropic rules with the fewest and the most transitions in which it runs the same.
    pub rule_range: Option<(String, String)>,
    /// How fast it grows. That is proved if its kind is `Grows`, and otherwise only apparent.
    pub growth: Option<GrowthRate>,
    /// Catagolue's code for that growth, which starts `yl` or `zz_`.
    pub growth_code: Option<String>,
    /// The compass directions of the spaceships that a gun or a rake sends out.
    #[serde(deserialize_with = "compass_directions")]
    pub output_directions: Vec<BuiltInName>,
    /// Whether it grows by lengthening one object, and so emits none.
    pub is_wickstretcher: bool,
    /// Whether following it for more generations might show its fate.
    pub needs_more_generations: bool,
    /// The generation that it had been followed to, if its time ran out.
    pub timed_out_at: Option<BigUint>,
    /// Each square of an oscillator that is ever occupied, with its own period.
    pub cell_periods: Vec<([i64; 2], u64)>,
    /// As `rule_range`, among totalistic rules.
    pub(in crate::analysis) totalistic_range: Option<(String, String)>,
    /// A number of generations after which a gun or a puffer is at work, and where its engine then
    /// is for one period, counted from the corner that the pattern first had.
    pub(crate) engine_place: Option<(u64, Rect)>,
    /// The name that its file gave it.
    pub(in crate::analysis) title: Option<String>,
}

impl Identity {
    /// Returns the speed of something that moves, such as `c/4 diagonal` or `(2,1)c/6`.
    pub fn speed(&self) -> Option<String> {
        speed(self.displacement?, self.period?)
    }

    /// Returns its period. That of a collection of oscillators may be too long for [`Self::period`].
    pub(in crate::analysis) fn exact_period(&self) -> Option<BigUint> {
        self.period.map(Into::into).or_else(|| {
            let census = self.census.as_ref().filter(|_| self.kind == Kind::Oscillator)?;
            let periods = census.tallies().into_iter().map(|tally| tally.class().1);
            Some(periods.fold(1_u8.into(), |all: BigUint, own| all.lcm(&own.into())))
        })
    }

    /// Returns the compass direction of something that moves, with north at the top.
    pub fn direction(&self) -> Option<&'static str> {
        compass_direction(self.displacement?.into())
    }

    /// Says what makes it grow: a `gun` stays put, a `rake` moves and makes only spaceships, a
    /// `puffer` moves and leaves other things too, and a `wickstretcher` lengthens one object.
    pub fn engine(&self) -> Option<&'static str> {
        let is_ship =
            |tally: &Tally| tally.apgcode.starts_with("xq") || tally.apgcode.starts_with("ov_q");
        let makes_only_ships =
            self.emits.as_ref().is_some_and(|emits| emits.tallies().iter().all(is_ship));
        (self.kind == Kind::Grows).then_some(match self.direction() {
            _ if self.is_wickstretcher => "wickstretcher",
            None => "gun",
            Some(_) if makes_only_ships => "rake",
            Some(_) => "puffer",
        })
    }

    /// Returns the object that `identify --json` prints, with exact integers.
    pub fn to_json(&self) -> String {
        let exact = |number: &BigUint| number.to_string().parse::<Number>().ok();
        let (last_generation, last_population) = self.last_seen.clone().unzip();
        let last_generation = last_generation.or(self.timed_out_at.clone());
        let fields = [
            ("kind", json!(self.kind.name())),
            ("name", json!(self.name)),
            ("period", json!(self.exact_period().as_ref().and_then(exact))),
            ("dx", json!(self.displacement.map(|by| by.0))),
            ("dy", json!(self.displacement.map(|by| by.1))),
            ("speed", json!(self.speed())),
            ("apgcode", json!(self.apgcode)),
            ("lifespan", json!(self.lifespan.as_ref().and_then(exact))),
            ("final_population", json!(self.final_population.as_ref().and_then(exact))),
            ("census", json!(self.census)),
            ("emits", json!(self.emits)),
            ("min_population", json!(self.population_range.map(|range| range.0))),
            ("max_population", json!(self.population_range.map(|range| range.1))),
            ("symmetry", json!(self.symmetry)),
            ("heat", json!(self.heat)),
            ("volatility", json!(self.volatility)),
            ("mod", json!(self.modulus)),
            ("width", json!(self.size.map(|size| size.0))),
            ("height", json!(self.size.map(|size| size.1))),
            ("strict_volatility", json!(self.strict_volatility)),
            ("temperature", json!(self.temperature)),
            ("period_symmetry", json!(self.period_symmetry)),
            ("min_rule", json!(self.rule_range.as_ref().map(|range| &range.0))),
            ("max_rule", json!(self.rule_range.as_ref().map(|range| &range.1))),
            ("growth", json!(self.growth.map(GrowthRate::name))),
            ("growth_code", json!(self.growth_code)),
            ("engine", json!(self.engine())),
            (
                "output_directions",
                json!(Some(&self.output_directions).filter(|all| !all.is_empty())),
            ),
            ("last_generation", json!(last_generation.as_ref().and_then(exact))),
            ("last_population", json!(last_population.as_ref().and_then(exact))),
            ("timed_out", json!(self.timed_out_at.as_ref().map(|_| true))),
        ];
        let known = fields.into_iter().filter(|field| !field.1.is_null());
        Value::Object(known.map(|(key, value)| (key.into(), value)).collect::<Map<_, _>>())
            .to_string()
    }
}

/// Writes the speed of a move in a period, unless it is no move.
pub(in crate::analysis) fn speed((dx, dy): (i64, i64), period: u64) -> Option<String> {
    let fast = dx.unsigned_abs().max(dy.unsigned_abs());
    let slow = dx.unsigned_abs().min(dy.unsigned_abs());
    let common = fast.gcd(&slow).gcd(&period);
    let fast = fast / common;
    let slow = slow / common;
    let period = period / common;
    let per = if period == 1 { String::new() } else { format!("/{period}") };
    let cells = if fast == 1 { String::new() } else { fast.to_string() };
    match slow {
        _ if fast == 0 => None,
        0 => Some(format!("{cells}c{per} orthogonal")),
        _ if slow == fast => Some(format!("{cells}c{per} diagonal")),
        _ => Some(format!("({fast},{slow})c{per}")),
    }
}

/// Returns the compass direction of a move to the right and down, unless it is no move.
pub(in crate::analysis) fn compass_direction([dx, dy]: [i64; 2]) -> Option<&'static str> {
    let name = DIRECTIONS[(dy.signum() + 1) as usize][(dx.signum() + 1) as usize];
    Some(name).filter(|name| !name.is_empty())
}

/// Deserialises the name of a pattern in the library.
fn library_name<'de, D: Deserializer<'de>>(input: D) -> Result<Option<BuiltInName>, D::Error> {
    let name = Option::<String>::deserialize(input)?;
    Ok(name.and_then(|name| Some(library::find(&name)?.name)))
}

/// Deserialises a list of compass directions.
fn compass_directions<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<BuiltInName>, D::Error> {
    let known = |name: String| DIRECTIONS.into_iter().flatten().find(|it| *it == name);
    Ok(Vec::deserialize(input)?.into_iter().filter_map(known).collect())
}
