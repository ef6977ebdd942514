//! Catagolue's soups, whose cells are the bits of the SHA-256 of an id.

use sha2::{Digest, Sha256};

use super::symmetry::Symmetry;
use crate::model::pattern::Pattern;
use crate::model::pattern::Transform::{FlipX, FlipY, RotateHalf, Transpose};
use crate::model::rule::Rule;

/// The most bytes in a root.
const LONGEST_ROOT: usize = 63;

/// The text that all the ids of a search start with. It has a fixed size, so that a name can be
/// copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Root {
    bytes: [u8; LONGEST_ROOT],
    length: u8,
}

impl Root {
    /// Says what a root may be made of.
    pub(crate) const FORM: &str = "up to 63 letters, digits and signs of ASCII, with no spaces";

    /// Takes a text, if it has the right form.
    pub(crate) fn new(text: &str) -> Option<Self> {
        let mut bytes = [0; LONGEST_ROOT];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        text.bytes()
            .all(|byte| byte.is_ascii_graphic())
            .then_some(Self { bytes, length: text.len() as u8 })
    }

    /// Returns its text.
    pub(crate) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

/// Says whether a rule tells a soup from its mirror image, as a hexagonal one does.
pub(crate) fn needs_exact_orientation(rule: &Rule) -> bool {
    rule.lattice().is_uniform() && !rule.is_unchanged_by(FlipX)
}

/// Returns the soup with an id just as apgsearch lays it out, with its top-left corner at (0, 0).
pub(super) fn exact_soup(symmetry: Symmetry, id: &str) -> Pattern {
    let is_transposed = symmetry.plain().to_string() == "C2_2" && !id.starts_with("l_");
    let cells = soup(symmetry, id);
    let cells = if is_transposed { cells.transformed(Transpose) } else { cells };
    cells.transformed(FlipX).placed_at(0, 0)
}

/// Returns the mirror image of the soup with an id, whose bits run from left to right. Its
/// top-left corner is at (0, 0) unless it has no symmetry.
pub(super) fn soup(symmetry: Symmetry, id: &str) -> Pattern {
    let digest = Sha256::digest(id);
    let width = symmetry.soup_width;
    let bits = (0..256).filter(|bit| digest[*bit as usize / 8] >> (7 - bit % 8) & 1 == 1);
    let cells = bits.map(|bit| (bit % width, bit / width));
    if symmetry.group.len() == 1 {
        return cells.collect();
    }
    let mut offsets = symmetry.even.map(|even| i64::from(even == Some(true)));
    // Catagolue's half turn about an edge is about an upright one for these ids, and its D4_+2
    // always is.
    if symmetry.group.contains(&FlipX)
        || (symmetry.group.contains(&RotateHalf) && id.starts_with("l_"))
    {
        offsets.reverse();
    }
    let [dx, dy] = offsets;
    let has_diagonal = symmetry.group.contains(&Transpose);
    let fills_other_quarters = has_diagonal && symmetry.group.len() == 4;
    let mut all = Vec::new();
    for (x, y) in cells {
        let lower = (!has_diagonal || x >= y).then_some((2 * x + dx, 2 * y + dy));
        let upper = (fills_other_quarters && x <= y).then(|| FlipY.apply(2 * x + dx, 2 * y + dy));
        for (x, y) in lower.into_iter().chain(upper) {
            all.extend(
                symmetry
                    .group
                    .iter()
                    .map(|turn| turn.apply(x, y))
                    .map(|(x, y)| ((x - dx) / 2, (y - dy) / 2)),
            );
        }
    }
    all.into_iter().collect::<Pattern>().placed_at(0, 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the SHA-256 of some cells, drawn in their bounding box.
    fn checksum(cells: &Pattern) -> String {
        let [left, top, width, height] = cells.bounds().unwrap().to_i64().unwrap();
        let mark = |x, y| if cells.get(x, y) == 1 { 'o' } else { '.' };
        let row = |y| (left..left + width).map(|x| mark(x, y)).chain(['\n']).collect::<String>();
        format!("{:x}", Sha256::digest((top..top + height).map(row).collect::<String>()))
    }

    /// Each soup has the checksum that lifelib's has, and its mirror image the one that stored results
    /// rely on.
    #[test]
    fn soups_are_those_of_catagolue() {
        for (symmetry, exact, mirrored) in [
            ("C1", "9b03015039e6", "7a516ee13018"),
            ("G1", "9b03015039e6", "7a516ee13018"),
            ("8x32", "611dee7b4564", "34d8175f0c39"),
            ("C2_1", "51974817b71d", "70b8ef130615"),
            ("C2_4", "99ddb50ad033", "3eb6b2e38d2c"),
            ("C4_1", "323c9e084971", "c405f810d962"),
            ("C4_4", "65b569ddc79b", "6942aa0b03ea"),
            ("D2_+1", "aff362a2126b", "7f15c0ba8f5d"),
            ("D2_+2", "51efb6b5dd23", "1b83cbd76cd4"),
            ("D2_x", "de7629acdf6d", "6e7f9c7a8c38"),
            ("D4_+1", "8588a618afda", "8588a618afda"),
            ("D4_+2", "388663965b44", "388663965b44"),
            ("H4_+2", "388663965b44", "388663965b44"),
            ("D4_+4", "8b8d7671bc98", "8b8d7671bc98"),
            ("D4_x1", "c4659322483c", "4ab23d7841a6"),
            ("D4_x4", "d68172533033", "b959121f828b"),
            ("D8_1", "7bfab679caf7", "7bfab679caf7"),
            ("D8_4", "0b1902368b99", "0b1902368b99"),
        ] {
            let symmetry = symmetry.parse().unwrap();
            assert!(checksum(&exact_soup(symmetry, "k_test0")).starts_with(exact), "{symmetry}");
            assert!(checksum(&soup(symmetry, "k_test0")).starts_with(mirrored), "{symmetry}");
        }
        for (id, exact) in [("k_test0", "b24f54f0b475"), ("l_test0", "e4f4006a9d80")] {
            assert!(checksum(&exact_soup("C2_2".parse().unwrap(), id)).starts_with(exact), "{id}");
        }
    }
}
