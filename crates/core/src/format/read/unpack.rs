//! Turns a file's bytes into text, unpacking gzip in memory up to a limit.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Read;

use flate2::bufread::MultiGzDecoder;

use crate::format::error::ReadError;
use crate::model::limits;

/// Turns the bytes of a file into text. They are UTF-8, unless a byte-order mark says UTF-16, and
/// faulty ones are replaced.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if cfg!(any(not(target_arch = "wasm32"), feature = "web-utf-16")) {
        return encoding_rs::UTF_8.decode(bytes).0;
    }
    // That decoder is faster, but would add 150 kB to a download.
    let (unit, pairs): (fn([u8; 2]) -> u16, _) = match bytes {
        [0xff, 0xfe, rest @ ..] => (u16::from_le_bytes, rest.as_chunks().0),
        [0xfe, 0xff, rest @ ..] => (u16::from_be_bytes, rest.as_chunks().0),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => return String::from_utf8_lossy(rest),
    };
    String::from_utf16_lossy(&pairs.iter().copied().map(unit).collect::<Vec<_>>()).into()
}

/// Returns the bytes, unpacked if they are gzipped.
pub(crate) fn gunzipped(bytes: &[u8]) -> Result<Cow<'_, [u8]>, ReadError> {
    gunzipped_within(bytes, &mut limits::unpacked_bytes(bytes.len()))
}

/// As [`gunzipped`], subtracting the unpacked bytes from `allowance`, or failing if it runs out.
pub(in crate::format) fn gunzipped_within<'a>(
    bytes: &'a [u8],
    allowance: &mut u64,
) -> Result<Cow<'a, [u8]>, ReadError> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes.into());
    }
    Ok(unpack(MultiGzDecoder::new(bytes), allowance)?.into())
}

/// Reads a compressed stream to its end, subtracting its length from `allowance`.
pub(in crate::format) fn unpack(
    stream: impl Read,
    allowance: &mut u64,
) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    stream.take(*allowance + 1).read_to_end(&mut bytes).map_err(damaged)?;
    let cause = format!("it unpacks to more than {} MiB, the limit for its size", *allowance >> 20);
    let too_large =
        ReadError::new(cause, "if you trust it, unpack it yourself and open the result");
    *allowance = allowance.checked_sub(bytes.len() as u64).ok_or(too_large)?;
    Ok(bytes)
}

/// Describes a failure to unpack.
pub(in crate::format) fn damaged(error: impl Display) -> ReadError {
    ReadError::new(format!("it cannot be unpacked: {error}"), "fetch or compress it again")
}
