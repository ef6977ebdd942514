//! The messages that pass between Lifescope and `bridge.py`.
//!
//! A message is one value: a letter for its type, a 64-bit number, and for some types that many
//! items. Both ends are on one machine, so numbers have its byte order.
//!
//! | Letter | Value | The number is |
//! |---|---|---|
//! | `N`, `O` | None, or a type that no function takes | 0 |
//! | `I`, `F` | An integer, or a float | the value |
//! | `S` | A string | its bytes of UTF-8, which follow |
//! | `L` | A list of integers | how many follow, of 64 bits each |
//! | `T` | A list of values | how many follow |

use std::io::{self, Read, Write};

use crate::value::Value;

/// Reads a value.
pub(super) fn read(input: &mut impl Read) -> io::Result<Value> {
    let mut head = [0; 9];
    input.read_exact(&mut head)?;
    let [letter, number @ ..] = head;
    let count = u64::from_ne_bytes(number);
    Ok(match letter {
        b'N' => Value::Nil,
        b'O' => Value::Other,
        b'I' => Value::Integer(i64::from_ne_bytes(number)),
        b'F' => Value::Number(f64::from_ne_bytes(number)),
        b'S' => Value::Text(String::from_utf8_lossy(&read_bytes(input, count)?).into()),
        b'L' => {
            let bytes = read_bytes(input, count.saturating_mul(8))?;
            Value::List(bytes.as_chunks().0.iter().copied().map(i64::from_ne_bytes).collect())
        }
        b'T' => Value::Several((0..count).map(|_| read(input)).collect::<Result<_, _>>()?),
        _ => return Err(io::ErrorKind::InvalidData.into()),
    })
}

/// Reads so many bytes.
fn read_bytes(input: &mut impl Read, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if input.take(count).read_to_end(&mut bytes)? as u64 != count {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(bytes)
}

/// Writes a value. As in Golly, true and false become 1 and 0.
pub(super) fn write(output: &mut impl Write, value: &Value) -> io::Result<()> {
    let count = |length: usize| (length as u64).to_ne_bytes();
    let (letter, number) = match value {
        Value::Nil | Value::Other => (b'N', count(0)),
        Value::Bool(flag) => (b'I', i64::from(*flag).to_ne_bytes()),
        Value::Integer(number) => (b'I', number.to_ne_bytes()),
        Value::Number(number) => (b'F', number.to_ne_bytes()),
        Value::Text(text) => (b'S', count(text.len())),
        Value::List(list) | Value::InexactList(list) => (b'L', count(list.len())),
        Value::Texts(texts) => (b'T', count(texts.len())),
        Value::Several(values) => (b'T', count(values.len())),
    };
    output.write_all(&[letter])?;
    output.write_all(&number)?;
    match value {
        Value::Text(text) => output.write_all(text.as_bytes()),
        Value::List(list) | Value::InexactList(list) => {
            list.iter().try_for_each(|number| output.write_all(&number.to_ne_bytes()))
        }
        Value::Texts(texts) => texts.iter().try_for_each(|it| write(output, &it.as_str().into())),
        Value::Several(values) => values.iter().try_for_each(|it| write(output, it)),
        _ => Ok(()),
    }
}
