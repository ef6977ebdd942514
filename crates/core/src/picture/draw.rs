//! Draws a world as a PNG, an SVG or a GIF.

use super::layout::Layout;
use super::output::{Picture, PictureError};
use super::style::{Kind, Style};
use super::{animation, encode, svg};
use crate::engine::Limits;
use crate::model::pattern::Rect;
use crate::model::world::World;

/// Draws a world. `limits` hold for the generations that an animation runs.
pub fn draw(
    world: &World,
    kind: Kind,
    style: &Style,
    limits: &Limits,
) -> Result<Picture, PictureError> {
    if kind == Kind::Gif {
        return animation::gif(world, style, limits);
    }
    let layout = Layout::new(world, world.pattern().bounds(), style)?;
    let bytes = match kind {
        Kind::Svg => svg::svg(world, &layout)?.into_bytes(),
        _ => encode::png(
            layout.size(),
            Some(layout.colors.as_flattened()),
            &layout.pixels(world.pattern(), [0.0; 2]),
        )?,
    };
    let [width, height] = layout.size();
    Ok(Picture { bytes, width, height, frames: 1, loops: false })
}

/// Refuses a picture that would be past a limit at any generation of `world`.
pub fn check_size(world: &World, kind: Kind, style: &Style) -> Result<(), PictureError> {
    let smallest = Layout::new(world, Some(Rect::new(0, 0, 1, 1)), style)?;
    match kind {
        Kind::Gif => animation::check_frames(style.frames.unwrap_or(1), smallest.size()),
        _ => Ok(()),
    }
}
