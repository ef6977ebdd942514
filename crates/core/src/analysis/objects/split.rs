//! Splits periodic cells into the objects that touch but do not interact, such as a bi-block's
//! blocks.
//!
//! Each live cell is in the same part as the live cells around it in the generation before. Two
//! parts are also joined if one of them, alone, would cause a birth that the other prevents. That
//! is why a block on a table is one object.
//!
//! A neighbourhood is handled a row at a time, and nothing is stored for each square. So a long
//! range takes no more memory than a short one.

use std::ops::{Range, RangeInclusive};

use super::periodic::PeriodicObject;
use crate::analysis::clusters::DisjointSets;
use crate::model::pattern::Cell;
use crate::model::rule::{Parity, Rule};
use crate::repetition::simulator::{RunResult, Simulator};

/// Offsets that lie side by side in one row of a neighbourhood.
#[derive(Clone, Copy)]
struct Span {
    dy: i32,
    first: i32,
    last: i32,
}

/// One phase of the object. The cells of all phases are numbered in turn.
struct Phase<'a> {
    rule: &'a Rule,
    /// The neighbourhood, with the square itself.
    spans: &'a [Span],
    odd: bool,
    /// Every cell in reading order, and the number of the first.
    cells: &'a [Cell],
    first_number: usize,
    /// The row, the column and the number of each cell that is not decaying. A decaying cell acts
    /// only on its own square.
    active: Vec<((i64, i64), usize)>,
}

/// Returns the first phase of each independent part.
pub(in crate::analysis) fn independent_parts(
    simulator: &Simulator,
    object: &PeriodicObject,
) -> RunResult<Vec<Vec<Cell>>> {
    let spans = spans(&simulator.rule);
    let mut sets = DisjointSets::new(object.phases.iter().map(Vec::len).sum());
    let mut count = 0;
    let mut phases = Vec::new();
    for (time, cells) in object.phases.iter().enumerate() {
        let odd = object.odd ^ (time % 2 == 1);
        let phase = Phase::new(&simulator.rule, &spans, odd, cells, count);
        count += cells.len();
        let first_child = if time + 1 == object.phases.len() { 0 } else { count };
        let children: Vec<_> = object.cells(time as i64 + 1).zip(first_child..).collect();
        phase.join_to_children(simulator, &children, &mut sets)?;
        // The cells of every other phase descend from these, so if they are one part, all are.
        if children.iter().all(|&(_, child)| sets.find(child) == sets.find(first_child)) {
            return Ok(vec![object.phases[0].clone()]);
        }
        phases.push(phase);
    }
    // Squares beside fewer parts come first, since joining those may make other joins unnecessary.
    let mut most = 2;
    loop {
        let parts = sets.labels();
        if parts.iter().all(|&part| part == 0) {
            break;
        }
        let mut round = Round { parts, most, has_joined: false, next_most: None };
        for phase in &phases {
            round.join_at_prevented_births(simulator, phase, &mut sets)?;
        }
        let next = if round.has_joined { Some(2) } else { round.next_most };
        let Some(next) = next else { break };
        most = next;
    }
    Ok(sets.partition(object.phases[0].iter().copied()))
}

/// Lists a rule's neighbourhood and the square itself. Where the neighbours depend on the square,
/// each offset is a span of its own.
fn spans(rule: &Rule) -> Vec<Span> {
    let mut offsets = rule.neighbours();
    offsets.push((0, 0));
    offsets.sort_by_cached_key(|&(dx, dy)| (i64::from(dy), i64::from(dx)));
    let is_uniform = rule.lattice().is_uniform();
    let runs = offsets.chunk_by(|a, b| is_uniform && (a.0 + 1, a.1) == *b);
    runs.map(|run| Span { dy: run[0].1, first: run[0].0, last: run[run.len() - 1].0 }).collect()
}

impl<'a> Phase<'a> {
    /// Takes a phase's cells, the first of which has a given number.
    fn new(
        rule: &'a Rule,
        spans: &'a [Span],
        odd: bool,
        cells: &'a [Cell],
        first_number: usize,
    ) -> Self {
        let numbered = cells.iter().zip(first_number..);
        let active = numbered.filter(|(cell, _)| cell.state == 1 || !rule.has_decay());
        let active = active.map(|(cell, number)| ((cell.y, cell.x), number)).collect();
        Self { rule, spans, odd, cells, first_number, active }
    }

    /// Returns the state and the number of the cell on a square, if there is one.
    fn cell_at(&self, x: i64, y: i64) -> Option<(u8, usize)> {
        let index = self.cells.binary_search_by_key(&(y, x), |cell| (cell.y, cell.x)).ok()?;
        Some((self.cells[index].state, self.first_number + index))
    }

    /// Returns the indices in `active` of the cells in some columns of a row.
    fn active_in(&self, columns: RangeInclusive<i64>, y: i64) -> Range<usize> {
        let start = self.active.partition_point(|it| it.0 < (y, *columns.start()));
        start..start + self.active[start..].partition_point(|it| it.0 <= (y, *columns.end()))
    }

    /// Returns the indices in `active` of a square's neighbours in one span.
    fn neighbours(&self, x: i64, y: i64, span: Span) -> Range<usize> {
        let is_used = self.rule.lattice().is_uniform()
            || self.rule.is_neighbour(Parity::new(self.odd, x, y), span.first, span.dy);
        let columns = x + i64::from(span.first)..=x + i64::from(span.last);
        if is_used { self.active_in(columns, y + i64::from(span.dy)) } else { 0..0 }
    }

