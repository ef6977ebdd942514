//! Tests the looser forms of rule files, and the older pattern formats.

use lifescope_core::Rule;

use super::{cells, world};

/// The start of a table of three states.
const TABLE: &str = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none";

/// Finds a rule among some files, each given as its name and its text.
fn resolve(name: &str, files: &[(&str, &str)]) -> Rule {
    let find = |wanted: &str| Some(files.iter().find(|file| file.0 == wanted)?.1.to_string());
    Rule::resolve(name, &find).expect("a rule")
}

/// A file with no transitions colours the built-in rule of its name, under any spelling.
#[test]
fn a_file_of_colours_goes_with_a_built_in_rule() {
    let files = [("B36_S23", "@RULE B36_S23\n@COLORS\n1 9 8 7\n@NAMES\n1 lit # up")];
    for name in ["B36/S23", "HighLife", "b36s23"] {
        let rule = resolve(name, &files);
        assert_eq!(rule, "HighLife".parse().unwrap());
        assert_eq!((rule.color(1), rule.look().name(1)), (Some([9, 8, 7]), Some("lit # up")));
    }
}

/// A slash in a name is `_` in its file's, and a family's shared file fills in what a member lacks.
#[test]
fn files_are_found_as_golly_finds_them() {
    let own = format!("@RULE My/Rule-1\n{TABLE}\n@COLORS\n1 1 1 1");
    let shared = "@RULE My_Rule-shared\n@COLORS\n1 5 5 5\n2 2 2 2";
    let rule = resolve("My/Rule-1", &[("My_Rule-1", &own), ("My_Rule-shared", shared)]);
    assert_eq!([rule.color(1), rule.color(2)], [Some([1; 3]), Some([2; 3])]);
}

/// A table that people shared before its rule was built in still wins, so its patterns still open.
#[test]
fn a_table_wins_over_a_newer_family() {
    for name in ["LifeSuper", "JvN29", "B45_S34567L", "Critters"] {
        assert_eq!(resolve(name, &[(name, &format!("@RULE {name}\n{TABLE}"))]).states(), 3);
    }
}

/// Text after a transition is skipped, and the last `symmetries` holds for every transition.
#[test]
fn tables_are_read_as_golly_reads_them() {
    let table =
        format!("@RULE Mine\n{TABLE}\n0,1,0,0,0,2 grows: 1 way\n100000 dies\nsymmetries:rotate4");
    let later = world(&format!("x = 1, y = 1, rule = Mine\nA!\n{table}\n")).advance(1).unwrap();
    assert_eq!(later.pattern().placed_at(0, 0), *cells("/2/3", ".B$B.B$.B!").pattern());
}

/// Grey icons take their state's colour, others keep their own, and the last serves for later
/// states.
#[test]
fn icons_are_read() {
    let pixels = |second: &str, state: u8| {
        let xpm =
            format!("XPM\n\"2 2 2 1\"\n\". c #000000\"\n/* */\n\"# c {second}\"\n\"#.\"\n\".#\"");
        let rule = Rule::from_rule_file(&format!("@RULE Mine\n{TABLE}\n@ICONS\n{xpm}")).unwrap();
        rule.look().icon(state).unwrap().pixels([1, 2, 3]).take(2).collect::<Vec<_>>()
    };
    assert_eq!(pixels("#808080", 1), [[1, 2, 3, 128], [1, 2, 3, 0]]);
    assert_eq!(pixels("#FF0080", 2), [[255, 0, 128, 255], [0; 4]]);
}

/// dblife has counts before its marks. MCell's coloured Life is Life, and its extended
/// HistoricalLife has three states to renumber.
#[test]
fn older_formats_open() {
    assert_eq!(
        world("! a glider\n5k10h@!\n.O\n2.O\n3O").pattern().placed_at(0, 0),
        *cells("Life", "bo$2bo$3o!").pattern()
    );
    let mcell =
        |rule: &str| world(&format!("#MCell 4.20\n#GAME Rules table\n#RULE {rule}\n#L ACEH"));
    let coloured = mcell("1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1");
    assert_eq!(coloured, cells("Life", "4o!"));
    let extended = mcell("1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2,0,8");
    assert_eq!(extended, cells("LifeHistory", "AECD!"));
}

/// Between rules with marks, each state goes to its nearest in meaning.
#[test]
fn marks_are_converted() {
    for (from, before, to, after) in [
        ("LifeSuper", "ABFGHIJMN!", "LifeHistory", "ABFCDABA!"),
        ("LifeSuper", "ABFGHIJMN!", "Life", "o2bobobo!"),
        ("LifeHistory", "ABCF!", "LifeSuper", "ABCF!"),
        ("LifeHistory", "ABCF!", "LifeInvestigator", "A.AC!"),
        ("LifeInvestigator", "ABCE!", "LifeHistory", "A.F!"),
    ] {
        let (converted, note) = cells(from, before).converted_to(to.parse().unwrap()).unwrap();
        assert_eq!(
            (converted, note.is_some()),
            (cells(to, after), before != after),
            "{from} to {to}"
        );
    }
}
