//! Rule files whose names are also those of built-in rules.

use lifescope_core::format::{self, Format};
use lifescope_scripting::Ending;

use super::{User, error_of};

/// The rest of a rule file, under which a lone cell in state 1 goes to state 2.
const TABLE: &str = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n";

/// Runs Lua beside a rule file with a name and two patterns of that rule. Returns the states of the
/// rule that it ends with, and what `getrule` and `getalgo` then say.
fn rule_after(name: &str, commands: &str) -> (u16, String) {
    let file_name = name.replace('/', "_");
    let script = format!(
        "local g = golly() local name = '{name}' {commands} g.show(g.getrule() .. ' ' .. g.getalgo())"
    );
    let mut user = User::default();
    let (world, ending) = user.run_files(&[
        ("a.lua", &script),
        (&format!("{file_name}.rule"), &format!("@RULE {file_name}\r\n{TABLE}")),
        ("two.rle", &format!("x = 1, y = 1, rule = {name}\no!")),
        ("three.rle", &format!("x = 1, y = 1, rule = {name}:T8,8\nB!")),
    ]);
    assert_eq!(ending, Ending::Finished, "{name}: {commands}");
    (world.rule().states(), user.shown.concat())
}

/// The layer's algorithm decides between a file and a rule that Golly has built in.
#[test]
fn a_rule_file_wins_where_it_does_in_golly() {
    let loader = "g.setalgo('RuleLoader') g.setrule(name)";
    let file = "W110 RuleLoader";
    for (name, commands, states, shown) in [
        ("W110", "g.setrule(name)", 2, "W110 QuickLife"),
        ("W110", loader, 3, file),
        ("W110", "g.setrule(name .. ':T9,0') g.setalgo('RuleLoader')", 3, "W110:T9,0 RuleLoader"),
        ("W110", &format!("{loader} g.setrule('B3/S23') g.setrule(name)"), 3, file),
        ("W110", &format!("{loader} os.remove('W110.rule') g.setrule(g.getrule())"), 3, file),
        ("W110", &format!("{loader} g.setalgo('HashLife')"), 2, "W110 HashLife"),
        ("W110", "g.setalgo('RuleLoader') g.setrule('W30')", 2, "W30 QuickLife"),
        ("W110", "g.open('W110.rule')", 3, file),
        ("W110", "g.open('two.rle')", 2, "W110 QuickLife"),
        ("W110", "g.setalgo('RuleLoader') g.open('two.rle')", 3, file),
        ("W110", "g.open('three.rle')", 3, "W110:T8,8 RuleLoader"),
        ("W129", "g.setrule(name)", 3, "W129 RuleLoader"),
        ("g4b2s345", "g.setrule(name)", 3, "g4b2s345 RuleLoader"),
        ("B36/S23", "g.setrule(name)", 2, "B36/S23 QuickLife"),
        ("B36/S23", loader, 3, "B36_S23 RuleLoader"),
        ("B3/S23", loader, 2, "B3/S23 RuleLoader"),
        ("B2/S34H", "g.setrule(name)", 2, "B2/S34H QuickLife"),
        ("B2/S34H", loader, 3, "B2_S34H RuleLoader"),
        ("LifeHistory", "g.setrule(name)", 7, "LifeHistory Super"),
        ("LifeHistory", loader, 3, "LifeHistory RuleLoader"),
        ("Seeds", "g.setrule(name)", 3, "Seeds RuleLoader"),
    ] {
        assert_eq!(rule_after(name, commands), (states, shown.into()), "{name}: {commands}");
    }
}

/// What is saved under such a file opens under it again, with no script and no rule file.
#[test]
fn a_pattern_keeps_a_rule_file_that_is_named_like_a_rule_string() {
    let script = "local g = golly() g.setalgo('RuleLoader') g.setrule('W110')
        g.setcell(0, 0, 1) g.run(1)
        g.store(g.getcells(g.getrect()), 'stored.rle') g.show(io.open('stored.rle'):read('a'))";
    let mut user = User::default();
    let rule = format!("@RULE W110\n{TABLE}");
    let (world, _) = user.run_files(&[("a.lua", script), ("W110.rule", &rule)]);
    assert_eq!(world.pattern().get(0, 0), 2);
    let saved = [Format::Rle, Format::Macrocell].map(|it| format::to_text(&world, it).unwrap());
    for text in saved.iter().chain(&user.shown) {
        let opened = format::read(text.as_bytes(), &Default::default()).unwrap().world;
        assert_eq!((opened.rule(), opened.pattern()), (world.rule(), world.pattern()), "{text}");
    }
}

/// A file of colours leaves the built-in rule in force, and a faulty table is not passed over.
#[test]
fn only_transitions_replace_a_built_in_rule() {
    let script = ("a.lua", "golly().setalgo('RuleLoader') golly().setrule('W110')");
    let colors = ("W110.rule", "@RULE W110\n@COLORS\n1 9 8 7");
    let (world, _) = User::default().run_files(&[script, colors]);
    assert_eq!((world.rule(), world.rule().color(1)), (&"W110".parse().unwrap(), Some([9, 8, 7])));
    let message = error_of(&[script, ("W110.rule", &format!("@RULE W110\n{TABLE}100009"))]);
    assert!(message.contains("W110.rule:7"), "{message}");
}
