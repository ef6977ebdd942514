//! Writes findings as a haul, the file in which apgsearch reports to Catagolue.

use super::error::SearchError;
use super::findings::Findings;
use super::plan::Plan;
use crate::format::apgcode;
use crate::model::rule::Rule;

/// The most characters in a code that Catagolue takes.
const LONGEST_CODE: usize = 1280;
/// The most squares in the box of an object that has a code there, with a margin of one.
const LARGEST_BOX: u32 = 40_000;

impl Plan {
    /// Refuses a plan whose findings could not be written as a haul.
    #[doc(hidden)]
    pub fn check_haul(&self) -> Result<(), SearchError> {
        with_name_on_catagolue(&self.rule.to_string()).map(drop)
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
        let (root, (rule, name)) = (root.as_str(), with_name_on_catagolue(&self.rule)?);
        let mut rows = self.unsettled_by_code.clone();
        for tally in self.census().tallies() {
            let code = oversized(tally.apgcode, &rule).unwrap_or_else(|| tally.apgcode.into());
            rows.entry(code).or_default().add(tally.count, self.samples(tally.apgcode));
        }
        let mut rows: Vec<_> = rows.into_iter().collect();
        rows.sort_by_key(|(_, row)| std::cmp::Reverse(row.count));
        let total = rows.iter().fold(0_u64, |total, (_, row)| total.saturating_add(row.count));
        let mut text = format!(
            "@VERSION lifescope-{}\n@MD5 {:x}\n",
            env!("CARGO_PKG_VERSION"),
            md5::compute(root)
        );
        text += &format!("@ROOT {root}\n@RULE {name}\n@SYMMETRY {symmetry}\n");
        text += &format!("@NUM_SOUPS {}\n@NUM_OBJECTS {total}\n\n@CENSUS TABLE\n", self.soups());
        text.extend(rows.iter().map(|(code, row)| format!("{code} {}\n", row.count)));
        text += "\n@SAMPLE_SOUPIDS\n";
        for (code, row) in rows {
            let indices: String = row.samples.iter().map(|it| format!(" {}", it.index())).collect();
            text += &format!("{code}{indices}\n");
        }
        Ok(text)
    }
}

/// Returns what Catagolue calls an object that is too large for a code there, such as `ov_p4`.
fn oversized(code: &str, rule: &Rule) -> Option<String> {
    let (kind, _) = code.strip_prefix('x')?.split_once('_')?;
    let is_too_large = code.len() > LONGEST_CODE || {
        let bounds = apgcode::decode(code, rule).ok()?.bounds()?;
        (bounds.width + 2) * (bounds.height + 2) > LARGEST_BOX.into()
    };
    is_too_large.then(|| format!("ov_{kind}"))
}

/// Reads a rule string, and returns the rule with Catagolue's name for it.
fn with_name_on_catagolue(rule: &str) -> Result<(Rule, String), SearchError> {
    let named = rule.parse::<Rule>().ok().and_then(|it| Some((it.clone(), it.catagolue_name()?)));
    named.ok_or_else(|| {
        SearchError::Plan(format!(
            "Catagolue has no name for the rule {rule}\nhelp: keep the result as JSON"
        ))
    })
}
