//! JSON with named fields, such as `{"rule": "B36/S23", "cells": [{"x": 1, "y": 0}]}`.
//!
//! Python's and JavaScript's ways of writing the same are accepted too. A plain list of lists needs
//! none of this: `segments` reads it.

use serde_json::{Deserializer, Map, Value};

use super::marks::has_word;
use crate::format::error::ReadError;
use crate::text::quoted;

/// The names of the field that holds the cells, in order of preference.
const CELL_KEYS: [&str; 7] = ["cells", "livecells", "alive", "live", "grid", "board", "pattern"];
/// The names of a cell's column.
pub(super) const X_KEYS: [&str; 5] = ["x", "col", "column", "c", "j"];
/// The names of a cell's row.
pub(super) const Y_KEYS: [&str; 4] = ["y", "row", "r", "i"];
/// The names of a field that says whether a cell is alive.
pub(super) const STATE_KEYS: [&str; 10] =
    ["alive", "isalive", "live", "islive", "state", "value", "status", "active", "isactive", "on"];
/// The names of a field that says whether a cell is dead.
pub(super) const DEAD_KEYS: [&str; 2] = ["dead", "isdead"];
/// What to do about JSON of any other shape.
const REMEDY: &str = r#"write the cells as {"cells": [{"x": 1, "y": 0}, {"x": 2, "y": 0}]}"#;

/// What a JSON text says.
pub(super) struct Document {
    pub(super) cells: Cells,
    pub(super) rule: Option<String>,
    pub(super) name: Option<String>,
    /// The line above it, which may give a rule.
    pub(super) heading: String,
    /// A field that is false for some cell, and whose meaning is not known.
    pub(super) ignored_flag: Option<String>,
}

/// The cells of a JSON text.
pub(super) enum Cells {
    /// The x and y of each live cell.
    Points(Vec<[i64; 2]>),
    /// A list of rows or of number pairs, as JSON text.
    List(String),
}

/// Parses a JSON object, a list of objects, or one object on each line. Returns `None` for any
/// other text.
pub(super) fn parse(text: &str) -> Option<Result<Document, ReadError>> {
    let (before, json) = text.split_at(text.find(['[', '{'])?);
    if !json.contains(':') || before.trim().lines().count() > 1 {
        return None;
    }
    let json = to_strict_json(
        json.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, ';' | '`')),
    );
    let values: Result<Vec<Value>, _> = Deserializer::from_str(&json).into_iter().collect();
    let top = match <[Value; 1]>::try_from(values.ok()?) {
        Ok([only]) if field(&only, &X_KEYS).is_none() || find_list(&only).is_some() => only,
        Ok(one_cell) => Value::Array(one_cell.into()),
        Err(several) => Value::Array(several),
    };
    (top.is_object() || top[0].is_object()).then(|| document(&top, before))
}

/// Rewrites single quotes, unquoted keys, `True`, `False` and trailing commas as JSON has them.
fn to_strict_json(text: &str) -> String {
    let quote = if text.contains('"') { '"' } else { '\'' };
    if text.contains('\\') {
        return text.into();
    }
    let mut json = String::with_capacity(text.len());
    for (index, part) in text.split(quote).enumerate() {
        if index % 2 == 1 {
            json += &format!("\"{part}\"");
            continue;
        }
        for token in part.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
            match token.strip_suffix(':').filter(|key| !key.is_empty()) {
                Some(key) => json += &format!("\"{key}\":"),
                None if matches!(token, "]" | "}") => {
                    json.truncate(json.trim_end().trim_end_matches(',').len());
                    json += token;
                }
                None => json += &token.to_lowercase(),
            }
        }
    }
    json
}

/// Reads the cells, the rule and the name. `heading` is the text before the JSON.
fn document(top: &Value, heading: &str) -> Result<Document, ReadError> {
    let no_list = || ReadError::new("this JSON has no single list of cells", REMEDY);
    let list = find_list(top).ok_or_else(no_list)?;
    let cells = if list.is_empty() || list.iter().any(Value::is_object) {
        let mut points = Vec::new();
        for value in list {
            let cause = || format!("{} is not a cell", printable_start(value));
            let (point, is_alive) = cell(value).ok_or_else(|| ReadError::new(cause(), REMEDY))?;
            points.extend(is_alive.then_some(point));
        }
        Cells::Points(points)
    } else {
        Cells::List(Value::from(list.clone()).to_string())
    };
    let name = field(top, &["name", "title"]).and_then(Value::as_str).map(String::from);
    let ignored_flag = list.iter().find_map(unknown_false_field).cloned();
    Ok(Document { cells, rule: find_rule(top), name, heading: heading.trim().into(), ignored_flag })
}

