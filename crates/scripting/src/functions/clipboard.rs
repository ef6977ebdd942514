//! The functions that use the clipboard.

use lifescope_core::{Cell, Pattern, Rect, format};

use super::selection::{replace, selection};
use super::{Function, cell_list, cells};
use crate::state::Session;
use crate::value::{Arguments, Failure, Reply, Value};

/// The functions, by name.
pub(super) const FUNCTIONS: &[Function] = &[
    ("copy", copy),
    ("cut", cut),
    ("getclip", get_cells),
    ("getclipstr", |session, _| Ok(session.host.clipboard().into())),
    ("paste", paste),
    ("setclipstr", set_text),
];

/// The pattern on the clipboard.
struct Clip {
    /// Its cells, counted from the corner of its box.
    pattern: Pattern,
    /// Its box, with any dead margin, at the origin.
    area: Rect,
    is_multistate: bool,
}

/// Reads the pattern on the clipboard.
fn read(session: &mut Session) -> Result<Clip, Failure> {
    let text = session.host.clipboard();
    if text.trim().is_empty() {
        return Err("there is no pattern on the clipboard".into());
    }
    let (loaded, is_multistate) = session.read_cells(|options| {
        format::read(text.as_bytes(), options).map_err(|error| error.within("the clipboard"))
    })?;
    let pattern = loaded.world.pattern();
    let frame = Some(loaded.frame.clone()).filter(|it| it.width > 0.into() && it.height > 0.into());
    // A picture in dots has no header, and its margin is that from its first square.
    let mut rows = text.lines().filter(|line| !line.starts_with('!'));
    let is_picture = rows.all(|row| row.trim_end().chars().all(|it| ".O*".contains(it)));
    let corner =
        is_picture.then(|| Rect::new(loaded.frame.x.clone(), loaded.frame.y.clone(), 1, 1));
    let area =
        frame.or(corner).into_iter().chain(pattern.bounds()).reduce(|all, next| all.union(&next));
    let Rect { x, y, width, height } = area.unwrap_or_else(|| Rect::new(0, 0, 1, 1));
    let area = Rect::new(0, 0, width, height);
    Ok(Clip { pattern: pattern.translated(-x, -y), area, is_multistate })
}

/// Puts a string on the clipboard.
fn set_text(session: &mut Session, arguments: Arguments) -> Reply {
    session.host.set_clipboard(arguments.text(0)?);
    Ok(Value::Nil)
}

/// Puts the selection on the clipboard, as RLE.
fn copy(session: &mut Session, _: Arguments) -> Reply {
    let area = selection(session)?;
    let world = session.cells().world();
    cell_list::check_population(&world.pattern().cropped(&area))?;
    let text = format::area_to_rle(world, &area)?;
    session.host.set_clipboard(text);
    Ok(Value::Nil)
}

/// Copies the selection, and clears it.
fn cut(session: &mut Session, arguments: Arguments) -> Reply {
    copy(session, arguments)?;
    let area = selection(session)?;
    replace(session, &area, &Pattern::new())
}

/// Returns the width, the height and the cells of the pattern on the clipboard.
fn get_cells(session: &mut Session, _: Arguments) -> Reply {
    let Clip { pattern, area, is_multistate } = read(session)?;
    let [_, _, width, height] = area.to_i64().ok_or("the pattern is too big")?;
    let list = cell_list::from_pattern(&pattern, is_multistate)?;
    Ok(Value::Several(vec![width.into(), height.into(), list.into()]))
}

/// Pastes the clipboard's pattern with its corner at x, y, in a mode. Cells off the board are left
/// out, and a state that the rule lacks becomes its highest.
fn paste(session: &mut Session, arguments: Arguments) -> Reply {
    let [x, y] = [arguments.integer(0)?, arguments.integer(1)?];
    let mode = arguments.text(2)?.to_ascii_lowercase();
    let clip = read(session)?;
    let area = Rect::new(x, y, clip.area.width, clip.area.height);
    let cells = session.cells();
    let highest = cells.highest_state();
    let new = cells.board().clip(&clip.pattern.translated(x, y));
    let new = new.map_states(|state| state.min(highest));
    let old = cells.pattern().cropped(&area);
    let combined = match mode.as_str() {
        "or" => old.overlaid(&new),
        "copy" => new,
        "and" => on_overlap(&old, &new, |old, new| if old == new { old } else { 0 })?,
        "xor" => {
            let apart = old.without(&new).overlaid(&new.without(&old));
            let combine = |old, new| cells::exclusive_or(old, new, highest);
            apart.overlaid(&on_overlap(&old, &new, combine)?)
        }
        _ => return Err(format!("unknown mode {mode:?}").into()),
    };
    replace(session, &area, &combined)
}

/// Returns the squares on which two patterns both have cells, in the states that `combine` gives.
fn on_overlap(
    old: &Pattern,
    new: &Pattern,
    combine: impl Fn(u8, u8) -> u8,
) -> Result<Pattern, Failure> {
    let old_part = old.without(&old.without(new));
    let new_part = new.without(&new.without(old));
    if old_part.highest_state() <= 1 && new_part.highest_state() <= 1 {
        return Ok(old_part.map_states(|state| combine(state, state)));
    }
    let pairs = cell_list::cells_of(&old_part)?.zip(cell_list::cells_of(&new_part)?);
    let combined = pairs.map(|(old, new)| Cell { state: combine(old.state, new.state), ..old });
    Ok(combined.filter(|cell| cell.state != 0).collect())
}
