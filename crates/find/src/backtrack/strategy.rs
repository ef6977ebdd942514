//! The ways to set rlifesrc to work on a query.
//!
//! A ship is always searched for as moving up and to the left, and from its front, where it has the
//! fewest choices. What is found is then mirrored to move as asked.

use lifescope_core::{Pattern, Rule};
use rlifesrc_lib::rules::{Life, NtLife};
use rlifesrc_lib::{
    ALIVE, Config, DEAD, KnownCell, NewState, PolyWorld, SearchOrder, Symmetry, Transform, World,
};

use super::still_life::Region;
use crate::query::{FindError, Goal, Query};

/// A rule as rlifesrc's tables, which are made only once.
pub(super) enum SolverRule {
    Totalistic(Box<Life>),
    Isotropic(NtLife),
}

impl SolverRule {
    /// Makes the tables.
    pub(super) fn new(rule: &Rule) -> Result<Self, FindError> {
        let name = rule.to_string();
        let tables = name
            .parse()
            .map(|it| Self::Totalistic(Box::new(it)))
            .or_else(|_| name.parse().map(Self::Isotropic));
        tables.map_err(|_| {
            FindError::new(
                format!("patterns cannot be found in the rule {name}"),
                "use a Life-like or isotropic rule",
            )
        })
    }

    /// Starts a search.
    pub(super) fn start(&self, config: &Config) -> PolyWorld {
        match self {
            Self::Totalistic(rule) => World::new_lifesrc(config, Life::clone(rule)).into(),
            Self::Isotropic(rule) => World::new_lifesrc(config, rule.clone()).into(),
        }
    }
}

/// One way to search.
pub(super) struct Strategy {
    pub(super) config: Config,
    /// Whether it covers every pattern that the query allows, so that its end is a proof.
    pub(super) is_complete: bool,
    /// Whether columns and rows are mirrored.
    is_reversed: [bool; 2],
    /// For a still life of a given size, where its cells may be.
    pub(super) region: Option<Region>,
}

impl Strategy {
    /// Returns a square's place along the direction of the search.
    pub(super) fn depth(&self, x: i32, y: i32) -> i32 {
        if self.config.search_order == Some(SearchOrder::ColumnFirst) { x } else { y }
    }

    /// Says whether a square is past the line at the front of the box, which rlifesrc keeps from
    /// being empty.
    pub(super) fn is_past_the_front(&self, x: i32, y: i32) -> bool {
        self.region.is_some()
            || self.depth(x, y) > (self.depth(self.config.dx, self.config.dy) - 1).max(0)
    }

    /// Mirrors a square between the query's box and the search's.
    fn mirrored(&self, x: i32, y: i32) -> (i32, i32) {
        let [is_x_reversed, is_y_reversed] = self.is_reversed;
        (
            if is_x_reversed { self.config.width - 1 - x } else { x },
            if is_y_reversed { self.config.height - 1 - y } else { y },
        )
    }

    /// Returns the cells of a search's first generation that are known to be alive, in the query's
    /// box.
    pub(super) fn cells(&self, world: &PolyWorld) -> Pattern {
        let squares =
            (0..self.config.height).flat_map(|y| (0..self.config.width).map(move |x| (x, y)));
        let alive = squares.filter(|&(x, y)| world.get_cell_state((x, y, 0)) == Some(ALIVE));
        alive.map(|(x, y)| self.mirrored(x, y)).map(|(x, y)| (i64::from(x), i64::from(y))).collect()
    }
}

/// Lists the strategies for a query. The first is complete, and is usually the best.
pub(super) fn for_query(query: &Query) -> Vec<Strategy> {
    let (period, (dx, dy), (width, height)) = match query.goal {
        Goal::Periodic { period, shift, size } => {
            (period as i32, shift, (size.0 as i32, size.1 as i32))
        }
        Goal::StillLife(cells) => {
            let region = Region::new(cells, &query.rule);
            return vec![Strategy {
                config: region.config(),
                is_complete: true,
                is_reversed: [false; 2],
                region: Some(region),
            }];
        }
        _ => return Vec::new(),
    };
    let symmetry = if query.is_mirrored { Symmetry::D2Col } else { Symmetry::C1 };
    let plain = Config::new(width, height, period)
        .set_translate(dx.abs(), dy.abs())
        .set_symmetry(symmetry)
        .set_max_cell_count(query.max_cells);
    let mut configs =
        vec![(ordered(plain.clone(), false), true), (ordered(plain.clone(), true), true)];
    configs.push((ordered(plain.clone(), false).set_new_state(NewState::ChooseDead), true));
    if query.fixed.is_empty() && !query.all {
        configs.extend(
            special_cases(&plain).into_iter().map(|config| (ordered(config, false), false)),
        );
    }
    let strategy = |(config, is_complete)| {
        let mut strategy =
            Strategy { config, is_complete, is_reversed: [dx > 0, dy > 0], region: None };
        let known = query.fixed.iter().map(|&((x, y), is_alive)| {
            let (x, y) = strategy.mirrored(x as i32, y as i32);
            KnownCell { coord: (x, y, 0), state: if is_alive { ALIVE } else { DEAD } }
        });
        strategy.config.known_cells = known.collect();
        strategy
    };
    configs.into_iter().map(strategy).collect()
}

/// Sets a search to go a short line at a time, or if `is_across` a long one.
fn ordered(config: Config, is_across: bool) -> Config {
    let width =
        if config.symmetry == Symmetry::D2Col { (config.width + 1) / 2 } else { config.width };
    let height =
        if config.symmetry == Symmetry::D2Row { (config.height + 1) / 2 } else { config.height };
    let has_short_columns = (width, config.dx) >= (height, config.dy);
    config.set_search_order(if has_short_columns != is_across {
        SearchOrder::ColumnFirst
    } else {
        SearchOrder::RowFirst
    })
}

/// Lists searches for the symmetric answers alone. They have half the unknowns, and often succeed.
fn special_cases(plain: &Config) -> Vec<Config> {
    let Config { width, height, period, dx, dy, .. } = *plain;
    let mut cases = Vec::new();
    for spare in (0..2).filter(|_| plain.symmetry == Symmetry::C1) {
        let (narrowed, mirror, glide) = match (dx, dy) {
            (0, _) => (
                Config { width: width - spare, height: height - dy / 2, ..plain.clone() },
                Symmetry::D2Col,
                Transform::FlipCol,
            ),
            (_, 0) => (
                Config { width: width - dx / 2, height: height - spare, ..plain.clone() },
                Symmetry::D2Row,
                Transform::FlipRow,
            ),
            _ => break,
        };
        cases.push(narrowed.clone().set_symmetry(mirror));
        if [period, dx, dy].iter().all(|it| it % 2 == 0) {
            cases.push(Config {
                period: period / 2,
                dx: dx / 2,
                dy: dy / 2,
                skip_subperiod: false,
                ..narrowed.set_transform(glide)
            });
        }
    }
    cases.retain(|config| config.width > 0 && config.height > 0);
    cases
}
