//! Decides where a file's cells go on the board.

use num_bigint::BigInt;

use crate::model::board::Board;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;

/// How a file's cells are placed on a bounded board. Each size is a width and a height.
///
/// For all but `Absolute`, the reader gives the cells relative to the top-left of their box.
#[derive(Clone, Copy, Default)]
pub(in crate::format) enum Placement {
    /// The file gives the cells' coordinates.
    #[default]
    Absolute,
    /// The box starts at the board's top-left square.
    TopLeft,
    /// The box goes in the middle of the board.
    Centred([i64; 2]),
    /// The box goes in the middle, by the size in an RLE header if the cells bear that out.
    RleHeader([i64; 2]),
    /// `TopLeft` if the grid is as wide or as tall as the board, and otherwise `Centred`.
    TypedGrid([i64; 2]),
}

impl Placement {
    /// Returns `pattern` in its place on `board`. `at` is the square that the user chose for its
    /// top-left corner, and `names_board` says whether the file's rule has a board suffix.
    pub(super) fn apply(
        self,
        pattern: &Pattern,
        board: Board,
        at: Option<(i64, i64)>,
        names_board: bool,
    ) -> Pattern {
        let corner = [board.left(), board.top()];
        if let Some((x, y)) = at {
            let (x, y) = (BigInt::from(x) + corner[0], BigInt::from(y) + corner[1]);
            let has_box = !matches!(self, Self::Absolute | Self::TopLeft);
            return if has_box { pattern.translated(x, y) } else { pattern.placed_at(x, y) };
        }
        let sides = [board.width(), board.height()].map(|side| side.map(i64::from));
        let fits = |size: [i64; 2]| {
            (0..2).all(|axis| size[axis] > 0 && sides[axis].is_none_or(|side| size[axis] <= side))
        };
        let holds = |[dx, dy]: [i64; 2]| board.holds(&pattern.translated(dx, dy));
        let centre = |size: [i64; 2]| size.map(|side| -(side / 2));
        let spans = |size: [i64; 2]| (0..2).any(|axis| sides[axis] == Some(size[axis]));
        let [dx, dy] = match self {
            Self::Absolute => [0, 0],
            _ if board == Board::INFINITE => [0, 0],
            Self::TopLeft => corner,
            Self::TypedGrid(size) if spans(size) => corner,
            Self::Centred(size) | Self::TypedGrid(size) => centre(size),
            Self::RleHeader(size) if fits(size) && holds(centre(size)) => centre(size),
            Self::RleHeader(size) if names_board && !fits(size) => corner,
            Self::RleHeader(_) => centre(size_from_origin(pattern)),
        };
        pattern.translated(dx, dy)
    }

    /// Returns the cells that [`Self::apply`] has `placed`, moved a little if that gives triangles
    /// or Margolus blocks back the parity that they have in the file. Cells that the file or the
    /// user placed stay, and so does RLE under a rule of Golly's, which does not keep parity.
    pub(super) fn keeping_parity(
        self,
        in_file: &Pattern,
        placed: Pattern,
        (rule, board): (&Rule, Board),
        is_users_choice: bool,
    ) -> Pattern {
        let tiling = rule.on_board(board).unwrap_or(rule.clone()).tiling();
        let is_kept = match self {
            Self::Centred(_) => true,
            Self::RleHeader(_) => rule.keeps_parity_when_centred(),
            _ => false,
        };
        if !is_kept || is_users_choice || tiling.lattice.is_uniform() {
            return placed;
        }
        let [from, to] = [in_file, &placed].map(|it| it.bounds().unwrap_or_default());
        let [x, y] = [to.x - from.x, to.y - from.y].map(|at| i64::try_from(at).unwrap_or(0));
        // LifeViewer's place comes first, since a pattern may depend on how far it is from an edge.
        let usual = [x, y].map(|at| at + (at & 1));
        let nearby = [0, -1, 1].into_iter().flat_map(|dy| [0, -1, 1].map(|dx| [x + dx, y + dy]));
        let corners = [usual].into_iter().chain(nearby);
        let corners =
            corners.filter(|[x, y]| tiling.allows([x - tiling.origin[0], y - tiling.origin[1]]));
        let choices = corners.map(|[x, y]| in_file.translated(x, y));
        choices.min_by_key(|cells| !board.holds(cells)).unwrap_or(placed)
    }
}

/// Returns the size of the box from (0, 0) to a pattern's right and bottom edges.
pub(super) fn size_from_origin(pattern: &Pattern) -> [i64; 2] {
    let [x, y, width, height] = pattern.bounds().and_then(|area| area.to_i64()).unwrap_or_default();
    [x + width, y + height]
}
