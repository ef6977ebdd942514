//! What is known of a pattern, as data and as JSON.

use num_bigint::BigUint;
use num_integer::Integer;
use serde_json::{Map, Number, Value, json};

use super::census::Census;

/// What a pattern is, or how it ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

/// What is known of a pattern. A field is `None` where it does not apply, or the pattern is too
/// large for it. It displays as a sentence, with the details on further lines.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Identity {
    /// What it is, or how it ends.
    pub kind: Kind,
    /// Its common name, if its cells are in the library.
    pub name: Option<&'static str>,
    /// Its period, or that of the gun, the puffer or the repeating whole that it becomes.
    pub period: Option<u64>,
    /// How far that moves to the right and down in one period.
    pub displacement: Option<(i64, i64)>,
    /// The canonical apgcode of a two-state still life, oscillator or spaceship.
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
    /// The name that its file gave it.
    pub(in crate::analysis) title: Option<String>,
}

impl Identity {
    /// Returns the speed of something that moves, such as `c/4 diagonal` or `(2,1)c/6`.
    pub fn speed(&self) -> Option<String> {
        let ((dx, dy), period) = (self.displacement?, self.period?);
        let (fast, slow) =
            (dx.unsigned_abs().max(dy.unsigned_abs()), dx.unsigned_abs().min(dy.unsigned_abs()));
        let common = fast.gcd(&slow).gcd(&period);
        let (fast, slow, period) = (fast / common, slow / common, period / common);
        let per = if period == 1 { String::new() } else { format!("/{period}") };
        let cells = if fast == 1 { String::new() } else { fast.to_string() };
        match slow {
            _ if fast == 0 => None,
            0 => Some(format!("{cells}c{per} orthogonal")),
            _ if slow == fast => Some(format!("{cells}c{per} diagonal")),
            _ => Some(format!("({fast},{slow})c{per}")),
        }
    }

    /// Returns the compass direction of something that moves, with north at the top.
    pub fn direction(&self) -> Option<&'static str> {
        let names = [
            ["north-west", "north", "north-east"],
            ["west", "", "east"],
            ["south-west", "south", "south-east"],
        ];
        let (dx, dy) = self.displacement.filter(|&by| by != (0, 0))?;
        Some(names[(dy.signum() + 1) as usize][(dx.signum() + 1) as usize])
    }

    /// Returns the object that `identify --json` prints, with exact integers.
    pub fn to_json(&self) -> String {
        let exact = |number: &BigUint| number.to_string().parse::<Number>().ok();
        let (last_generation, last_population) = self.last_seen.clone().unzip();
        let fields = [
            ("kind", json!(self.kind.name())),
            ("name", json!(self.name)),
            ("period", json!(self.period)),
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
            ("last_generation", json!(last_generation.as_ref().and_then(exact))),
            ("last_population", json!(last_population.as_ref().and_then(exact))),
        ];
        let known = fields.into_iter().filter(|field| !field.1.is_null());
        Value::Object(known.map(|(key, value)| (key.into(), value)).collect::<Map<_, _>>())
            .to_string()
    }
}
