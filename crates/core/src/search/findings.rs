//! What a search found, in a form that adds up and is stored as JSON.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::error::SearchError;
use super::means::Measured;
use super::plan::Plan;
use super::soup_range::{SoupRange, check_other_names, joined};
use crate::analysis::Census;
use crate::format;
use crate::model::board::Board;
use crate::model::rule::{Lattice, Rule};
use crate::model::world::World;
use crate::random::{Root, SoupName, needs_exact_orientation};
use crate::text::printable;

/// The latest version of the JSON. The earliest one that can hold a result is written:
///
/// 1. Any result without Catagolue's soups.
/// 2. Catagolue's soups, all mirrored. That matters only if the rule tells left from right.
/// 3. Catagolue's soups as apgsearch lays them out, or a symmetry by a name such as `G1`.
/// 4. Soups of another size, or on a torus.
const VERSION: u32 = 4;
/// How many soups are kept for each object.
const SAMPLES_KEPT: usize = 3;
/// The same for Catagolue's soups, as a haul lists more.
const SAMPLES_IN_HAUL: usize = 10;
/// How many of the longest-lived soups are kept.
pub(super) const LONGEST_KEPT: usize = 10;
/// How many unsettled soups are listed; all are counted.
const UNSETTLED_KEPT: usize = 10_000;

/// What a search found. It displays as a report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    version: u32,
    pub(super) rule: String,
    /// The checksum of the rule's file, if it has one: two files may give one name to two rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rule_file_crc: Option<u32>,
    soups: u64,
    /// The soups that were run, in order, with neighbouring ranges joined.
    pub(super) searched: Vec<SoupRange>,
    census: Census,
    /// For each apgcode, the first few soups that made it.
    samples: BTreeMap<String, Vec<SoupName>>,
    longest: Vec<Lasting>,
    unsettled_count: u64,
    unsettled: Vec<Unsettled>,
    /// All of Catagolue's soups that did not settle, by the code that a haul gives them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) unsettled_by_code: BTreeMap<String, HaulRow>,
    /// The speed of each spaceship in the census.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) speeds: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Measured::is_empty")]
    pub(super) measured: Measured,
}

/// How often something was found, and the first few soups that made it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct HaulRow {
    pub(super) count: u64,
    pub(super) samples: Vec<SoupName>,
}

impl HaulRow {
    /// Adds more finds, and the soups that made them.
    pub(super) fn add(&mut self, count: u64, samples: &[SoupName]) {
        self.count = self.count.saturating_add(count);
        self.samples.extend(samples);
        self.samples.sort();
        self.samples.dedup();
        self.samples.truncate(SAMPLES_IN_HAUL);
    }
}

/// A soup that took long to settle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lasting {
    /// The soup.
    pub soup: SoupName,
    /// The generation at which it settles.
    pub lifespan: u64,
}

/// A soup that was not seen to settle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unsettled {
    /// The soup.
    pub soup: SoupName,
    /// Whether it is known to grow without end, as a gun or a puffer.
    pub grows: bool,
    /// Catagolue's code for its growth, if it grows or seems to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub growth_code: Option<String>,
}

impl Findings {
    /// Starts with no soups.
    pub fn new(plan: &Plan) -> Self {
        Self {
            version: 1,
            rule: plan.rule.to_string(),
            rule_file_crc: rule_file_crc(plan),
            soups: 0,
            searched: Default::default(),
            census: Census::default(),
            samples: Default::default(),
            longest: Vec::new(),
            unsettled_count: 0,
            unsettled: Vec::new(),
            unsettled_by_code: BTreeMap::new(),
            speeds: BTreeMap::new(),
            measured: Measured::default(),
        }
    }

    /// Returns the number of soups run.
    pub fn soups(&self) -> u64 {
        self.soups
    }

    /// Returns the seed of its first soup, if it has any.
    pub fn seed(&self) -> Option<u64> {
        self.searched.iter().find(|range| range.root.is_none()).map(|range| range.first.seed())
    }

    /// Returns the objects left by the soups that settled.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// Returns a few soups that made an object.
    pub fn samples(&self, apgcode: &str) -> &[SoupName] {
        self.samples.get(apgcode).map_or(&[], Vec::as_slice)
    }

