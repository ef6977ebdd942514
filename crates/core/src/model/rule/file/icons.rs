//! Reads the `@ICONS` section of a rule file: pictures in the XPM format, or the name of a shape.
//!
//! An XPM is quoted strings: its width, height, colours and characters per pixel, then each colour,
//! and then each row. The icons are squares, one under another, from state 1 on.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::model::rule::look::Icon;

/// The longest side of an icon.
const LONGEST_SIDE: usize = 64;

/// Returns the largest icons that a section's lines give.
pub(super) fn read(lines: &[&str]) -> Vec<Arc<Icon>> {
    let starts = lines.iter().enumerate().filter(|(_, line)| line.eq_ignore_ascii_case("XPM"));
    let pictures = starts.take(8).filter_map(|(at, _)| read_xpm(&lines[at + 1..]));
    let largest = pictures.max_by_key(|icons| icons.first().map(|icon| icon.side));
    largest.or_else(|| lines.iter().find_map(|line| shapes(line))).unwrap_or_default()
}

/// Returns the icons that a word names.
fn shapes(word: &str) -> Option<Vec<Arc<Icon>>> {
    let shapes: &[fn(f32, f32) -> bool] = match word.to_lowercase().as_str() {
        "circles" => &[|x, y| x.hypot(y) < 0.95],
        "diamonds" => &[|x, y| x.abs() + y.abs() < 1.0],
        "hexagons" => &[|x, y| (x - y).abs() < 1.0],
        "triangles" => &[|x, y| y > x, |x, y| y < x, |x, y| y != x],
        _ => return None,
    };
    Some(shapes.iter().map(Icon::of_shape).collect())
}

/// Reads the XPM that some lines start with.
fn read_xpm(lines: &[&str]) -> Option<Vec<Arc<Icon>>> {
    let mut strings = lines.iter().filter_map(|line| line.strip_prefix('"')?.split('"').next());
    let header: Vec<usize> =
        strings.next()?.split_whitespace().map_while(|it| it.parse().ok()).collect();
    let [side @ 1..=LONGEST_SIDE, height, count, length @ 1..=2, ..] = header[..] else {
        return None;
    };
    let colors = strings.by_ref().take(count).map(|line| {
        let (key, rest) = line.split_at_checked(length)?;
        Some((key.as_bytes(), color(rest.split_whitespace().last()?)?))
    });
    let colors: FxHashMap<&[u8], [u8; 3]> = colors.collect::<Option<_>>()?;
    let is_tinted = colors.values().all(|[red, green, blue]| red == green && green == blue);
    let keys = strings
        .take(height.min(255 * side))
        .flat_map(|row| row.as_bytes().chunks(length).take(side));
    let pixels: Vec<[u8; 3]> = keys.map(|key| colors.get(key).copied()).collect::<Option<_>>()?;
    let icon = |pixels: &[[u8; 3]]| Arc::new(Icon { side, pixels: pixels.into(), is_tinted });
    Some(pixels.chunks_exact(side * side).map(icon).collect())
}

/// Reads a colour such as `#FF8000` or `#FFFF80800000`. `None` stands for the background.
fn color(text: &str) -> Option<[u8; 3]> {
    if text.eq_ignore_ascii_case("none") {
        return Some([0; 3]);
    }
    let digits = text.strip_prefix('#').filter(|digits| matches!(digits.len(), 6 | 12))?;
    let channel = |index: usize| {
        u8::from_str_radix(digits.get(index * digits.len() / 3..)?.get(..2)?, 16).ok()
    };
    Some([channel(0)?, channel(1)?, channel(2)?])
}
