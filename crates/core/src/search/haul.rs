//! Writes findings as a haul, the file in which apgsearch reports to Catagolue.

use std::collections::BTreeMap;

use super::error::SearchError;
use super::findings::{Findings, SAMPLES_IN_HAUL};
use super::plan::Plan;
use crate::model::rule::Rule;
use crate::random::SoupName;

impl Plan {
    /// Refuses a plan whose findings could not be written as a haul.
    #[doc(hidden)]
    pub fn check_haul(&self) -> Result<(), SearchError> {
        name_on_catagolue(&self.rule.to_string()).map(drop)
    }
}

impl Findings {
    /// Returns the text of a haul. All the soups must be Catagolue's, of one root and one symmetry.
    ///
    /// A soup that grows counts as one object, under its growth code.
    pub fn to_haul(&self) -> Result<String, SearchError> {
        let mut searches = self.searched.iter().map(|range| range.first.with_index(0));
        let first = searches.next().filter(|&first| searches.all(|other| other == first));
        let Some((root, symmetry)) =
            first.and_then(|first| Some((first.root()?, first.symmetry())))
        else {
            let fault = "a haul holds Catagolue's soups, of one root and one symmetry\nhelp: search with a root";
            return Err(SearchError::Plan(fault.into()));
        };
        let mut objects = BTreeMap::<&str, (u64, Vec<SoupName>)>::new();
        for tally in self.census().tallies() {
            objects.insert(tally.apgcode, (tally.count, self.samples(tally.apgcode).into()));
        }
        for unsettled in self.unsettled() {
            let object = objects
                .entry(unsettled.growth_code.as_deref().unwrap_or("PATHOLOGICAL"))
                .or_default();
            object.0 += 1;
            object.1.push(unsettled.soup);
        }
        let mut objects: Vec<_> = objects.into_iter().collect();
        objects.sort_by_key(|(_, (count, _))| std::cmp::Reverse(*count));
        let (root, rule) = (root.as_str(), name_on_catagolue(&self.rule)?);
        let total =
            objects.iter().fold(0_u64, |total, (_, (count, _))| total.saturating_add(*count));
        let mut text = format!(
            "@VERSION lifescope-{}\n@MD5 {:x}\n",
            env!("CARGO_PKG_VERSION"),
            md5::compute(root)
        );
        text += &format!("@ROOT {root}\n@RULE {rule}\n@SYMMETRY {symmetry}\n");
        text += &format!("@NUM_SOUPS {}\n@NUM_OBJECTS {total}\n\n@CENSUS TABLE\n", self.soups());
        text.extend(objects.iter().map(|(code, (count, _))| format!("{code} {count}\n")));
        text += "\n@SAMPLE_SOUPIDS\n";
        for (code, (_, soups)) in objects {
            let indices: String = soups
                .iter()
                .take(SAMPLES_IN_HAUL)
                .map(|soup| format!(" {}", soup.index()))
                .collect();
            text += &format!("{code}{indices}\n");
        }
        Ok(text)
    }
}

/// Returns Catagolue's name for a rule string.
fn name_on_catagolue(rule: &str) -> Result<String, SearchError> {
    let name = rule.parse::<Rule>().ok().and_then(|rule| rule.catagolue_name());
    name.ok_or_else(|| {
        SearchError::Plan(format!(
            "Catagolue has no name for the rule {rule}\nhelp: keep the result as JSON"
        ))
    })
}