    /// Returns the speed of a spaceship in the census, such as `c/4 diagonal`.
    pub fn speed(&self, apgcode: &str) -> Option<&str> {
        self.speeds.get(apgcode).map(String::as_str)
    }

    /// Returns the sums that give the mean lifespan and the ash density.
    pub fn measured(&self) -> Measured {
        self.measured
    }

    /// Returns the ten soups that took longest to settle, the longest first.
    pub fn longest(&self) -> &[Lasting] {
        &self.longest
    }

    /// Returns the number of soups that did not settle.
    pub fn unsettled_count(&self) -> u64 {
        self.unsettled_count
    }

    /// Returns the first 10,000 soups that did not settle.
    pub fn unsettled(&self) -> &[Unsettled] {
        &self.unsettled
    }

    /// Says whether the rule is explosive: most of its soups, and at least three, spread without
    /// end.
    pub fn is_explosive(&self) -> bool {
        let spreads = |it: &&Unsettled| {
            matches!(it.growth_code.as_deref(), Some("zz_EXPLOSIVE" | "zz_QUADRATIC"))
        };
        self.unsettled_count > self.soups / 2
            && self.unsettled.iter().filter(spreads).count() > (self.unsettled.len() / 2).max(2)
    }

    /// Says whether all its soups belong to a plan, so that the plan can be resumed from it.
    pub fn is_part_of(&self, plan: &Plan) -> bool {
        let [first, end] = [plan.indices().start, plan.indices().end].map(|index| plan.soup(index));
        let belongs = |it: &SoupRange| {
            first <= it.first && it.end() <= end && it.max_generations == plan.max_generations
        };
        self.rule == plan.rule.to_string()
            && self.rule_file_crc == rule_file_crc(plan)
            && self.searched.iter().all(belongs)
    }

    /// Lists the indices of the soups that it has with a plan's symmetry, seed and density.
    pub(super) fn searched(&self, plan: &Plan) -> Vec<Range<u64>> {
        let own = self.searched.iter().filter(|range| range.first.with_index(0) == plan.soup(0));
        own.map(|range| range.first.index()..range.end().index()).collect()
    }

    /// Counts a soup. Its index must follow that of the last one counted.
    fn add_soup(&mut self, plan: &Plan, index: u64) {
        self.soups += 1;
        match self.searched.last_mut() {
            Some(range) => range.count += 1,
            None => {
                self.version = version_for(plan);
                self.searched.push(SoupRange {
                    first: plan.soup(index),
                    root: plan.root.clone(),
                    count: 1,
                    max_generations: plan.max_generations,
                })
            }
        }
    }

    /// Adds the next soup, which settled into objects with these codes, in order.
    pub(super) fn add_settled(
        &mut self,
        plan: &Plan,
        index: u64,
        codes: &[&str],
        lifespan: Option<u64>,
    ) {
        self.add_soup(plan, index);
        let soup = plan.soup(index);
        for same in codes.chunk_by(|a, b| a == b) {
            self.census.add(same[0], same.len() as u64);
            match self.samples.get_mut(same[0]) {
                Some(soups) if soups.len() < samples_kept(soup) => soups.push(soup),
                Some(_) => {}
                None => drop(self.samples.insert(same[0].into(), vec![soup])),
            }
        }
        self.longest.extend(lifespan.map(|lifespan| Lasting { soup, lifespan }));
    }

    /// Adds the next soup, which did not settle.
    pub(super) fn add_unsettled(
        &mut self,
        plan: &Plan,
        index: u64,
        grows: bool,
        growth_code: Option<String>,
    ) {
        self.add_soup(plan, index);
        self.unsettled_count += 1;
        if plan.root.is_some() {
            let code = growth_code.as_deref().unwrap_or("PATHOLOGICAL");
            self.unsettled_by_code.entry(code.into()).or_default().add(1, &[plan.soup(index)]);
        }
        self.unsettled.push(Unsettled { soup: plan.soup(index), grows, growth_code });
    }

