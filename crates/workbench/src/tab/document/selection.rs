//! The selection, and where its cells go when it is turned.
//!
//! A selection that has been moved or turned is *lifted*: it remembers its own cells, and the rest
//! of the pattern beneath them. Moving it again neither takes along nor erases the cells that it
//! covers. It is put down when the pattern changes in any other way.

use lifescope_core::{Lattice, Pattern, Rect, Rule, Tiling, Transform};

use crate::action::PasteMode;
use crate::area::{Square, shifted};
use crate::notice::Notice;

/// The cells that edits apply to.
#[derive(Clone)]
pub(in crate::tab) struct Selection {
    pub(in crate::tab) area: Rect,
    lifted: Option<Lifted>,
    /// Whether it is one object, and not all that lies in its rectangle.
    is_object: bool,
    /// How far it has been moved, once its cells have been moved or changed at all.
    pub(in crate::tab) moved: Option<Square>,
    /// The square that it was last turned about, if it has not changed otherwise since.
    pub(in crate::tab) pivot: Option<Square>,
}

/// A pattern in two layers. The pattern shown is `beneath` with `cells` laid over it.
#[derive(Clone)]
struct Lifted {
    cells: Pattern,
    beneath: Pattern,
}

impl Selection {
    /// Selects all that lies in a rectangle.
    pub(in crate::tab) fn rectangle(area: Rect) -> Self {
        Self { area, lifted: None, is_object: false, moved: None, pivot: None }
    }

    /// Selects the cells of `pattern` that are on the squares of `object`, in their own states.
    pub(in crate::tab) fn object(object: &Pattern, pattern: &Pattern) -> Self {
        let area = object.bounds().unwrap_or_default();
        let beneath = pattern.without(object);
        let cells = pattern.cropped(&area).without(&beneath.cropped(&area));
        Self { lifted: Some(Lifted { cells, beneath }), is_object: true, ..Self::rectangle(area) }
    }

    /// Returns the selected cells of the pattern shown.
    pub(in crate::tab) fn cells(&self, pattern: &Pattern) -> Pattern {
        self.lifted.as_ref().map_or_else(|| pattern.cropped(&self.area), |own| own.cells.clone())
    }

    /// Returns the other cells of the pattern shown, with any that the selected ones cover.
    pub(in crate::tab) fn beneath(&self, pattern: &Pattern) -> Pattern {
        self.lifted.as_ref().map_or_else(|| pattern.erased(&self.area), |own| own.beneath.clone())
    }

    /// Lays `cells`, in the rectangle `area`, over the cells `beneath`. Returns the new pattern,
    /// and the new selection, which is lifted.
    pub(in crate::tab) fn replaced(
        &self,
        beneath: Pattern,
        cells: Pattern,
        area: Rect,
        rule: &Rule,
    ) -> (Pattern, Self) {
        let pattern = PasteMode::Or.combine(&beneath, &cells, rule);
        let moved = Some(self.moved.clone().unwrap_or_default());
        (
            pattern,
            Self {
                area,
                lifted: Some(Lifted { cells, beneath }),
                is_object: self.is_object,
                moved,
                pivot: None,
            },
        )
    }

    /// Returns the rectangle to select once its cells have evolved into others.
    pub(in crate::tab) fn around(&self, cells: &Pattern) -> Rect {
        match cells.bounds() {
            Some(bounds) if self.is_object => bounds,
            Some(bounds) => bounds.union(&self.area),
            None => self.area.clone(),
        }
    }

    /// Returns it as it is once the whole pattern has moved by some columns and rows.
    pub(in crate::tab) fn translated(self, by: &Square) -> Self {
        let moved = |cells: Pattern| cells.translated(by[0].clone(), by[1].clone());
        let lifted =
            self.lifted.map(|it| Lifted { cells: moved(it.cells), beneath: moved(it.beneath) });
        Self { area: shifted(&self.area, by), lifted, pivot: None, ..self }
    }

    /// Returns what stays selected once the pattern has changed: a rectangle, but not an object.
    pub(in crate::tab) fn put_down(self) -> Option<Self> {
        (!self.is_object).then(|| Self::rectangle(self.area))
    }

    /// Returns the bytes of the cells that it has lifted.
    pub(in crate::tab) fn memory(&self) -> usize {
        self.lifted.as_ref().map_or(0, |lifted| lifted.cells.memory())
    }
}

/// Returns a square near the middle of some cells, with the parity of (0, 0).
pub(in crate::tab) fn pivot_of(cells: &Pattern, tiling: Tiling) -> Square {
    let Rect { x, y, width, height } = cells.bounds().unwrap_or_default();
    tiling.snapped([x + width / 2_u8, y + height / 2_u8])
}

/// Rotates or flips the cells of a rectangle. Returns them, and their rectangle.
///
/// Squares turn about the rectangle's middle. On other lattices the rectangle itself does not turn
/// into one, so the cells turn about a pivot.
pub(in crate::tab) fn turned(
    cells: &Pattern,
    area: &Rect,
    [x, y]: &Square,
    transform: Transform,
    tiling: Tiling,
) -> Result<(Pattern, Rect), Notice> {
    if tiling.lattice == Lattice::Square {
        return Ok(turned_squares(cells, area, transform));
    }
    let turned =
        tiling.turned(&cells.translated(-x, -y), transform).ok_or_else(too_many_to_turn)?;
    let turned = turned.translated(x.clone(), y.clone());
    let area = turned.bounds().unwrap_or_else(|| area.clone());
    Ok((turned, area))
}

/// Returns the notice for hexagons or triangles that are too many to turn.
pub(in crate::tab) fn too_many_to_turn() -> Notice {
    Notice::error("At most 10,000,000 hexagons or triangles can be turned at once.")
}

/// As [`turned`], for squares.
fn turned_squares(cells: &Pattern, area: &Rect, transform: Transform) -> (Pattern, Rect) {
    let Rect { x, y, width, height } = area;
    let (xx, xy) = transform.apply(1, 0);
    let (yx, yy) = transform.apply(0, 1);
    let (new_width, new_height) = if xx == 0 { (height, width) } else { (width, height) };
    // Rounding towards zero lets four quarter turns end where they began.
    let (left, top) = (x + (width - new_width) / 2_u8, y + (height - new_height) / 2_u8);
    let area = Rect::new(left, top, new_width.clone(), new_height.clone());
    let dx = if xx + yx < 0 { area.right() - 1_u8 } else { area.x.clone() };
    let dy = if xy + yy < 0 { area.bottom() - 1_u8 } else { area.y.clone() };
    (cells.translated(-x, -y).transformed(transform).translated(dx, dy), area)
}
