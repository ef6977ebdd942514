//! Chooses what an exported file holds.

use std::path::Path;

use lifescope_core::Board;
use lifescope_core::picture::{Kind, Style};

use crate::background::jobs::Contents;
use crate::problem::Problem;
use crate::tab::Tab;
use crate::view::appearance::Appearance;

/// The most frames in a second of an exported GIF.
const HIGHEST_FRAME_RATE: u32 = 50;

/// Returns what a path's extension asks for: the populations as CSV, or a picture of the selection
/// or of everything. A picture follows the appearance and the speed.
pub(crate) fn contents(
    tab: &Tab,
    path: &Path,
    appearance: Appearance,
) -> Result<Contents, Problem> {
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv")) {
        return Ok(Contents::Csv(tab.timeline().csv()));
    }
    let kind = Kind::of_path(path)
        .ok_or(Problem::new("End the file's name in .png, .svg, .gif or .csv."))?;
    let mut style = Style::default();
    style.theme = appearance.theme;
    style.grid = appearance.grid;
    style.rate = tab.playback().speed().rate().unwrap_or(u32::MAX).min(HIGHEST_FRAME_RATE);
    style.crop = tab.world().board() == Board::GRID || tab.selection().is_some();
    Ok(Contents::Picture(tab.editor().selected_world().into(), kind, style.into()))
}