    /// Adds other findings. It changes nothing if they are for another rule, or share a soup.
    pub fn merge(&mut self, other: Self) -> Result<(), SearchError> {
        if self.rule != other.rule {
            return Err(SearchError::DifferentRules(self.rule.clone(), other.rule));
        }
        if self.rule_file_crc != other.rule_file_crc {
            let other = format!("another rule file named {}", other.rule);
            return Err(SearchError::DifferentRules(self.rule.clone(), other));
        }
        self.add_ranges(other.searched)?;
        self.soups = self.soups.saturating_add(other.soups);
        self.version = self.version.max(other.version);
        self.census.merge(&other.census);
        self.speeds.extend(other.speeds);
        self.measured.add(other.measured);
        other.samples.into_iter().for_each(|(code, soups)| self.add_samples(code, soups));
        self.longest.extend(other.longest);
        self.longest.sort_by_key(|lasting| (std::cmp::Reverse(lasting.lifespan), lasting.soup));
        self.longest.truncate(LONGEST_KEPT);
        self.unsettled_count = self.unsettled_count.saturating_add(other.unsettled_count);
        for unsettled in other.unsettled {
            let place = self.unsettled.partition_point(|kept| kept.soup <= unsettled.soup);
            self.unsettled.insert(place, unsettled);
            self.unsettled.truncate(UNSETTLED_KEPT);
        }
        for (code, row) in other.unsettled_by_code {
            self.unsettled_by_code.entry(code).or_default().add(row.count, &row.samples);
        }
        Ok(())
    }

    /// Adds ranges of soups, which are in order, unless one was already searched.
    fn add_ranges(&mut self, ranges: Vec<SoupRange>) -> Result<(), SearchError> {
        check_other_names(&self.searched, &ranges)?;
        let (Some(first), Some(last)) = (ranges.first(), ranges.last()) else { return Ok(()) };
        let start = self.searched.partition_point(|own| own.end() < first.first);
        let end = self.searched.partition_point(|own| own.first <= last.end());
        let among = joined(self.searched[start..end].iter().cloned().chain(ranges).collect())?;
        self.searched.splice(start..end, among);
        Ok(())
    }

    /// Adds soups that made an object, and keeps the first few.
    fn add_samples(&mut self, apgcode: String, soups: Vec<SoupName>) {
        let kept = self.samples.entry(apgcode).or_default();
        kept.extend(soups);
        kept.sort();
        kept.dedup();
        kept.truncate(kept.first().map_or(0, |&soup| samples_kept(soup)));
    }

    /// Replaces each apgcode by the canonical one under `rule`, adding up those of one object.
    ///
    /// A stored result may have tried too few orientations: 4 of 12 under a hexagonal rule, and one
    /// under a rule file. Under a flashing background, it may have an odd period.
    pub(super) fn make_codes_canonical(&mut self, rule: &Rule) {
        let canonical = |code: &str| {
            let cells = format::apgcode::decode(code, rule).ok()?;
            format::apgcode::canonical::of_world(
                &World::new(cells, rule.clone(), Board::INFINITE).ok()?,
            )
        };
        let census = std::mem::take(&mut self.census);
        let mut samples = std::mem::take(&mut self.samples);
        let mut speeds = std::mem::take(&mut self.speeds);
        for tally in census.tallies() {
            let code = canonical(tally.apgcode).unwrap_or_else(|| tally.apgcode.into());
            self.census.add(&code, tally.count);
            self.speeds.extend(speeds.remove(tally.apgcode).map(|speed| (code.clone(), speed)));
            self.add_samples(code, samples.remove(tally.apgcode).unwrap_or_default());
        }
    }

    /// Splits each id of Catagolue's that was read into the root and the index that it was searched
    /// under.
    fn restore_roots(&mut self) {
        for range in &mut self.searched {
            let root = range.root.as_deref().and_then(Root::new);
            range.first = root.and_then(|root| range.first.with_root(root)).unwrap_or(range.first);
        }
        let searched = self.searched.clone();
        for name in self.names().filter(|name| name.root().is_some()) {
            let within = |range: &SoupRange| {
                name.with_root(range.first.root()?)
                    .filter(|it| (range.first..range.end()).contains(it))
            };
            *name = searched.iter().find_map(within).unwrap_or(*name);
        }
    }

    /// Lists the names of all the soups that it gives as examples.
    fn names(&mut self) -> impl Iterator<Item = &mut SoupName> {
        let samples = self.samples.values_mut().flatten();
        samples
            .chain(self.unsettled_by_code.values_mut().flat_map(|row| &mut row.samples))
            .chain(self.longest.iter_mut().map(|it| &mut it.soup))
            .chain(self.unsettled.iter_mut().map(|it| &mut it.soup))
    }

