//! Puts what is known of a pattern into words.

use std::fmt;

use num_bigint::BigUint;

use super::identity::{Identity, Kind};

impl Identity {
    /// Says what the pattern is or does, in a phrase that follows its name.
    pub fn summary(&self) -> String {
        let period = self.period.unwrap_or(0);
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
            (Kind::Grows, None) => format!("grows without end, as a gun with period {period}"),
            (Kind::Grows, Some(motion)) => {
                format!("grows without end, as a puffer with period {period}, {motion}")
            }
            (Kind::Unknown, _) => {
                let (generation, population) = self.last_seen.clone().unwrap_or_default();
                format!(
                    "has no known fate by generation {generation}, when it has {}",
                    cells(&population)
                )
            }
        }
    }

    /// Lists the figures of a periodic pattern.
    fn figures(&self) -> Vec<String> {
        let population = self.population_range.map(|range| match range {
            (least, most) if least == most => cells(&most.into()),
            (least, most) => format!("{least} to {most} cells"),
        });
        let changes = self.kind != Kind::StillLife;
        let figures = [
            population,
            self.symmetry.as_ref().map(|symmetry| format!("symmetry {symmetry}")),
            self.heat.filter(|_| changes).map(|heat| format!("heat {heat:.1}")),
            self.volatility.filter(|_| changes).map(|share| format!("volatility {share:.2}")),
        ];
        figures.into_iter().flatten().collect()
    }
}

/// Writes a number of cells.
fn cells(count: &BigUint) -> String {
    if *count == 1_u8.into() { "1 cell".into() } else { format!("{count} cells") }
}

impl fmt::Display for Identity {
    /// Writes a sentence, and the census or the figures on further lines.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut subject = self.name.or(self.title.as_deref()).unwrap_or("the pattern").chars();
        let initial = subject.next().unwrap_or(' ').to_uppercase();
        write!(f, "{initial}{} {}", subject.as_str(), self.summary())?;
        match (&self.census, &self.emits) {
            (Some(census), _) if self.kind == Kind::Settles => return write!(f, ":\n{census}"),
            (_, Some(emits)) => return write!(f, ".\nEach period adds {emits}."),
            (Some(census), _) if census.total() > 1 => write!(f, ", made of {census}.")?,
            _ => write!(f, ".")?,
        }
        if self.population_range.is_some() {
            write!(f, "\n{}", self.figures().join(", "))?;
        }
        self.apgcode.iter().try_for_each(|code| write!(f, "\napgcode {code}"))
    }
}
