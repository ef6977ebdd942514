//! Writes findings as a haul, the file in which apgsearch reports to Catagolue.

use super::error::SearchError;
use super::findings::Findings;
use super::plan::Plan;
use crate::format::apgcode;
use crate::model::rule::{Lattice, Rule};
use crate::random::SoupName;

/// The most characters in a code that Catagolue takes.
const LONGEST_CODE: usize = 1280;
/// The most squares in the box of an object that has a code there, with a margin of one.
const LARGEST_BOX: u32 = 40_000;

impl Plan {
    /// Refuses a plan whose findings could not be written as a haul.
    pub fn check_haul(&self) -> Result<(), SearchError> {
        name_on_catagolue(&self.rule.to_string(), self.soup(0)).map(drop)
    }
}

impl Findings {
    /// Returns the text of a haul. All the soups must be Catagolue's, of one root and one symmetry.
    ///
    /// A soup that grows counts as one object, under its growth code.
    pub fn to_haul(&self) -> Result<String, SearchError> {
        let mut searches = self.searched.iter().map(|range| range.first.with_index(0));
        let first = searches.next().filter(|&first| searches.all(|other| other == first));
        let Some((first, root)) = first.and_then(|first| Some((first, first.root()?))) else {
            let fault = "a haul holds Catagolue's soups, of one root and one symmetry\nhelp: search with a root";
            return Err(SearchError::Plan(fault.into()));
        };
        let root = root.as_str();
        let symmetry = first.symmetry();
        let (rule, name) = name_on_catagolue(&self.rule, first)?;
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

/// Reads a rule string, and returns the rule with Catagolue's name for it, if Catagolue has a census
/// of such a soup under that rule.
fn name_on_catagolue(rule: &str, soup: SoupName) -> Result<(Rule, String), SearchError> {
    let named = rule.parse::<Rule>().ok().and_then(|it| Some((it.clone(), it.catagolue_name()?)));
    let fault = match named {
        None => format!("Catagolue has no name for the rule {rule}\nhelp: keep the result as JSON"),
        Some(_) if soup.is_mirrored() => format!(
            "these soups are mirror images of Catagolue's, which behave differently in {rule}\n\
             help: run the search again from the start, with no earlier checkpoint"
        ),
        Some((rule, _))
            if rule.lattice() == Lattice::Hexagonal && !soup.symmetry().suits_hexagons() =>
        {
            format!(
                "Catagolue has no symmetry {} on hexagons\nhelp: use C1, C2_1, C2_4, D2_x, D4_x1 or D4_x4",
                soup.symmetry()
            )
        }
        Some(named) => return Ok(named),
    };
    Err(SearchError::Plan(fault))
}