/// Returns the rule that an object gives, or that one of the objects in its fields does. It may be
/// a rule string, or lists of the counts for birth and survival.
fn find_rule(value: &Value) -> Option<String> {
    let counts = |names: &[&str]| -> Option<String> {
        field(value, names)?.as_array()?.iter().map(|it| Some(it.as_u64()?.to_string())).collect()
    };
    let lists = counts(&["birth", "born"]).zip(counts(&["survive", "survival", "survives"]));
    match (field(value, &["rule", "rules", "rulestring"]), lists) {
        (Some(Value::String(rule)), _) => Some(rule.clone()),
        // A rule of any other shape is passed on as text, to be refused and not dropped.
        (Some(rule), _) if !rule.is_null() => find_rule(rule).or_else(|| Some(rule.to_string())),
        (_, Some((birth, survival))) => Some(format!("B{birth}/S{survival}")),
        _ => value.as_object()?.values().find_map(find_rule),
    }
}

/// Returns the name of a field that is false, in a cell with no known field for its state.
fn unknown_false_field(cell: &Value) -> Option<&String> {
    let has_state = field(cell, &STATE_KEYS).or(field(cell, &DEAD_KEYS)).is_some();
    let mut fields = cell.as_object().filter(|_| !has_state)?.iter();
    fields.find(|(_, value)| value.as_bool() == Some(false)).map(|(name, _)| name)
}

/// Quotes the start of a value for a message.
fn printable_start(value: &Value) -> String {
    quoted(&value.to_string().replace('"', ""))
}

/// Returns the list of cells or rows in a value: the value itself, the list in a field with one of
/// the usual names, or else the only list of lists or objects in any field.
fn find_list(value: &Value) -> Option<&Vec<Value>> {
    if let Some(list) = value.as_array() {
        return Some(list).filter(|list| !list.iter().any(|it| it.is_number() || it.is_boolean()));
    }
    if let Some(named) =
        CELL_KEYS.iter().find_map(|key| field(value, &[key]).filter(|it| it.is_array()))
    {
        return find_list(named);
    }
    let lists = value.as_object().into_iter().flat_map(Map::values).filter_map(find_list);
    let is_prose = |first: &Value| first.as_str().is_some_and(has_word);
    let mut lists = lists.filter(|list| list.first().is_some_and(|first| !is_prose(first)));
    lists.next().filter(|_| lists.next().is_none())
}

/// Returns an object's field with one of these names, ignoring case and underscores.
fn field<'a>(value: &'a Value, names: &[&str]) -> Option<&'a Value> {
    let object = value.as_object()?;
    let named = |name: &&str| {
        object.iter().find(|(key, _)| key.replace('_', "").eq_ignore_ascii_case(name))
    };
    names.iter().find_map(named).map(|(_, value)| value)
}

/// Returns a cell's x and y, and whether it is alive.
fn cell(value: &Value) -> Option<([i64; 2], bool)> {
    let whole = |value: &Value| {
        let real = value.as_f64().filter(|real| real.fract() == 0.0 && real.abs() < 1e15);
        value.as_i64().or(real.map(|real| real as i64)).or_else(|| value.as_str()?.parse().ok())
    };
    let point = [whole(field(value, &X_KEYS)?)?, whole(field(value, &Y_KEYS)?)?];
    let Some(state) = field(value, &STATE_KEYS) else {
        let is_dead = field(value, &DEAD_KEYS).map_or(Some(false), Value::as_bool)?;
        return Some((point, !is_dead));
    };
    Some((point, is_alive(state.to_string().trim_matches('"'))?))
}

/// Reads a value that says whether a cell is alive.
pub(super) fn is_alive(value: &str) -> Option<bool> {
    match value.to_lowercase().as_str() {
        "1" | "1.0" | "true" | "yes" | "alive" | "live" | "on" => Some(true),
        "0" | "0.0" | "false" | "no" | "dead" | "off" => Some(false),
        _ => None,
    }
}
