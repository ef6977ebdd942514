//! Boards as images: PNG, PBM or PGM, with a pixel for each cell. The rarer of two colours is
//! alive.

#[cfg(feature = "pictures")]
mod pixels;

use super::error::ReadError;
use super::read::parsed::ParsedFile;

/// The bytes that a PNG starts with.
const PNG: &[u8] = b"\x89PNG";

/// Says whether the bytes are a PNG, or one of the Netpbm formats. A title such as `P2` is not.
pub(super) fn recognises(bytes: &[u8]) -> bool {
    let [b'P', kind @ b'1'..=b'6', rest @ ..] = bytes else { return bytes.starts_with(PNG) };
    let lines = rest.split(|byte| b"\r\n".contains(byte));
    let uncommented = lines.filter_map(|line| line.split(|&byte| byte == b'#').next());
    let words = uncommented.flat_map(|line| line.split(u8::is_ascii_whitespace));
    let words = words.filter(|word| !word.is_empty());
    let mut are_numbers = words.map(|word| word.iter().all(u8::is_ascii_digit));
    let has_size = are_numbers.next() == Some(true) && are_numbers.next() == Some(true);
    let is_binary = *kind >= b'4';
    rest.first().is_some_and(u8::is_ascii_whitespace)
        && has_size
        && (is_binary || are_numbers.all(|is_number| is_number))
}

/// Says that this build cannot open an image.
#[cfg(not(feature = "pictures"))]
pub(super) fn read(_: &[u8]) -> Result<ParsedFile, ReadError> {
    let remedy = "convert it with `lifescope run`, or type the board as a grid";
    Err(ReadError::new("this build cannot open an image", remedy))
}

/// Reads an image that [`recognises`] accepts.
#[cfg(feature = "pictures")]
pub(super) fn read(bytes: &[u8]) -> Result<ParsedFile, ReadError> {
    use image::codecs::png::PngDecoder;
    use image::codecs::pnm::PnmDecoder;

    let stream = std::io::Cursor::new(bytes);
    match bytes.starts_with(PNG) {
        true => pixels::read(PngDecoder::with_limits(stream, Default::default())),
        false => pixels::read(PnmDecoder::new(stream)),
    }
}
