//! The answer of Identify, in the parts that a panel shows.

use lifescope_core::analysis::{Census, Identity, Kind};

use crate::names::format_count;

/// A figure's name and its value.
type Figure = (&'static str, String);

/// What is known of a pattern, for people to read.
pub struct Report<'a> {
    /// A sentence that says what it is, or what it does.
    pub answer: String,
    /// The figures that most people want.
    pub figures: Vec<Figure>,
    /// The figures that experts quote.
    pub further_figures: Vec<Figure>,
    /// Its objects, under a title, unless it is one object and the answer has said which.
    pub census: Option<(&'static str, &'a Census)>,
}

impl<'a> Report<'a> {
    /// Describes an identity.
    pub fn of(identity: &'a Identity) -> Self {
        let census = match (&identity.emits, &identity.census) {
            (Some(emits), _) => Some(("Each period adds", emits)),
            (None, Some(ash)) if identity.kind == Kind::Settles => Some(("It leaves", ash)),
            (None, Some(parts)) if parts.total() > 1 => Some(("It is made of", parts)),
            _ => None,
        };
        Self {
            answer: format!("{} {}.", identity.subject(), identity.summary()),
            figures: figures(identity),
            further_figures: further_figures(identity),
            census: census.filter(|(_, census)| census.total() > 0),
        }
    }
}

/// Lists the figures that most people want.
fn figures(identity: &Identity) -> Vec<Figure> {
    let population = identity.population_range.map(|(least, most)| match least == most {
        true => most.to_string(),
        false => format!("{least} to {most}"),
    });
    let is_fate = matches!(identity.kind, Kind::Settles | Kind::Dies);
    known([
        (if identity.kind == Kind::Grows { "Engine's cells" } else { "Cells" }, population),
        ("Box", identity.size.map(|(width, height)| format!("{width} × {height}"))),
        ("Period", identity.period.filter(|&period| period > 1).map(|it| it.to_string())),
        ("Speed", identity.speed()),
        ("Lifespan", identity.lifespan.as_ref().filter(|_| is_fate).map(format_count)),
        ("Cells left", identity.final_population.as_ref().filter(|_| is_fate).map(format_count)),
        ("apgcode", identity.apgcode.clone()),
        ("Growth code", identity.growth_code.clone()),
    ])
}

/// Lists the figures that experts quote.
fn further_figures(identity: &Identity) -> Vec<Figure> {
    let rounded = |figure: Option<f64>, places: usize| {
        figure.filter(|_| identity.kind != Kind::StillLife).map(|it| format!("{it:.places$}"))
    };
    let (least_rule, most_rule) = identity.rule_range.clone().unzip();
    known([
        ("Symmetry", identity.symmetry.clone()),
        ("Over a period", identity.period_symmetry.clone()),
        ("Mod", identity.modulus.map(|modulus| modulus.to_string())),
        ("Heat", rounded(identity.heat, 1)),
        ("Temperature", rounded(identity.temperature, 2)),
        ("Volatility", rounded(identity.volatility, 2)),
        ("Strict volatility", rounded(identity.strict_volatility, 2)),
        ("Works from", least_rule),
        ("Works up to", most_rule),
    ])
}

/// Keeps the figures that have a value.
fn known<const N: usize>(figures: [(&'static str, Option<String>); N]) -> Vec<Figure> {
    figures.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