    /// Renames Catagolue's soups as their mirror images, which is what version 2 ran.
    fn rename_as_mirrored(&mut self) {
        self.names().for_each(|name| *name = name.mirrored());
        self.searched.iter_mut().for_each(|range| range.first = range.first.mirrored());
        self.version = 3;
    }

    /// Says whether it has mirror images of Catagolue's soups.
    pub fn has_mirrored_soups(&self) -> bool {
        self.searched.iter().any(|range| range.first.is_mirrored())
    }

    /// Returns the object that `search --json` prints.
    pub fn to_json(&self) -> String {
        let mut fields = serde_json::json!(self);
        let means = [
            ("mean_lifespan", self.measured.mean_lifespan()),
            ("mean_final_population", self.measured.mean_final_population()),
            ("ash_density", self.measured.ash_density()),
        ];
        for (name, mean) in means.into_iter().filter(|mean| mean.1.is_some()) {
            fields[name] = mean.into();
        }
        if self.is_explosive() {
            fields["explosive"] = true.into();
        }
        fields.to_string()
    }

    /// Reads what [`Findings::to_json`] wrote, in this release or an earlier one.
    pub fn from_json(bytes: &[u8]) -> Result<Self, SearchError> {
        /// The one field that every version has.
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let text = format::decode(bytes);
        let unreadable =
            |error: serde_json::Error| SearchError::Unreadable(printable(&error.to_string()));
        let Versioned { version } = serde_json::from_str(&text).map_err(unreadable)?;
        if !(1..=VERSION).contains(&version) {
            return Err(SearchError::Unreadable(format!(
                "it has version {version}, from a later Lifescope"
            )));
        }
        let mut findings: Self = serde_json::from_str(&text).map_err(unreadable)?;
        findings.restore_roots();
        findings.searched = joined(findings.searched)?;
        findings.unsettled.sort_by_key(|unsettled| unsettled.soup);
        findings.rule = printable(&findings.rule);
        findings.speeds.values_mut().for_each(|speed| *speed = printable(speed));
        let counted =
            findings.searched.iter().try_fold(0_u64, |sum, range| sum.checked_add(range.count));
        let is_code =
            |code: &str| code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if counted != Some(findings.soups)
            || !findings.census.tallies().iter().all(|tally| is_code(tally.apgcode))
            || !findings
                .unsettled
                .iter()
                .flat_map(|it| &it.growth_code)
                .chain(findings.unsettled_by_code.keys())
                .all(|code| is_code(&code.replace('-', "")))
        {
            return Err(SearchError::Unreadable(
                "its soups or its census have been altered".into(),
            ));
        }
        let rule = findings.rule.parse::<Rule>().ok().filter(|_| findings.rule_file_crc.is_none());
        if version == 2 && rule.as_ref().is_none_or(needs_exact_orientation) {
            findings.rename_as_mirrored();
        }
        if let Some(rule) =
            rule.filter(|rule| rule.lattice() == Lattice::Hexagonal || rule.flashes())
        {
            findings.make_codes_canonical(&rule);
        }
        Ok(findings)
    }
}

/// Returns the earliest version of the JSON that can hold a plan's result.
fn version_for(plan: &Plan) -> u32 {
    match plan.root {
        _ if !plan.soup(0).is_usual() => 4,
        _ if plan.symmetry != plan.symmetry.plain() => 3,
        None => 1,
        Some(_) if plan.rule.rule_file().is_some() || needs_exact_orientation(&plan.rule) => 3,
        Some(_) => 2,
    }
}

/// Returns how many soups are kept for an object, in the search that a soup is from.
fn samples_kept(soup: SoupName) -> usize {
    if soup.root().is_some() { SAMPLES_IN_HAUL } else { SAMPLES_KEPT }
}

/// Returns the checksum of the file that defines a plan's rule.
fn rule_file_crc(plan: &Plan) -> Option<u32> {
    let mut crc = flate2::Crc::new();
    crc.update(plan.rule.rule_file()?.as_bytes());
    Some(crc.sum())
}
