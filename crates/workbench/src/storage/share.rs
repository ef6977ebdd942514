//! Turns cells into text to share: on the clipboard, or in a link to the web page.

use lifescope_core::format::{self, Format};
use lifescope_core::{BigUint, Board, Lattice, Notes, Pattern, World};

use crate::area::from_origin;
use crate::problem::Problem;
use crate::script::labels::with_labels_from_box;

/// The most live cells that are put on the clipboard.
const MOST_COPIED: u32 = 5_000_000;
/// The most bytes of RLE that a page is given to compress into a link.
const LONGEST_LINK: usize = 1 << 20;

/// Returns some of a world's cells as RLE that is ready for a forum. The whole pattern has its
/// notes. It has its position and board only if the rule needs a board, or it is the whole of one
/// with joined edges.
pub(crate) fn clipboard_text(cells: Pattern, world: &World) -> Result<String, Problem> {
    if cells.is_empty() {
        return Err(Problem::new("There are no cells to copy."));
    }
    if cells.population() > BigUint::from(MOST_COPIED) {
        let message = "That is more than 5,000,000 cells, too many to copy. Save it instead.";
        return Err(Problem::new(message));
    }
    let is_whole = cells == *world.pattern();
    let notes = match is_whole {
        true => with_labels_from_box(world.clone()).notes().clone(),
        false => Notes::default(),
    };
    let at_origin = world.tiling().placed(&from_origin(&cells, world.tiling()), [0, 0]);
    let on_plane = World::new(at_origin, world.rule().clone(), Board::INFINITE).ok();
    let Some(on_plane) = on_plane.filter(|_| !(is_whole && world.board().wraps())) else {
        return Ok(format::to_text(&world.with_pattern(cells)?.with_notes(notes), Format::Rle)?);
    };
    // The first line gives a position, which would be false. An odd generation is all that can
    // matter.
    let is_odd = world.rule().alternates()
        && world.generation().bit(0)
        && world.tiling().lattice != Lattice::Blocks;
    let text = format::to_text(&on_plane.with_notes(notes), Format::Rle)?;
    let rest = text.split_once('\n').map_or("", |parts| parts.1);
    Ok(if is_odd { format!("#CXRLE Gen=1\n{rest}") } else { rest.into() })
}

/// Returns a world as RLE with other notes, if that is short enough for a link.
pub(crate) fn link_text(world: &World, notes: Notes) -> Result<String, Problem> {
    let world = world.clone().with_notes(notes);
    let is_small = world.pattern().population() < 100_000_u32.into();
    let text = is_small.then(|| format::to_text(&world, Format::Rle).ok()).flatten();
    text.filter(|text| text.len() <= LONGEST_LINK)
        .ok_or(Problem::new("This pattern is too large for a link. Save it, and send the file."))
}
