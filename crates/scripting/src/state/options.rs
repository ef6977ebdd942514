//! Golly's options and named colours. They last for one run.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use lifescope_core::picture::Color;
use lifescope_workbench::Appearance;

/// The options that start on.
const ON: &str = "restoreview savexrle showboldlines showcellborders showeditbar showfiles \
    showpatterns showpopulation showprogress showscrollbars showstatusbar showtoolbar synccursors";
/// The options that start off.
const OFF: &str = "fullscreen hyperspeed showallstates showexact showhashinfo showlayerbar \
    showoverlay showscripts showtimeline smartscale stacklayers swapcolors switchlayers syncviews \
    tilelayers";
/// The options that are numbers, with their first values and their ranges.
const NUMBERS: [(&str, i64, RangeInclusive<i64>); 5] = [
    ("boldspacing", 10, 2..=1000),
    ("maxdelay", 2000, 0..=5000),
    ("mindelay", 250, 0..=5000),
    ("opacity", 50, 1..=100),
    ("showbuttons", 1, 0..=4),
];
/// The named colours. Those of the algorithms are for Golly's status bar.
const COLORS: [(&str, Color); 10] = [
    ("border", [128, 128, 128]),
    ("paste", [255, 0, 0]),
    ("select", [75, 175, 0]),
    ("QuickLife", [255, 255, 206]),
    ("HashLife", [226, 250, 248]),
    ("Generations", [255, 233, 233]),
    ("Larger than Life", [255, 227, 178]),
    ("JvN", [225, 255, 225]),
    ("Super", [225, 255, 255]),
    ("RuleLoader", [243, 225, 255]),
];

/// The options that all layers share.
pub(crate) struct Options {
    values: BTreeMap<&'static str, i64>,
    pub(crate) colors: BTreeMap<&'static str, Color>,
    /// The user's own appearance.
    appearance: Appearance,
}

impl Options {
    /// Starts with Golly's defaults, and with the user's grid lines and icons.
    pub(crate) fn new(appearance: Appearance) -> Self {
        let switches = |names: &'static str, value| names.split(' ').map(move |it| (it, value));
        let numbers = NUMBERS.map(|(name, value, _)| (name, value));
        let own = [("showgrid", appearance.grid.into()), ("showicons", appearance.icons.into())];
        let values = switches(ON, 1).chain(switches(OFF, 0)).chain(numbers).chain(own).collect();
        Self { values, colors: COLORS.into(), appearance }
    }

    /// Returns the value of an option, if there is one with that name.
    pub(crate) fn get(&self, name: &str) -> Option<i64> {
        self.values.get(name).copied()
    }

    /// Sets an option, as nearly as its range allows.
    pub(crate) fn set(&mut self, name: &str, value: i64) {
        if let Some(stored) = self.values.get_mut(name) {
            *stored = match NUMBERS.iter().find(|it| it.0 == name) {
                Some((.., range)) => value.clamp(*range.start(), *range.end()),
                None => (value != 0).into(),
            };
        }
    }

    /// Says whether an option is on.
    pub(crate) fn is_on(&self, name: &str) -> bool {
        self.get(name) == Some(1)
    }

    /// Returns how the cells are to be drawn.
    pub(crate) fn appearance(&self) -> Appearance {
        let grid = self.is_on("showgrid");
        let icons = self.is_on("showicons");
        Appearance { grid, icons, why: false, ..self.appearance }
    }
}
