//! Fills in LifeWiki's template for a pattern.

use super::identity::{Identity, Kind};
use crate::library;
use crate::model::world::World;

impl Identity {
    /// Returns LifeWiki's infobox for the world that was identified, as wiki text.
    pub fn infobox(&self, world: &World) -> String {
        let template = match (self.kind, self.engine()) {
            (Kind::StillLife, _) => "Stilllife",
            (Kind::Oscillator, _) => "Oscillator",
            (Kind::Spaceship, _) => "Spaceship",
            (_, Some("gun")) => "Gun",
            (_, Some(_)) => "Puffer",
            (Kind::Settles | Kind::Dies, _) => "Methuselah",
            _ => "Pattern",
        };
        let entry = self.name.and_then(library::find);
        let cells = world.live_cells().pattern;
        let name = (self.name.is_some() || self.title.is_some()).then(|| self.subject());
        let short_name = name
            .as_ref()
            .map(|name| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), ""));
        let bounds = cells.bounds().unwrap_or_default();
        let size = self
            .smallest_phase_size
            .or(self.size)
            .map_or((bounds.width, bounds.height), |(x, y)| (x.into(), y.into()));
        let [speed, heading] = match self
            .speed()
            .as_deref()
            .map(|speed| speed.split_once(' ').unwrap_or((speed, "oblique")))
        {
            Some((speed, heading)) => {
                [speed.into(), heading[..1].to_uppercase() + &heading[1..]].map(Some)
            }
            None => [None, None],
        };
        let changes = self.kind != Kind::StillLife;
        let rounded = |figure: Option<f64>, places: usize| {
            figure.filter(|_| changes).map(|it| format!("{it:.places$}"))
        };
        let [(least, most), (least_isotropic, most_isotropic)] =
            [&self.totalistic_range, &self.rule_range].map(|range| range.clone().unzip());
        let fields = [
            ("name", name),
            ("pname", short_name),
            (
                "c",
                Some(
                    self.population_range
                        .map_or(cells.population(), |range| range.0.into())
                        .to_string(),
                ),
            ),
            ("bx", Some(size.0.to_string())),
            ("by", Some(size.1.to_string())),
            ("dir", heading),
            (
                "p",
                self.period
                    .filter(|_| changes && template != "Methuselah")
                    .map(|it| it.to_string()),
            ),
            ("m", self.modulus.map(|it| it.to_string())),
            ("s", speed),
            ("z", self.unsimplified_speed()),
            ("h", rounded(self.heat, 1)),
            ("v", rounded(self.volatility, 2)),
            ("sv", rounded(self.strict_volatility, 2)),
            ("l", self.lifespan.as_ref().map(ToString::to_string)),
            ("f", self.final_population.as_ref().map(ToString::to_string)),
            (
                "discoverer",
                entry.and_then(|it| it.discoverer).map(String::from).or(world.notes.author.clone()),
            ),
            ("discoveryear", entry.and_then(|it| it.year).map(|it| it.to_string())),
            ("rulemin", least),
            ("rulemax", most),
            ("isorulemin", least_isotropic),
            ("isorulemax", most_isotropic),
            ("apgcode", self.apgcode.clone().or(self.growth_code.clone())),
        ];
        let lines = fields
            .into_iter()
            .filter_map(|(key, value)| Some(format!("|{key:12} = {}\n", escaped(&value?))));
        format!("{{{{{template}\n{}}}}}", lines.collect::<String>())
    }

    /// Returns the speed over a whole period, such as `2c/4`, if it moves.
    fn unsimplified_speed(&self) -> Option<String> {
        let (dx, dy) = self.displacement?;
        let period = self.period?;
        match (dx.abs().max(dy.abs()), dx.abs().min(dy.abs())) {
            (0, _) => None,
            (1, _) => Some(format!("c/{period}")),
            (fast, slow) if slow == 0 || slow == fast => Some(format!("{fast}c/{period}")),
            (fast, slow) => Some(format!("({fast},{slow})c/{period}")),
        }
    }
}

/// Writes the characters that a wiki would take for markup as character references.
fn escaped(text: &str) -> String {
    let escape = |c: char| {
        if "|{}[]<>&".contains(c) || c.is_control() {
            format!("&#{};", u32::from(c))
        } else {
            c.into()
        }
    };
    text.chars().map(escape).collect::<String>().replace("''", "&#39;&#39;")
}
