//! Puts a search's findings into words and tables.

use std::fmt;

use super::findings::Findings;
use crate::analysis::Tally;

/// The most rows in each table of objects.
const ROWS: usize = 12;
/// The most soups in each list of them.
const SOUPS: usize = 5;

impl fmt::Display for Findings {
    /// Writes the commonest and rarest objects, and the soups worth opening.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tallies = self.census().tallies();
        let total = self.census().total();
        let soups = self.soups();
        let rule = &self.rule;
        let count = self.unsettled_count();
        if self.is_explosive() {
            writeln!(f, "{rule} is explosive: {count} of {soups} soups spread without settling.")?;
        }
        if !self.is_explosive() || total > 0 {
            writeln!(
                f,
                "{soups} soups of {rule} left {total} objects of {} kinds.",
                tallies.len()
            )?;
        }
        self.write_means(f)?;
        let (common, others) = tallies.split_at(tallies.len().min(ROWS));
        let mut rare: Vec<Tally> = others.to_vec();
        // Among equals, what moves or changes is the better find.
        rare.sort_by_key(|tally| {
            (tally.count, tally.apgcode.starts_with("xs"), usize::MAX - tally.apgcode.len())
        });
        rare.truncate(ROWS);
        let is_other_ship =
            |tally: &&Tally| tally.apgcode.starts_with("xq") && !rare.contains(tally);
        let ships: Vec<Tally> = others.iter().filter(is_other_ship).take(ROWS).copied().collect();
        let label = |tally: &Tally| {
            let code = tally.apgcode;
            let label = tally.name.map_or(code.into(), |name| format!("{name} ({code})"));
            self.speed(code).map_or(label.clone(), |speed| format!("{label}, {speed}"))
        };
        let width = common
            .iter()
            .chain(&rare)
            .chain(&ships)
            .map(|tally| label(tally).chars().count())
            .max()
            .unwrap_or(0)
            .min(56);
        let digits = common.first().map_or(1, |tally| tally.count.to_string().len());
        for (title, rows) in
            [("Commonest", common), ("Rarest", &rare), ("Other spaceships", &ships)]
        {
            heading(f, title, rows.len())?;
            for tally in rows {
                let share = 100.0 * tally.count as f64 / total as f64;
                let sample = self
                    .samples(tally.apgcode)
                    .first()
                    .map(ToString::to_string)
                    .unwrap_or_default();
                writeln!(
                    f,
                    "  {:digits$}  {share:7.3}%  {:width$}  {sample}",
                    tally.count,
                    label(tally)
                )?;
            }
        }
        heading(f, "Longest-lived", self.longest().len())?;
        for lasting in self.longest().iter().take(SOUPS) {
            writeln!(f, "  {:6} generations  {}", lasting.lifespan, lasting.soup)?;
        }
        heading(
            f,
            &format!("Not settled, and not in the census: {count}"),
            self.unsettled().len(),
        )?;
        for unsettled in self.unsettled().iter().take(SOUPS) {
            let fate = match (unsettled.grows, &unsettled.growth_code) {
                (true, _) => "grows without end",
                (false, Some(_)) => "apparently grows",
                (false, None) => "fate unknown",
            };
            write!(f, "  {fate:18}  {}", unsettled.soup)?;
            unsettled.growth_code.iter().try_for_each(|code| write!(f, "  {code}"))?;
            writeln!(f)?;
        }
        if count > SOUPS as u64 {
            let listed = match self.unsettled().len() as u64 == count {
                true => "which --json lists",
                false => "of which --json lists the first 10,000",
            };
            writeln!(f, "  and {} more, {listed}", count - SOUPS as u64)?;
        }
        let Some(soup) = self
            .longest()
            .first()
            .map(|lasting| lasting.soup)
            .or(self.searched.first().map(|it| it.first))
        else {
            return Ok(());
        };
        let rule =
            if self.rule == "B3/S23" { String::new() } else { format!(" --rule {}", self.rule) };
        writeln!(f, "\nTo open a soup: lifescope {soup}{rule}")
    }
}

impl Findings {
    /// Writes the mean lifespan and the ash density, and says so if they come from a sample.
    fn write_means(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let measured = self.measured();
        let means =
            [measured.mean_lifespan(), measured.mean_final_population(), measured.ash_density()];
        let [Some(lifespan), Some(cells), Some(density)] = means else { return Ok(()) };
        write!(
            f,
            "Mean lifespan {lifespan:.1}, final population {cells:.1}, ash density {density:.4}"
        )?;
        if measured.soups < self.soups() {
            write!(f, ", over {} of the soups", measured.soups)?;
        }
        writeln!(f, ".")
    }
}

/// Writes a title, unless it has no rows.
fn heading(f: &mut fmt::Formatter<'_>, title: &str, rows: usize) -> fmt::Result {
    if rows > 0 { writeln!(f, "\n{title}") } else { Ok(()) }
}
