//! Catagolue's soups, whose cells are the bits of the SHA-256 of an id.

use sha2::{Digest, Sha256};

use super::symmetry::Symmetry;
use crate::model::pattern::Pattern;
use crate::model::pattern::Transform::{FlipX, FlipY, RotateHalf, Transpose};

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

/// Returns the soup with an id, with its top-left corner at (0, 0) unless it has no symmetry.
pub(super) fn soup(symmetry: Symmetry, id: &str) -> Pattern {
    let (digest, width) = (Sha256::digest(id), symmetry.soup_width);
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

    /// Each soup, drawn in its bounding box, has the checksum that apgsearch's has.
    #[test]
    fn soups_are_those_of_catagolue() {
        let checks = "C1 7a516ee13018 8x32 34d8175f0c39 C2_1 70b8ef130615 C2_4 3eb6b2e38d2c \
                      C4_1 c405f810d962 C4_4 6942aa0b03ea D2_+1 7f15c0ba8f5d D2_+2 1b83cbd76cd4 \
                      D2_x 6e7f9c7a8c38 D4_+1 8588a618afda D4_+2 388663965b44 D4_+4 8b8d7671bc98 \
                      D4_x1 4ab23d7841a6 D4_x4 b959121f828b D8_1 7bfab679caf7 D8_4 0b1902368b99";
        for check in checks.split(' ').collect::<Vec<_>>().chunks(2) {
            let cells = soup(check[0].parse().unwrap(), "k_test0").placed_at(0, 0);
            let bounds = cells.bounds().unwrap();
            let [width, height] =
                [bounds.width, bounds.height].map(|side| i64::try_from(side).unwrap());
            let row = |y| {
                (0..width)
                    .map(|x| if cells.get(x, y) == 1 { 'o' } else { '.' })
                    .chain(['\n'])
                    .collect::<String>()
            };
            let digest = Sha256::digest((0..height).map(row).collect::<String>());
            assert!(format!("{digest:x}").starts_with(check[1]), "{}", check[0]);
        }
    }
}
