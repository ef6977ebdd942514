//! The small pictures in lists of patterns, made when a list first shows them.

use std::collections::HashMap;
use std::ffi::OsString;

use eframe::egui::{ColorImage, Context, TextureHandle, TextureOptions};
use lifescope_core::picture::Theme;
use lifescope_workbench::{Source, Workbench};

/// A thumbnail's side in points.
pub(super) const SIDE: f32 = 68.0;
/// The most thumbnails that are kept.
const MOST_KEPT: usize = 600;

/// A pattern's picture, if it could be read, and a line about it.
#[derive(Clone, Default)]
pub(super) struct Thumbnail {
    pub(super) texture: Option<TextureHandle>,
    pub(super) caption: String,
}

/// The thumbnails that have been made, and the patterns that still need one.
#[derive(Default)]
pub(crate) struct Thumbnails {
    made: HashMap<OsString, Thumbnail>,
    /// The theme and the side in pixels that they were made for.
    made_for: (Theme, u16),
    /// The patterns that were shown without a thumbnail in this frame.
    missing: Vec<Source>,
}

impl Thumbnails {
    /// Returns a pattern's thumbnail. If it has none yet, [`Self::load`] will make one.
    pub(super) fn get(&mut self, source: &Source) -> Thumbnail {
        self.made.get(&key(source)).cloned().unwrap_or_else(|| {
            self.missing.push(source.clone());
            Thumbnail::default()
        })
    }

    /// Makes the missing thumbnails, as far as the first whose file is still being read.
    pub(crate) fn load(&mut self, workbench: &mut Workbench, context: &Context) {
        let side = (SIDE * context.pixels_per_point()).round() as u16;
        let wanted = (workbench.appearance().theme, side);
        if std::mem::replace(&mut self.made_for, wanted) != wanted || self.made.len() > MOST_KEPT {
            self.made.clear();
        }
        for source in std::mem::take(&mut self.missing) {
            let Some(preview) = workbench.preview(&source, side) else { return };
            let texture = (preview.colors.len() == usize::from(side).pow(2)).then(|| {
                let image = ColorImage::from_rgb([side.into(); 2], preview.colors.as_flattened());
                context.load_texture("thumbnail", image, TextureOptions::NEAREST)
            });
            self.made.insert(key(&source), Thumbnail { texture, caption: preview.caption });
            context.request_repaint();
        }
    }
}

/// Returns a text that tells one listed pattern from another.
fn key(source: &Source) -> OsString {
    match source {
        Source::File(path) => path.into(),
        Source::Entry(entry) => entry.name.into(),
        Source::Object(apgcode, rule) => format!("{apgcode} {rule}").into(),
        other => format!("{other:?}").into(),
    }
}
