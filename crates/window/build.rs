//! Cuts the icon font down to the icons that the window uses, and writes a constant for each.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use font_subset::Font;
use lucide_icons::{Icon, LUCIDE_FONT_BYTES};

/// Each icon, with the name of its constant.
const ICONS: &[(&str, Icon)] = &[
    ("DRAW", Icon::Pencil),
    ("LINE", Icon::Slash),
    ("FLOOD", Icon::PaintBucket),
    ("PICK", Icon::MousePointerClick),
    ("SELECT", Icon::SquareDashed),
    ("PAN", Icon::Hand),
    ("ROTATE_LEFT", Icon::RotateCcw),
    ("ROTATE_RIGHT", Icon::RotateCw),
    ("FLIP_X", Icon::TrianglesCenterlineDashedVertical),
    ("FLIP_Y", Icon::TrianglesCenterlineDashedHorizontal),
    ("LEFT", Icon::ArrowLeft),
    ("RIGHT", Icon::ArrowRight),
    ("UP", Icon::ArrowUp),
    ("DOWN", Icon::ArrowDown),
    ("REWIND", Icon::Rewind),
    ("STEP_BACK", Icon::StepBack),
    ("STEP_FORWARD", Icon::StepForward),
    ("COPY", Icon::Copy),
    ("DELETE", Icon::Trash2),
    ("MORE", Icon::Ellipsis),
    ("TICK", Icon::Check),
    ("CROSS", Icon::X),
    ("PLUS", Icon::Plus),
    ("SPEED", Icon::Gauge),
];

/// Writes `icons.ttf` and `icons.rs`.
fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    let characters: BTreeSet<char> = ICONS.iter().map(|(_, icon)| icon.unicode()).collect();
    let font = Font::opentype(LUCIDE_FONT_BYTES)?.subset(&characters)?;
    fs::write(folder.join("icons.ttf"), font.to_opentype())?;
    let constant = |(name, icon): &(&str, Icon)| {
        format!("pub(crate) const {name}: char = {:?};\n", icon.unicode())
    };
    fs::write(folder.join("icons.rs"), String::from_iter(ICONS.iter().map(constant)))?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
