//! A search for an orthogonal ship, which can be stopped, stored and taken up again.

use lifescope_core::{Board, FindProgress, Limits, Pattern, Progress, Threads, World};

use super::frontier::Frontier;
use super::plan::{self, Plan};
use super::strip::Strip;
use super::team::Team;
use crate::answer::{Answer, Verdict};
use crate::query::{FindError, Goal, Query};
use crate::results::Results;

/// A search for an orthogonal ship, row by row. [`Query::find`] makes one in a single call. This
/// type is for a search that must outlive its program.
///
/// ```
/// use lifescope_find::{Goal, Query, ShipSearch, Verdict};
///
/// let query = Query::new(Goal::long_spaceship(4, (0, 2), Some(5)));
/// let stored = ShipSearch::new(&query)?.to_json();
/// let mut search = ShipSearch::from_json(&query, &stored)?;
/// assert_eq!(search.run(&Default::default(), |_| {}).verdict, Verdict::Found);
/// # Ok::<(), lifescope_find::FindError>(())
/// ```
pub struct ShipSearch {
    pub(super) query: Query,
    pub(super) plan: Plan,
    /// The strips that have been searched to the end.
    pub(super) finished: Vec<Strip>,
    /// What is left of the strip that is being searched.
    pub(super) frontier: Option<Frontier>,
    pub(super) results: Results,
    /// The longest start of a ship that has been seen, after the number of places that it fills.
    pub(super) longest: (usize, Pattern),
    pub(super) steps: u64,
}

impl ShipSearch {
    /// Starts a search, or refuses a query that is not for an orthogonal ship with no fixed cells.
    pub fn new(query: &Query) -> Result<Self, FindError> {
        query.check()?;
        let plan = Plan::new(query).ok_or_else(|| {
            FindError::new(
                "only a search for an orthogonal ship, with no fixed cells, can have a checkpoint",
                "leave the checkpoint out",
            )
        })?;
        Ok(Self {
            query: query.clone(),
            plan,
            finished: Vec::new(),
            frontier: None,
            results: Results::new(query),
            longest: Default::default(),
            steps: 0,
        })
    }

    /// Searches on until there is an answer, or `limits` stop it. It calls `on_pause` several times
    /// a second, at moments when it can be stored.
    pub fn run(&mut self, limits: &Limits, mut on_pause: impl FnMut(&Self)) -> Answer {
        if let Some(answer) = Answer::by_speed_limit(&self.query) {
            return answer;
        }
        let threads = Threads::new(limits.settings);
        let mut has_memory = true;
        while has_memory
            && !self.results.are_enough()
            && let Some(strip) = self.next_strip()
            && !limits.should_stop()
        {
            has_memory = self.search_strip(strip, &threads, limits, &mut on_pause);
        }
        self.answer(has_memory)
    }

    /// Returns the strip that is being searched, or else the first that is not ruled out.
    fn next_strip(&self) -> Option<Strip> {
        let started = self.frontier.as_ref().map(|frontier| frontier.strip);
        started.or_else(|| self.plan.strips().find(|&strip| !self.has_finished(strip)))
    }

    /// Says whether every ship in a strip has been seen.
    fn has_finished(&self, strip: Strip) -> bool {
        self.finished.iter().any(|finished| finished.includes(strip))
    }

    /// Searches a strip until it is finished, enough ships are found or `limits` stop it. Returns
    /// false if it needs more memory.
    fn search_strip(
        &mut self,
        strip: Strip,
        threads: &Threads,
        limits: &Limits,
        on_pause: &mut impl FnMut(&Self),
    ) -> bool {
        let mut team = Team::new(&self.plan, &self.query.rule, strip);
        self.frontier.get_or_insert_with(|| {
            let mut frontier = Frontier::new(&self.plan, strip, 0);
            frontier.put(team.whole_tree());
            frontier
        });
        limits.report(self.progress(strip));
        while !self.results.are_enough()
            && !limits.should_stop()
            && let Some(frontier) = &mut self.frontier
        {
            frontier.memory = limits.settings.memory_budget() - team.table_bytes;
            if frontier.is_too_large() {
                return false;
            }
            if frontier.ready_count() == 0 {
                frontier.deepen();
            }
            self.steps += team.take_turn(frontier, threads, limits);
            let is_finished = frontier.count() == 0;
            self.take_news(&mut team, strip);
            if is_finished {
                self.frontier = None;
                self.finished.extend(Some(strip).filter(|_| !self.results.are_enough()));
            }
            limits.report(self.progress(strip));
            on_pause(self);
        }
        true
    }

    /// Takes the ships that a team has found, and its longest partial result.
    fn take_news(&mut self, team: &mut Team, strip: Strip) {
        for rows in team.take_ships() {
            self.results.offer(self.plan.cells(strip, &rows));
        }
        let rows = team.longest();
        if rows.len() > self.longest.0 {
            self.longest = (rows.len(), self.plan.cells(strip, rows));
        }
    }

    /// Returns the longest partial result, if it has any cells.
    fn partial(&self) -> Option<Pattern> {
        Some(self.longest.1.clone()).filter(|cells| !cells.is_empty())
    }

    /// Says whether the ship may have any length, so that the widths searched are worth telling.
    fn has_no_box(&self) -> bool {
        matches!(self.query.goal, Goal::LongSpaceship { .. })
    }

    /// Returns how far it has come.
    fn progress(&self, strip: Strip) -> Progress {
        let progress = FindProgress {
            guesses: self.steps,
            found: self.results.count(),
            partial: self.partial(),
        };
        if !self.has_no_box() {
            return Progress::Finding(progress);
        }
        let symmetry = if strip.is_mirrored { " with symmetry" } else { "" };
        let ruled_out = plan::ruled_out(&self.finished).sentence().unwrap_or_default();
        let text = format!("Searching width {}{symmetry}. {ruled_out}", strip.width);
        Progress::FindingShip(progress, text.trim_end().into())
    }

    /// Returns what has been found so far.
    fn answer(&self, has_memory: bool) -> Answer {
        let is_complete = self.plan.widest.is_some_and(|widest| self.has_finished(widest));
        let mut answer = Answer::new(&self.query, self.results.patterns(), is_complete);
        let is_stopped = answer.verdict == Verdict::Stopped;
        if answer.patterns.is_empty() && (is_stopped || self.has_no_box()) {
            let world = |cells| World::new(cells, self.query.rule.clone(), Board::INFINITE).ok();
            answer.partial = self.partial().and_then(world);
        }
        if is_stopped && !has_memory {
            answer.sentence += " It needs more memory to go on.";
        } else if is_stopped && self.next_strip().is_none() {
            answer.sentence += " No wider ship can be searched for.";
        }
        if self.has_no_box() && !self.query.all {
            let ruled_out = plan::ruled_out(&self.finished);
            if (is_stopped || self.plan.widest.is_none())
                && let Some(sentence) = ruled_out.sentence()
            {
                answer.sentence = format!("{} {sentence}", answer.sentence);
            }
            answer.ruled_out = Some(ruled_out);
        }
        answer
    }
}
