//! Turns the pixels of an image into cells.

use image::{ImageDecoder, ImageError, ImageResult};
use num_integer::Integer;

use crate::format::error::ReadError;
use crate::format::read::memory;
use crate::format::read::parsed::ParsedFile;
use crate::format::read::placement::Placement;
use crate::format::read::row_builder::RowBuilder;
use crate::model::limits::GRID_SQUARES;
use crate::model::message::Message;

/// An image that has been decoded.
struct Pixels {
    /// The channels of each pixel, row by row.
    bytes: Vec<u8>,
    width: usize,
    height: usize,
    /// The bytes in a pixel.
    depth: usize,
    /// How many of a pixel's last bytes say how opaque it is.
    alpha: usize,
}

/// Decodes an image, and reads its cells.
pub(super) fn read(decoder: ImageResult<impl ImageDecoder>) -> Result<ParsedFile, ReadError> {
    let pixels = Pixels::decode(decoder.map_err(damaged)?)?;
    let live = pixels.live_colour()?;
    let mut builder = RowBuilder::new(pixels.bytes.len());
    // Every change of colour is at a multiple of this many pixels, across and down.
    let mut scale = pixels.width.gcd(&pixels.height);
    for y in 0..pixels.height {
        for x in 0..pixels.width {
            let colour = pixels.colour(x, y);
            builder.push_bits((Some(colour) == live).into(), 1);
            if scale > 1 && colour != pixels.colour(x - x % scale, y - y % scale) {
                scale = scale.gcd(&x).gcd(&y);
            }
        }
        builder.next_row(1)?;
    }
    let size = [pixels.width as i64, pixels.height as i64];
    let mut file = ParsedFile::new("an image");
    file.pattern = builder.finish();
    file.placement = Placement::TypedGrid(size);
    file.grid_size = Some(size);
    let count = file.pattern.population();
    file.notices.push(match live {
        None => "the image has only one colour, so every cell is dead".into(),
        Some(_) if scale > 2 => Message::new(
            format!("each pixel was read as a cell, but they come in squares of {scale}x{scale}"),
            "shrink the image if each of those is one cell",
        ),
        Some(_) if &count * 2_u8 == (pixels.width * pixels.height).into() => {
            "the two colours are equally common, so the darker was read as alive".into()
        }
        Some(_) => format!("the {count} pixels of the rarer colour were read as alive").into(),
    });
    Ok(file)
}

impl Pixels {
    /// Decodes an image, unless it is too large.
    fn decode(decoder: impl ImageDecoder) -> Result<Self, ReadError> {
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > GRID_SQUARES {
            let cause = format!("{width}x{height} is past the limit of {GRID_SQUARES} pixels");
            return Err(ReadError::new(cause, "keep a pattern this large as RLE or Macrocell"));
        }
        let (width, height) = (width as usize, height as usize);
        let kind = decoder.color_type();
        let depth = usize::from(kind.bytes_per_pixel());
        let alpha = if kind.has_alpha() { depth / usize::from(kind.channel_count()) } else { 0 };
        // A decoder may keep a copy of its own.
        memory::require(width * height, 2 * depth)?;
        let mut bytes = vec![0; width * height * depth];
        decoder.read_image(&mut bytes).map_err(damaged)?;
        Ok(Self { bytes, width, height, depth, alpha })
    }

    /// Returns a pixel's channels. A transparent pixel has none, whatever colour it hides.
    fn colour(&self, x: usize, y: usize) -> &[u8] {
        let pixel = &self.bytes[(y * self.width + x) * self.depth..][..self.depth];
        let opacity = &pixel[self.depth - self.alpha..];
        if self.alpha > 0 && opacity.iter().all(|&byte| byte == 0) { &[] } else { pixel }
    }

    /// Returns the rarer of two colours, or the darker if neither is. A third colour is refused.
    fn live_colour(&self) -> Result<Option<&[u8]>, ReadError> {
        let mut counts: Vec<(&[u8], usize)> = Vec::new();
        for (x, y) in (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y))) {
            let colour = self.colour(x, y);
            match counts.iter().position(|known| known.0 == colour) {
                Some(index) => counts[index].1 += 1,
                None if counts.len() < 2 => counts.push((colour, 1)),
                None => {
                    let cause = format!("the pixel at {x},{y} has a third colour");
                    let remedy = "use two colours and one pixel for each cell, with no grid lines";
                    return Err(ReadError::new(cause, remedy));
                }
            }
        }
        let brightness = |colour: &[u8]| match colour {
            [] => u32::MAX,
            _ => colour.iter().map(|&byte| u32::from(byte)).sum(),
        };
        let rarer = counts.iter().min_by_key(|&&(colour, count)| (count, brightness(colour)));
        Ok(rarer.filter(|_| counts.len() == 2).map(|pair| pair.0))
    }
}

/// Describes an image that cannot be decoded.
fn damaged(error: ImageError) -> ReadError {
    ReadError::new(format!("the image cannot be read: {error}"), "save it again as PNG")
}
