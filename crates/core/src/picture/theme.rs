//! The colours that the window, the terminal view and pictures share.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::model::rule::Rule;

/// Red, green and blue.
pub type Color = [u8; 3];

/// A set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Theme {
    /// Bright cells on a dark board.
    #[default]
    Dark,
    /// Dark cells on a white board, as for print.
    Light,
    /// Strong contrasts, and no meaning carried by red against green.
    ColorBlind,
}

/// What a theme draws each thing in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Palette {
    /// What lies off the board.
    pub outside: Color,
    /// A dead cell.
    pub dead: Color,
    /// A dead cell in an infertile border.
    pub border: Color,
    /// A live cell.
    pub alive: Color,
    /// The lines between cells.
    pub grid: Color,
    /// Every tenth line, and the board's edge.
    pub major_grid: Color,
    /// Selections, and cells about to be placed.
    pub accent: Color,
    /// A cell that has long been alive.
    pub old: Color,
    /// A cell about to be born.
    pub birth: Color,
    /// A cell about to die, and the first of a rule's decaying states.
    pub death: Color,
}

/// Mixes two colours: a `share` of 0 gives the first, and 1 the second.
pub fn blend(from: Color, to: Color, share: f32) -> Color {
    let mix = |from: f32, to: f32| (from + (to - from) * share).round() as u8;
    std::array::from_fn(|channel| mix(from[channel].into(), to[channel].into()))
}

/// Splits a colour written as 0xRRGGBB.
const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

impl Theme {
    /// Every theme.
    pub const ALL: &[Self] = &[Self::Dark, Self::Light, Self::ColorBlind];

    /// Returns its colours.
    pub const fn palette(self) -> Palette {
        match self {
            Self::Dark => Palette {
                outside: rgb(0x0d1117),
                dead: rgb(0x171d26),
                border: rgb(0x2b2530),
                alive: rgb(0x6ee7b7),
                grid: rgb(0x252d39),
                major_grid: rgb(0x394555),
                accent: rgb(0x60a5fa),
                old: rgb(0x4f7fe0),
                birth: rgb(0xfde047),
                death: rgb(0xf87171),
            },
            Self::Light => Palette {
                outside: rgb(0xe8ebef),
                dead: rgb(0xffffff),
                border: rgb(0xf1e9e4),
                alive: rgb(0x1b2a41),
                grid: rgb(0xe2e6eb),
                major_grid: rgb(0xb9c1cc),
                accent: rgb(0x2563eb),
                old: rgb(0x5b9bd5),
                birth: rgb(0x15803d),
                death: rgb(0xdc2626),
            },
            Self::ColorBlind => Palette {
                outside: rgb(0x161616),
                dead: rgb(0x000000),
                border: rgb(0x202020),
                alive: rgb(0xffffff),
                grid: rgb(0x282828),
                major_grid: rgb(0x505050),
                accent: rgb(0x56b4e9),
                old: rgb(0x0072b2),
                birth: rgb(0x56b4e9),
                death: rgb(0xe69f00),
            },
        }
    }

    /// Returns the colour of each value that a view with this `shrink` can sample.
    pub fn colors(self, rule: &Rule, shrink: u32) -> [Color; 256] {
        let Palette { dead, alive, death, .. } = self.palette();
        // A rule file's colours may be invisible on white, so its own background replaces that.
        let dead = rule.color(0).filter(|_| self == Self::Light).unwrap_or(dead);
        let decay = |state: u8| f32::from(state - 2) / f32::from(rule.states().max(3) - 2);
        std::array::from_fn(|sample| match sample as u8 {
            0 => dead,
            shade if shrink > 0 => blend(dead, alive, (0.55 + f32::from(shade) / 400.0).min(1.0)),
            1 => rule.color(1).unwrap_or(alive),
            state => rule.color(state).unwrap_or(blend(death, dead, 0.8 * decay(state).min(1.0))),
        })
    }
}

impl fmt::Display for Theme {
    /// Writes the name that it is parsed from.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dark => "dark",
            Self::Light => "light",
            Self::ColorBlind => "colour-blind",
        })
    }
}

/// A name that no theme has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown theme {0:?}\nhelp: use dark, light or colour-blind")]
pub struct ThemeError(String);

impl FromStr for Theme {
    type Err = ThemeError;

    /// Reads a theme's name, in any letter case and with "colour" or "color".
    fn from_str(text: &str) -> Result<Self, ThemeError> {
        match text.to_lowercase().replace(['-', ' '], "").as_str() {
            "dark" => Ok(Self::Dark),
            "light" => Ok(Self::Light),
            "colourblind" | "colorblind" => Ok(Self::ColorBlind),
            _ => Err(ThemeError(text.into())),
        }
    }
}
