//! Reads the whole numbers of a file's heading, which may be of nearly any size.

use std::str::FromStr;

use super::ReadError;
use crate::model::limits;
use crate::text::quoted;

/// Reads a whole number that may be far past 64 bits; `what` names it in a message.
pub(super) fn big_number<T: FromStr>(text: &str, what: &str) -> Result<T, ReadError> {
    if text.len() > limits::DIGITS {
        let cause = format!("the {what} is past the limit of {} digits", limits::DIGITS);
        return Err(ReadError::new(cause, "shorten or remove it"));
    }
    let cause = || format!("{} is not a {what}", quoted(text));
    text.trim().parse().map_err(|_| ReadError::new(cause(), "write a whole number"))
}
