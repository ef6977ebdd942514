//! Puts what is known of a pattern into words.

use std::fmt;

use num_bigint::BigUint;

use super::census::{Census, abbreviated};
use super::identity::{GrowthRate, Identity, Kind};

/// The most characters in a list of objects. A longer one is written as a table.
const LONGEST_LIST: usize = 300;
/// The most characters in one object's code that is written in full. Catagolue has none longer.
const LONGEST_CODE: usize = 1280;

impl Identity {
    /// Says what the pattern is or does, in a phrase that follows its name.
    pub fn summary(&self) -> String {
        let period = self.exact_period().unwrap_or_default();
        let at = self.lifespan.clone().unwrap_or_default();
        let motion = self.speed().zip(self.direction());
        let motion = motion.map(|(speed, direction)| format!("moving {direction} at {speed}"));
        match (self.kind, motion) {
            (Kind::Empty, _) => "is empty".into(),
            (Kind::StillLife, _) => "is a still life".into(),
            (Kind::Oscillator, _) => format!("is an oscillator with period {period}"),
            (Kind::Spaceship, motion) => {
                format!("is a spaceship with period {period}, {}", motion.unwrap_or_default())
            }
            (Kind::Dies, _) => format!("dies at generation {at}"),
            (Kind::Settles, _) => {
                let left = cells(&self.final_population.clone().unwrap_or_default());
                match (&self.census, self.period) {
                    (None, Some(2..)) => {
                        format!("settles at generation {at} with {left}, and period {period}")
                    }
                    _ => format!("settles at generation {at} with {left}"),
                }
            }
            (Kind::Grows, motion) => {
                let engine = self.engine().unwrap_or_default();
                let motion = motion.map(|motion| format!(", {motion}")).unwrap_or_default();
                format!("grows without end, as a {engine} with period {period}{motion}")
            }
            (Kind::Unknown, _) if let Some(generation) = &self.timed_out_at => {
                format!("has no known fate, as time ran out at generation {generation}")
            }
            (Kind::Unknown, _) => {
                let (generation, population) = self.last_seen.clone().unwrap_or_default();
                let population = cells(&population);
                let manner = match self.growth {
                    None => {
                        return format!(
                            "has no known fate by generation {generation}, when it has {population}"
                        );
                    }
                    Some(GrowthRate::Linear) => "grows linearly",
                    Some(GrowthRate::Quadratic) => "grows quadratically",
                    Some(GrowthRate::Other) => "keeps growing",
                };
                format!("apparently {manner}, and has {population} at generation {generation}")
            }
        }
    }

    /// Lists the figures of a periodic pattern, and its codes, a line each.
    pub fn details(&self) -> Vec<String> {
        let population = self.population_range.map(|range| match range {
            (least, most) if least == most => cells(&most.into()),
            (least, most) => format!("{least} to {most} cells"),
        });
        let changes = self.kind != Kind::StillLife;
        let engine = if self.kind == Kind::Grows { "engine of " } else { "" };
        let lines: [&[Option<String>]; 5] = [
            &[
                population.map(|population| format!("{engine}{population}")),
                self.symmetry.as_ref().map(|symmetry| format!("symmetry {symmetry}")),
                self.heat.filter(|_| changes).map(|heat| format!("heat {heat:.1}")),
                self.volatility.filter(|_| changes).map(|share| format!("volatility {share:.2}")),
            ],
            &[
                self.short_apgcode().map(|code| format!("apgcode {code}")),
                self.growth_code.as_ref().map(|code| format!("growth code {code}")),
            ],
            &[
                self.size.map(|(width, height)| format!("box {width}×{height}")),
                self.modulus.map(|modulus| format!("mod {modulus}")),
                self.period_symmetry
                    .as_ref()
                    .map(|symmetry| format!("{symmetry} symmetry over a period")),
            ],
            &[
                self.strict_volatility.map(|share| format!("strict volatility {share:.2}")),
                self.temperature.map(|temperature| format!("temperature {temperature:.2}")),
            ],
            &[self
                .rule_range
                .as_ref()
                .map(|(least, most)| format!("works from {least} to {most}"))],
        ];
        let joined =
            lines.map(|parts| parts.iter().flatten().cloned().collect::<Vec<_>>().join(", "));
        joined.into_iter().filter(|line| !line.is_empty()).collect()
    }

    /// Returns its apgcode, cut short with an ellipsis if it would fill many lines.
    pub fn short_apgcode(&self) -> Option<String> {
        let is_several = self.census.as_ref().is_some_and(|census| census.total() > 1);
        let most = if is_several { LONGEST_LIST } else { LONGEST_CODE };
        Some(abbreviated(self.apgcode.as_ref()?, most))
    }

    /// Says which way the spaceships of a gun or a rake go, as in `heading north and south`.
    pub fn heading(&self) -> Option<String> {
        Some(match self.output_directions.split_last()? {
            (only, []) => format!("heading {only}"),
            (last, others) => format!("heading {} and {last}", others.join(", ")),
        })
    }

    /// Returns what a sentence calls the pattern. A name from its file is left as it was written.
    pub fn subject(&self) -> String {
        let Some(name) = self.name else {
            return self.title.clone().unwrap_or("The pattern".into());
        };
        let mut letters = name.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}

/// Writes a number of cells.
fn cells(count: &BigUint) -> String {
    if *count == 1_u8.into() { "1 cell".into() } else { format!("{count} cells") }
}

/// Says whether a census is too long to be written as a list.
fn needs_table(census: &Census) -> bool {
    census.to_string().len() > LONGEST_LIST
}

/// Writes a census as a list, or else says how many objects it has.
fn listed(census: &Census) -> String {
    match (needs_table(census), census.total(), census.tallies().len()) {
        (false, ..) => census.to_string(),
        (true, 1, _) => "1 object".into(),
        (true, total, 1) => format!("{total} objects of 1 kind"),
        (true, total, kinds) => format!("{total} objects of {kinds} kinds"),
    }
}

impl fmt::Display for Identity {
    /// Writes a sentence, the census or the figures on further lines, and a table of the objects if
    /// they are many.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.subject(), self.summary())?;
        let is_settled = self.kind == Kind::Settles;
        let census = self.census.as_ref().filter(|census| is_settled || census.total() > 1);
        match (census.map(listed), self.emits.as_ref().map(listed), self.heading()) {
            (Some(census), ..) if is_settled => write!(f, ":\n{census}")?,
            (_, Some(emits), None) => write!(f, ".\nEach period adds {emits}.")?,
            (_, Some(emits), Some(heading)) if self.engine() == Some("puffer") => {
                write!(f, ".\nEach period adds {emits}, with the spaceships {heading}.")?;
            }
            (_, Some(emits), Some(heading)) => {
                write!(f, ".\nEach period adds {emits}, {heading}.")?
            }
            (Some(census), ..) => write!(f, ", made of {census}.")?,
            _ => write!(f, ".")?,
        }
        self.details().iter().try_for_each(|line| write!(f, "\n{line}"))?;
        let tabled = census.or(self.emits.as_ref()).filter(|census| needs_table(census));
        tabled.into_iter().try_for_each(|census| write!(f, "\n\n{}", census.table()))
    }
}
