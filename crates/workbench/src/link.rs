//! The text that a link to the web page carries.

use lifescope_core::format::{self, Format};
use lifescope_core::{Board, Notes};

use crate::{Source, Workbench};

/// The most bytes of RLE in a link, which mail and chat programs then leave whole.
const LONGEST_LINK: usize = 4000;

impl Workbench {
    /// Returns the world as text that is short enough for a link. If it cannot, a notice says why.
    pub fn link_text(&mut self) -> Option<String> {
        let world = self.world().clone().with_notes(Notes::default());
        let is_small = world.pattern().population() < 100_000_u32.into();
        let text = is_small.then(|| format::to_text(&world, Format::Rle).ok()).flatten();
        let text = text.filter(|text| text.len() <= LONGEST_LINK);
        if text.is_none() {
            self.complain("This pattern is too large for a link. Save it, and send the file.");
        }
        text
    }

    /// Opens the text of a link, on the board that it was made on.
    pub fn open_link(&mut self, text: &str) {
        let source = Source::Upload("the link".into(), text.as_bytes().into());
        let work = move |_: &dyn Fn() -> bool| source.load(&[], Board::INFINITE);
        self.start_job("Opening", work, |bench, loaded| {
            bench.load_saved(loaded.world);
            bench.pass_on(loaded.notices);
        });
    }
}
