//! The values that pass between a script and Golly's functions, in either language.

use std::fmt::Display;

use lifescope_core::{Rect, limits};

/// An argument or a result.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Nil,
    Bool(bool),
    Integer(i64),
    Number(f64),
    Text(String),
    List(Vec<i64>),
    /// A Lua array with something in it that is not a whole number. As in Golly, that counts as 0.
    InexactList(Vec<i64>),
    Texts(Vec<String>),
    /// Several results, which Python gets as one flat list.
    Several(Vec<Value>),
    /// An argument of a type that no function takes.
    Other,
}

/// Why a function did not return.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// An argument is missing, or has the wrong type.
    BadArgument(String),
    /// It could not do what was asked.
    Error(String),
    /// The script is to end, with no error.
    Abort,
}

/// What a function returns.
pub(crate) type Reply = Result<Value, Failure>;

impl<E: Display> From<E> for Failure {
    /// Makes the failure that an error describes.
    fn from(error: E) -> Self {
        Self::Error(error.to_string())
    }
}

/// Defines the conversion of a type into a [`Value`].
macro_rules! into_value {
    ($($type:ty => $convert:expr),* $(,)?) => {$(
        impl From<$type> for Value {
            /// Converts a function's result.
            fn from(value: $type) -> Self {
                $convert(value)
            }
        }
    )*};
}

into_value! {
    bool => Value::Bool,
    i64 => Value::Integer,
    usize => |count| Value::Integer(count as i64),
    String => Value::Text,
    &str => |text: &str| Value::Text(text.into()),
    Vec<i64> => Value::List,
}

impl Value {
    /// Makes several results of one type.
    pub(crate) fn several(values: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::Several(values.into_iter().map(Into::into).collect())
    }

    /// Returns the whole number that it is, or that it spells.
    pub(crate) fn to_integer(&self) -> Option<i64> {
        match self {
            Self::Integer(number) => Some(*number),
            Self::Number(number) if number.fract() == 0.0 => Some(*number as i64),
            Self::Text(text) => Self::Number(text.trim().parse().ok()?).to_integer(),
            _ => None,
        }
    }
}

/// The arguments of a call, counted from 0.
#[derive(Clone, Copy)]
pub(crate) struct Arguments<'a>(pub(crate) &'a [Value]);

impl<'a> Arguments<'a> {
    /// Says whether an argument was given.
    pub(crate) fn has(self, index: usize) -> bool {
        self.0.get(index).is_some_and(|value| *value != Value::Nil)
    }

    /// Returns an argument that is a whole number.
    pub(crate) fn integer(self, index: usize) -> Result<i64, Failure> {
        self.0.get(index).and_then(Value::to_integer).ok_or_else(|| bad(index, "a whole number"))
    }

    /// Does the same, with a default.
    pub(crate) fn integer_or(self, index: usize, default: i64) -> Result<i64, Failure> {
        if self.has(index) { self.integer(index) } else { Ok(default) }
    }

    /// Returns an argument that is a string, or a number as a string.
    pub(crate) fn text(self, index: usize) -> Result<String, Failure> {
        match self.0.get(index) {
            Some(Value::Text(text)) => Ok(text.clone()),
            Some(Value::Integer(number)) => Ok(number.to_string()),
            Some(Value::Number(number)) => Ok(format!("{number:?}")),
            _ => Err(bad(index, "a string")),
        }
    }

    /// Does the same, with a default.
    pub(crate) fn text_or(self, index: usize, default: &str) -> Result<String, Failure> {
        if self.has(index) { self.text(index) } else { Ok(default.into()) }
    }

    /// Returns an argument that is true or false, with a default. Only false and 0 are false.
    pub(crate) fn flag_or(self, index: usize, default: bool) -> bool {
        match self.0.get(index) {
            None | Some(Value::Nil) => default,
            Some(value) => !matches!(value, Value::Bool(false) | Value::Integer(0)),
        }
    }

    /// Returns an argument that is a list of numbers.
    pub(crate) fn list(self, index: usize) -> Result<&'a [i64], Failure> {
        match self.0.get(index) {
            Some(Value::List(list) | Value::InexactList(list)) => Ok(list),
            _ => Err(bad(index, "a list of whole numbers")),
        }
    }

    /// Returns an argument that is a rectangle, or `None` for an empty list.
    pub(crate) fn rectangle(self, index: usize) -> Result<Option<Rect>, Failure> {
        let Some(Value::List(list)) = self.0.get(index) else {
            return Err(bad(index, "a list of whole numbers"));
        };
        match list[..] {
            [] => Ok(None),
            [_, _, ..=0, _] | [_, _, _, ..=0] => Err("the width and the height must be > 0".into()),
            [_, _, _, _] if list.iter().any(|it| it.saturating_abs() > limits::COORDINATE) => {
                Err("the rectangle is too large".into())
            }
            [x, y, width, height] => Ok(Some(Rect::new(x, y, width, height))),
            _ => Err("a rectangle has four numbers: x, y, width and height".into()),
        }
    }
}

/// Returns the failure that an argument is not what is `wanted`.
fn bad(index: usize, wanted: &str) -> Failure {
    Failure::BadArgument(format!("argument {} must be {wanted}", index + 1))
}
