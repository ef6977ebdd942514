//! What a layer shares with its clones: the cells, the selection, the step and the colours.

use std::path::PathBuf;

use lifescope_core::picture::Color;
use lifescope_core::{BigUint, Rect, Settings, World};
use lifescope_workbench::TabContents;

use super::algorithm::Algorithm;
use super::cells::Cells;
use super::view::View;

/// The largest exponent of a step. With the smallest base, the step is then past what can be run.
const LARGEST_EXPONENT: i64 = 1700;
/// The smallest exponent. In Golly, one below 0 stands for a delay between steps.
const SMALLEST_EXPONENT: i64 = -4;
/// The largest base of a step.
const LARGEST_BASE: i64 = 2_000_000_000;

/// The algorithm, and the generations in a step, which are a base to some power.
#[derive(Clone, Copy)]
pub(crate) struct Stepping {
    pub(crate) algorithm: Algorithm,
    pub(crate) base: i64,
    pub(crate) exponent: i64,
}

impl Stepping {
    /// Returns an algorithm's first step, of one generation.
    fn of(algorithm: Algorithm) -> Self {
        Self { algorithm, base: algorithm.base_step(), exponent: 0 }
    }

    /// Returns the base and the exponent that make a step of some size, as nearly as they can.
    fn with_size(algorithm: Algorithm, size: &BigUint) -> Self {
        let first = Self::of(algorithm);
        let mut powers = (0..=LARGEST_EXPONENT).map(|exponent| Self { exponent, ..first });
        let power = powers.find(|it| it.size() >= *size).filter(|it| it.size() == *size);
        let single = i64::try_from(size).ok().filter(|&base| base <= LARGEST_BASE);
        let single = single.map(|base| Self { base, exponent: 1, ..first });
        power.or(single).unwrap_or(Self { base: 2, exponent: size.bits() as i64 - 1, ..first })
    }

    /// Returns the generations in a step.
    pub(crate) fn size(self) -> BigUint {
        BigUint::from(self.base as u64).pow(self.exponent.max(0) as u32)
    }

    /// Sets the base, as nearly as it can be.
    pub(crate) fn set_base(&mut self, base: i64) {
        self.base = base.clamp(2, LARGEST_BASE);
    }

    /// Sets the exponent, as nearly as it can be.
    pub(crate) fn set_exponent(&mut self, exponent: i64) {
        self.exponent = exponent.clamp(SMALLEST_EXPONENT, LARGEST_EXPONENT);
    }
}

/// What `reset` goes back to.
#[derive(Clone)]
pub(crate) struct Start {
    pub(crate) world: World,
    pub(crate) selection: Option<Rect>,
    pub(crate) stepping: Stepping,
    pub(crate) view: View,
    pub(crate) name: Option<String>,
}

/// What a layer shares with its clones.
pub(crate) struct Universe {
    pub(crate) cells: Cells,
    pub(crate) selection: Option<Rect>,
    pub(crate) stepping: Stepping,
    /// The colour of each state, if the script has set any.
    pub(crate) colors: Option<Vec<Color>>,
    /// The starting generation, as it was when it was last run from.
    pub(crate) start: Start,
    /// The pattern that the script last opened or began, before any edit.
    pub(crate) opened: Option<World>,
    /// The file that the pattern was opened from.
    pub(crate) opened_file: Option<PathBuf>,
    /// The file that it was last opened from or saved to.
    pub(crate) path: Option<PathBuf>,
}

impl Universe {
    /// Takes up what a tab holds.
    pub(crate) fn new(tab: &TabContents, settings: Settings) -> Self {
        let algorithm = Algorithm::QuickLife.for_rule(tab.world.rule());
        let stepping = Stepping::with_size(algorithm, &tab.step_size);
        Self {
            cells: Cells::new(tab.world.clone(), Some(tab.last_edit.clone()), settings),
            selection: tab.selection.clone(),
            stepping,
            colors: None,
            start: Start {
                world: tab.start.clone(),
                selection: tab.selection.clone(),
                stepping,
                view: View::of(tab.camera.clone()),
                name: tab.name.clone(),
            },
            opened: tab.opened.clone(),
            opened_file: tab.file.clone(),
            path: tab.file.clone(),
        }
    }

    /// Says whether it is at its starting generation.
    pub(crate) fn is_at_start(&self) -> bool {
        self.cells.generation() == self.start.world.generation()
    }

    /// Changes the algorithm. If it is another, the step and the colours become its own.
    pub(crate) fn set_algorithm(&mut self, algorithm: Algorithm) {
        if algorithm != self.stepping.algorithm {
            self.stepping = Stepping::of(algorithm);
            self.colors = None;
        }
    }

    /// Replaces the pattern with another, which may be from a file.
    pub(crate) fn open(&mut self, world: World, file: Option<PathBuf>) {
        self.stepping = Stepping::of(self.stepping.algorithm.for_rule(world.rule()));
        self.selection = None;
        self.colors = None;
        self.start.world = world.clone();
        self.opened = Some(world.clone());
        self.opened_file.clone_from(&file);
        self.path = file;
        self.cells.set_world(world);
    }

    /// Lists the colour of each state.
    pub(crate) fn state_colors(&self) -> Vec<Color> {
        self.colors.clone().unwrap_or_else(|| self.stepping.algorithm.colors(self.cells.rule()))
    }
}
