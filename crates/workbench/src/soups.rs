//! A soup search that runs in the background, a short stretch at a time, and shows its census as it
//! goes.

use std::time::Duration;

use lifescope_core::analysis::Tally;
use lifescope_core::search::{Findings, Plan};
use lifescope_core::{Rule, Settings};

use crate::background::{TabQueue, jobs};
use crate::names::{format_count, rule_name};
use crate::storage::source::Source;

/// How long a stretch lasts on a thread of its own.
const STRETCH: Duration = Duration::from_millis(400);
/// The same where it holds up the drawing.
const BLOCKING_STRETCH: Duration = Duration::from_millis(40);

/// A search, and what it has found so far.
pub struct SoupSearch {
    plan: Plan,
    findings: Findings,
    pub(crate) is_running: bool,
}

/// One kind of object that a search has found.
pub struct Find<'a> {
    /// The object, and how many there were.
    pub tally: Tally<'a>,
    /// The object alone.
    pub object: Source,
    /// The first soup that made one.
    pub soup: Source,
}

impl SoupSearch {
    /// Starts one with no end.
    pub(crate) fn new(rule: Rule, seed: u64) -> Self {
        let mut plan = Plan::new(u64::MAX, seed);
        plan.rule = rule;
        Self { findings: Findings::new(&plan), plan, is_running: true }
    }

    /// Returns its rule.
    pub fn rule(&self) -> &Rule {
        &self.plan.rule
    }

    /// Says whether it is running.
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// Returns what it has found.
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// Says in a sentence how far it has come.
    pub fn sentence(&self) -> String {
        let findings = &self.findings;
        let rule = rule_name(self.rule());
        let [soups, objects] =
            [findings.soups(), findings.census().total()].map(|it| format_count(&it.into()));
        match findings.is_explosive() {
            true => format!(
                "{rule} is explosive: its soups spread without settling, and leave little to count."
            ),
            false => format!("{soups} soups of {rule} have left {objects} objects."),
        }
    }

    /// Lists the kinds of object, the rarest first. Among equals, those that move or change come
    /// first.
    pub fn finds(&self) -> Vec<Find<'_>> {
        let mut tallies = self.findings.census().tallies();
        tallies.sort_by_key(|tally| {
            (tally.count, tally.apgcode.starts_with("xs"), usize::MAX - tally.apgcode.len())
        });
        let find = |tally| {
            let Tally { apgcode, .. } = tally;
            let soup = Source::Soup(*self.findings.samples(apgcode).first()?, self.rule().clone());
            Some(Find { tally, object: Source::Object(apgcode.into(), self.rule().clone()), soup })
        };
        tallies.into_iter().filter_map(find).collect()
    }

    /// Requests the next stretch.
    pub(crate) fn go_on(&self, queue: &mut TabQueue<'_>, settings: Settings) {
        let time_limit = if queue.is_blocking() { BLOCKING_STRETCH } else { STRETCH };
        let plan = self.plan.clone();
        let findings = self.findings.clone();
        queue.send_with(jobs::SearchSoups { plan, findings, time_limit }, settings);
    }

    /// Takes the findings after a stretch. It stops if they show that the rule is explosive.
    pub(crate) fn receive(&mut self, findings: Findings) {
        self.is_running &= !findings.is_explosive() || self.findings.is_explosive();
        self.findings = findings;
    }
}
