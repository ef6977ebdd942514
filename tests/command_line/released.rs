//! The flags and JSON fields that have been released, which scripts rely on. Add to these lists with each
//! release, and never remove from them.

use serde_json::Value;

use super::Desk;

/// Every command still takes every flag that it did.
#[test]
fn flags_are_kept() {
    let desk = Desk::with(&[]);
    for (command, flags) in [
        ("", "-V --version READING ENGINE"),
        ("print", "-g --generations --step READING ENGINE"),
        (
            "run",
            "-g --generations -o --output --to --json --series --every --earlier-rows --checkpoint READING ENGINE",
        ),
        ("identify", "--max-generations --json READING ENGINE"),
        (
            "search",
            "--soups --seed --shard --symmetry --density --rule --rules --max-generations --checkpoint --json ENGINE",
        ),
        ("merge", "--json"),
        // Its help leaves out the rest of READING and ENGINE, which `check.rs` tries.
        ("check", "-g --generations --json --rule --board --entry"),
        ("patterns", "--json"),
        ("play", "READING ENGINE"),
        (
            "render",
            "-o --output -g --generations --theme --no-grid --cell-size --size --region --crop --frames --step --fps READING ENGINE",
        ),
        ("completions", ""),
        ("manual", ""),
    ] {
        let flags = flags
            .replace(
                "READING",
                "--rule --board --at --coordinates --rules --entry --seed --density",
            )
            .replace("ENGINE", "--engine --memory --threads");
        let help = desk.run(format!("{command} --help").trim());
        let starts = help
            .lines()
            .flat_map(|line| line.split([' ', ',']).filter(|it| !it.is_empty()).take(2));
        let listed: Vec<&str> = starts.collect();
        for flag in flags.split_whitespace().chain(["-v", "--verbose"]) {
            assert!(listed.contains(&flag), "{command} has lost {flag}");
        }
    }
}

/// Says whether `new` has every field of `old`, with the same value.
fn includes(new: &Value, old: &Value) -> bool {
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
