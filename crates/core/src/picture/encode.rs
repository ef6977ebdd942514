//! Encodes pixels as PNG and GIF files, which needs the `pictures` feature.

use super::layout::Layout;
use super::output::PictureError;

/// Encodes a PNG file from each pixel's place in a palette, or with none from its red, green and
/// blue.
#[cfg(feature = "pictures")]
pub(super) fn png(
    [width, height]: [usize; 2],
    palette: Option<&[u8]>,
    pixels: &[u8],
) -> Result<Vec<u8>, PictureError> {
    let failed = |error: png::EncodingError| PictureError::Encoding(error.to_string());
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(if palette.is_some() {
        png::ColorType::Indexed
    } else {
        png::ColorType::Rgb
    });
    palette.into_iter().for_each(|palette| encoder.set_palette(palette));
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(pixels).map_err(failed)?;
    writer.finish().map_err(failed)?;
    Ok(bytes)
}

/// Encodes a GIF file that repeats forever, showing each frame for some hundredths of a second.
#[cfg(feature = "pictures")]
pub(super) fn gif(
    layout: &Layout,
    frames: impl Iterator<Item = Result<Vec<u8>, PictureError>>,
    hundredths: u16,
) -> Result<Vec<u8>, PictureError> {
    let failed = |error: gif::EncodingError| PictureError::Encoding(error.to_string());
    let [width, height] = layout.size().map(|side| side as u16);
    let palette = layout.colors.as_flattened();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    for pixels in frames {
        let mut frame = gif::Frame::from_indexed_pixels(width, height, pixels?, None);
        frame.delay = hundredths;
        encoder.write_frame(&frame).map_err(failed)?;
    }
    encoder.into_inner().map_err(failed)
}

/// Says that this build has no PNG encoder.
#[cfg(not(feature = "pictures"))]
pub(super) fn png(_: [usize; 2], _: Option<&[u8]>, _: &[u8]) -> Result<Vec<u8>, PictureError> {
    Err(PictureError::Encoding("PNG needs the `pictures` feature, which this build lacks".into()))
}

/// Says that this build has no GIF encoder.
#[cfg(not(feature = "pictures"))]
pub(super) fn gif(
    _: &Layout,
    _: impl Iterator<Item = Result<Vec<u8>, PictureError>>,
    _: u16,
) -> Result<Vec<u8>, PictureError> {
    Err(PictureError::Encoding("GIF needs the `pictures` feature, which this build lacks".into()))
}
