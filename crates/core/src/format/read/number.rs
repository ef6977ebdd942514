//! Reads a file's generation number or position, which may have hundreds of digits.

use std::str::FromStr;

use crate::format::error::ReadError;
use crate::model::limits;
use crate::text::quoted;

/// Reads a whole number that may be far past 64 bits; `what` names it in a message.
pub(in crate::format) fn big_number<T: FromStr>(text: &str, what: &str) -> Result<T, ReadError> {
    if text.len() > limits::DIGITS {
        let cause = format!("the {what} is past the limit of {} digits", limits::DIGITS);
        return Err(ReadError::new(cause, "shorten or remove it"));
    }
    let cause = || format!("{} is not a {what}", quoted(text));
    text.trim().parse().map_err(|_| ReadError::new(cause(), "write a whole number"))
}