    /// Joins each numbered cell of the next generation to the cells around its square.
    fn join_to_children(
        &self,
        simulator: &Simulator,
        children: &[(Cell, usize)],
        sets: &mut DisjointSets,
    ) -> RunResult<()> {
        // For each active cell, the end of the longest run from it that shares a child.
        let mut run_ends = vec![0; self.active.len()];
        for row in children.chunk_by(|a, b| a.0.y == b.0.y) {
            simulator.limits.check()?;
            for &(Cell { x, y, .. }, child) in row {
                if let Some((_, parent)) = self.cell_at(x, y) {
                    sets.join(child, parent);
                }
                let runs = self.spans.iter().map(|&span| self.neighbours(x, y, span));
                for run in runs.filter(|run| !run.is_empty()) {
                    sets.join(child, self.active[run.start].1);
                    run_ends[run.start] = run_ends[run.start].max(run.end);
                }
            }
        }
        let mut end = 0;
        for (index, pair) in self.active.windows(2).enumerate() {
            end = end.max(run_ends[index]);
            if index + 1 < end {
                sets.join(pair[0].1, pair[1].1);
            }
        }
        Ok(())
    }

    /// Lists the rows that are within range of a cell, in order.
    fn rows_in_range(&self) -> Vec<i64> {
        let range = i64::from(self.rule.range());
        let mut rows = Vec::<i64>::new();
        for cell in self.cells {
            let unlisted = rows.last().map_or(i64::MIN, |last| last + 1);
            rows.extend(unlisted.max(cell.y - range)..=cell.y + range);
        }
        rows
    }

    /// Lists the stretches of a row that each part can affect, as the first column, the last column
    /// and the part, from left to right.
    fn stretches(&self, y: i64, parts: &[usize]) -> Vec<(i64, i64, usize)> {
        let mut stretches = Vec::new();
        let mut add = |first: i64, last: i64, part: usize| match stretches.last_mut() {
            Some((start, end, same)) if *same == part && (*start..=*end + 1).contains(&first) => {
                *end = last.max(*end);
            }
            _ => stretches.push((first, last, part)),
        };
        for span in self.spans {
            let row = self.active_in(i64::MIN..=i64::MAX, y + i64::from(span.dy));
            for &((_, x), number) in &self.active[row] {
                add(x - i64::from(span.last), x - i64::from(span.first), parts[number]);
            }
        }
        let start = self.cells.partition_point(|cell| cell.y < y);
        let own_row = self.cells[start..].iter().take_while(|cell| cell.y == y);
        for (cell, number) in own_row.zip(self.first_number + start..) {
            add(cell.x, cell.x, parts[number]);
        }
        stretches.sort_unstable();
        stretches
    }

    /// Lists the columns of a row that more than one part may affect.
    fn shared_columns(&self, y: i64, parts: &[usize]) -> Vec<i64> {
        let mut columns = Vec::<i64>::new();
        // The part that has reached furthest right so far, how far, and how far any other has.
        let mut leader = usize::MAX;
        let mut leader_end = i64::MIN;
        let mut others_end = i64::MIN;
        for (first, last, part) in self.stretches(y, parts) {
            let rival_end = if part == leader { others_end } else { leader_end };
            let unlisted = columns.last().map_or(i64::MIN, |last| last + 1);
            columns.extend(first.max(unlisted)..=last.min(rival_end));
            if last > leader_end {
                leader = part;
                leader_end = last;
                others_end = rival_end;
            } else if part != leader {
                others_end = others_end.max(last);
            }
        }
        columns
    }

    /// Lists the parts that affect a square, each once.
    fn parts_around(&self, x: i64, y: i64, parts: &[usize]) -> Vec<usize> {
        let near = self.spans.iter().flat_map(|&span| &self.active[self.neighbours(x, y, span)]);
        let own = self.cell_at(x, y).map(|(_, number)| number);
        let mut around = Vec::new();
        for number in near.map(|it| it.1).chain(own) {
            if around.last() != Some(&parts[number]) {
                around.push(parts[number]);
            }
        }
        around.sort_by_cached_key(|&part| part);
        around.dedup();
        around
    }

    /// Says whether one part, alone, would bring a square to life.
    fn gives_birth(&self, x: i64, y: i64, part: usize, parts: &[usize]) -> bool {
        let state_at = |dx, dy| {
            let cell = self.cell_at(x + i64::from(dx), y + i64::from(dy));
            cell.filter(|&(_, number)| parts[number] == part).map_or(0, |(state, _)| state)
        };
        self.rule.next_state(Parity::new(self.odd, x, y), state_at) != 0
    }
}

/// One look at every square that stays dead beside several parts.
struct Round {
    /// The part of each cell when the round began.
    parts: Vec<usize>,
    /// The most parts that are joined at one square.
    most: usize,
    has_joined: bool,
    /// The fewest parts beside a square that was passed over for having too many.
    next_most: Option<usize>,
}

impl Round {
    /// Joins the parts around each square of a phase that one of them, alone, would bring to life.
    fn join_at_prevented_births(
        &mut self,
        simulator: &Simulator,
        phase: &Phase,
        sets: &mut DisjointSets,
    ) -> RunResult<()> {
        for y in phase.rows_in_range() {
            simulator.limits.check()?;
            for x in phase.shared_columns(y, &self.parts) {
                simulator.limits.check()?;
                let around = phase.parts_around(x, y, &self.parts);
                let gives_birth = |&part: &usize| phase.gives_birth(x, y, part, &self.parts);
                if around.len() > self.most {
                    self.next_most = Some(around.len().min(self.next_most.unwrap_or(usize::MAX)));
                } else if around.len() > 1 && around.iter().any(gives_birth) {
                    around.windows(2).for_each(|pair| _ = sets.join(pair[0], pair[1]));
                    self.has_joined = true;
                }
            }
        }
        Ok(())
    }
}
