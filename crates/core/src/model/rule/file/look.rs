//! Reads the `@COLORS`, `@NAMES` and `@ICONS` sections of a rule file.
//!
//! They never change what a rule does, so whatever cannot be read in them is skipped.

use super::icons;
use super::sections::{Sections, without_comment};
use crate::model::rule::look::Look;
use crate::text::printable;

/// The most characters in a state's name.
const LONGEST_NAME: usize = 80;

/// Reads how the states of a rule are shown.
pub(super) fn read(sections: &Sections, states: u16) -> Look {
    Look {
        colors: read_colors(sections.body("@COLORS"), states),
        names: read_names(sections.body("@NAMES"), states),
        icons: icons::read(&sections.body("@ICONS").collect::<Vec<_>>()),
    }
}

/// Reads each state's name from lines such as `1 electron head`.
fn read_names<'a>(lines: impl Iterator<Item = &'a str>, states: u16) -> Vec<Option<String>> {
    let mut names = vec![None; states.into()];
    for (state, name) in lines.filter_map(|line| line.split_once(char::is_whitespace)) {
        if let Some(slot) = state.parse().ok().and_then(|state: usize| names.get_mut(state)) {
            *slot = Some(printable(name.trim()).chars().take(LONGEST_NAME).collect());
        }
    }
    names
}

/// Reads each state's colour, skipping lines that give none.
fn read_colors<'a>(lines: impl Iterator<Item = &'a str>, states: u16) -> Vec<Option<[u8; 3]>> {
    let mut colors = vec![None; states.into()];
    for line in lines.map(without_comment) {
        let words =
            line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        match words.map_while(|word| word.parse().ok()).collect::<Vec<u8>>()[..] {
            [r1, g1, b1, r2, g2, b2, ..] => {
                let steps = (i32::from(states) - 2).max(1);
                for (step, color) in (0..).zip(&mut colors[1..]) {
                    let blend = |(from, to): (u8, u8)| {
                        (i32::from(from) + (i32::from(to) - i32::from(from)) * step / steps) as u8
                    };
                    *color = Some([(r1, r2), (g1, g2), (b1, b2)].map(blend));
                }
            }
            [state, r, g, b, ..] if u16::from(state) < states => {
                colors[usize::from(state)] = Some([r, g, b])
            }
            _ => {}
        }
    }
    colors
}
