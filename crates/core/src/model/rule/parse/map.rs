//! Rules given as a table of bits: `MAP` strings.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::model::rule::definition::Definition;
use crate::model::rule::families::block::{BlockTable, CENTRE, Neighbourhood};
use crate::model::rule::validate::parse_states;

/// Base64 as MAP rules use it: written with no padding, and read whatever the spare bits hold.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The number of base64 characters for each neighbourhood.
const LENGTHS: [(usize, Neighbourhood); 3] =
    [(86, Neighbourhood::Moore), (22, Neighbourhood::Hexagonal), (6, Neighbourhood::VonNeumann)];

/// Reads what follows `MAP`: the table, and perhaps a slash and a number of states.
pub(super) fn parse(text: &str) -> Result<Definition, String> {
    let split = |&(length, neighbourhood): &(usize, Neighbourhood)| {
        let (digits, rest) = text.split_at_checked(length)?;
        let rest = rest.trim_start_matches('=');
        let states = if rest.is_empty() { "2" } else { rest.strip_prefix('/')? };
        Some((digits, states, neighbourhood))
    };
    let (digits, states, neighbourhood) =
        LENGTHS.iter().find_map(split).ok_or("MAP takes 86, 22 or 6 base64 characters")?;
    let bytes = BASE64.decode(digits).map_err(|_| "MAP takes only A-Z, a-z, 0-9, + and /")?;
    let states = parse_states(states.trim_start_matches(['C', 'c', 'G', 'g']))?;
    let cells = neighbourhood.mask() | CENTRE;
    let table = BlockTable::from_fn(|block| {
        let bits = (0..9).rev().filter(|bit| cells >> bit & 1 == 1);
        let index = bits.fold(0, |index, bit| index << 1 | block >> bit & 1);
        bytes[index / 8] << (index % 8) & 0x80 != 0
    });
    let suffix = if states > 2 { format!("/{states}") } else { String::new() };
    let name = format!("MAP{}{suffix}", BASE64.encode(&bytes));
    Definition::of_blocks(name, table, neighbourhood, states)
}
