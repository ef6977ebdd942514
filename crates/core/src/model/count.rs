//! Reads a count of generations as people write it.

use num_bigint::BigUint;

use crate::model::limits::COUNT_EXPONENT;

/// Why some text is not a count.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// It is not a whole number from 0 up.
    #[error("write a whole number from 0 up, such as 1000, 1_000, 1e9 or 2^40")]
    Malformed,
    /// It is past the limit.
    #[error("the limit is 1e{COUNT_EXPONENT}; save the result, and run that further")]
    TooLarge,
}

/// Reads a count such as `1000`, `1_000`, `1,000`, `2.5e9` or `2^40`.
pub fn parse_count(text: &str) -> Result<BigUint, CountError> {
    let text = text.trim().replace('_', "").replace("**", "^");
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(whole(base)?, exponent)?
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = whole(&format!("{units}{decimals}"))?;
        let scaled = digits * power(10_u8.into(), exponent.trim_start_matches('+'))?;
        let divisor = BigUint::from(10_u8).pow(decimals.len() as u32);
        if &scaled % &divisor != BigUint::ZERO {
            return Err(CountError::Malformed);
        }
        scaled / divisor
    } else if text.split(',').skip(1).all(|group| group.len() == 3) {
        whole(&text.replace(',', ""))?
    } else {
        return Err(CountError::Malformed);
    };
    let is_allowed = count.bits() <= 64 || count <= BigUint::from(10_u8).pow(COUNT_EXPONENT);
    is_allowed.then_some(count).ok_or(CountError::TooLarge)
}

/// Reads plain digits.
fn whole(digits: &str) -> Result<BigUint, CountError> {
    if !digits.trim().bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(CountError::Malformed);
    }
    if digits.len() > 2 * COUNT_EXPONENT as usize {
        return Err(CountError::TooLarge);
    }
    digits.trim().parse().map_err(|_| CountError::Malformed)
}

/// Raises `base` to a power, unless the result is far past the limit.
fn power(base: BigUint, exponent: &str) -> Result<BigUint, CountError> {
    let is_small_enough = |exponent: &u32| u64::from(*exponent) * base.bits() <= 16 * 1024;
    let exponent = u32::try_from(whole(exponent)?).ok().filter(is_small_enough);
    Ok(base.pow(exponent.ok_or(CountError::TooLarge)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each way of writing a count gives its value.
    #[test]
    fn reads_every_notation() {
        for text in ["1000", "1_000", "1,000", "1e3", "1E+3", "10^3", "10**3", "0.1e4", " 1000 "] {
            assert_eq!(parse_count(text), Ok(1000_u32.into()), "{text}");
        }
        assert_eq!(parse_count("2^40"), Ok((1_u64 << 40).into()));
        assert_eq!(parse_count("1e500").map(|count| count.to_string().len()), Ok(501));
    }

    /// What is not a whole number, or is past the limit, is refused.
    #[test]
    fn refuses_the_rest() {
        for text in ["", "-1", "1.5", "1.55e1", "1e-3", "ten", "1,5", "2^", "e5"] {
            assert_eq!(parse_count(text), Err(CountError::Malformed), "{text}");
        }
        for text in ["2e500", "1e999999999", "9^99999999999999999999", "2^1661"] {
            assert_eq!(parse_count(text), Err(CountError::TooLarge), "{text}");
        }
    }
}
