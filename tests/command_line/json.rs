//! The JSON that scripts read and users have stored.

use serde_json::Value;

use super::Desk;

/// Says whether `new` has every field of `old`, with the same value.
pub(super) fn includes(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| includes(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| includes(new, old))
        }
        _ => new == old,
    }
}

/// Each command in the sample still prints the JSON that the release did, perhaps with more fields.
#[test]
fn json_fields_are_kept() {
    let desk = Desk::with(&[(
        "wrong.txt",
        "Generation 0\n.....\n.XXX.\n.....\nGeneration 1\n.....\n..X..\n.....\n",
    )]);
    let lines: Vec<&str> = include_str!("samples/released-json.txt").lines().collect();
    assert!(lines.len() >= 20);
    for [command, old] in lines.as_chunks().0 {
        let new = desk.feed(command, "").out;
        let [parsed_new, parsed_old] = [&new[..], old].map(|it| serde_json::from_str(it).unwrap());
        assert!(includes(&parsed_new, &parsed_old), "{command}\nwas {old}\n is {new}");
    }
}
