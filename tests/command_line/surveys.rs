//! Many patterns at once, soups of other sizes, and ships of any length.

use serde_json::{Value, json};

use super::Desk;

/// Runs the program, and returns one field of each line of JSON that it prints.
fn column(desk: &Desk, arguments: &str, field: &str) -> Vec<Value> {
    let out = desk.feed(&format!("{arguments} --json"), "").out;
    out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[field].clone()).collect()
}

/// Each kind of list gives an answer for each pattern, under that pattern's own rule.
#[test]
fn a_file_of_several_gets_an_answer_for_each() {
    let joined = "#N One\r\nx = 3, y = 3\r\nbo$2bo$3o!#N Two\nx = 2, y = 4, rule = B2/S\no$bo$bo$o!\
                  \u{feff}x = 3, y = 1\n3o!\n";
    let log = "Starting search\n\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n\nQueue full\n\
               x = 2, y = 4, rule = B2/S\no$bo$bo$o!\nPartial:\nx = 3, y = 1, rule = B3/S23\n3o!";
    let database = "# 5S\n5, B3/S23, 1, 1, 4, bo$2bo$3o!\n4, B2/S, 1, 0, 1, o$bo$bo$o!\n\
                    3, B3/S23, 0, 0, 2, 3o!\n";
    let codes = "\"apgcode\",\"count\"\n\"xq4_153\",\"9\"\nxq1_69 B2/S\nxp2_7\n";
    let bare = "bo$2bo$3o!\nrule = B2/S\no$bo$\nbo$o!\n#r B3/S23\n3o!";
    for text in [joined, log, database, codes, bare] {
        let desk = Desk::with(&[("list", text)]);
        assert_eq!(
            column(&desk, "identify list", "apgcode"),
            ["xq4_153", "xq1_69", "xp2_7"],
            "{text}"
        );
        assert_eq!(desk.feed("identify -", text).out.lines().count(), 3);
    }
    let desk = Desk::with(&[("joined", joined), ("one", "x = 3, y = 1\n3o!\nLike xp2_7 or 3o$o!")]);
    assert_eq!(
        column(&desk, "identify joined", "title"),
        [json!("One"), json!("Two"), json!(null)]
    );
    assert_eq!(column(&desk, "identify joined", "pattern"), ["joined:2", "joined:4", "joined:5"]);
    assert_eq!(column(&desk, "identify one", "pattern"), [Value::Null]);
}

/// A bad or slow pattern costs only its own row, and a name stays text in the table.
#[test]
fn one_pattern_costs_only_its_own_row() {
    let desk = Desk::with(&[
        ("a.rle", "#N =1+1, \"so\"\nx = 3, y = 1\n3o!"),
        ("b.rle", "x = 1, y = 1, rule = B9/S\no!"),
        ("c.rle", "2o$2o!"),
        ("d.sss", "5, B3/S23, 1, 1, 4, bo$2bo$3o!\n5, B3/S23, 1, 1, 4, bo$2b\n"),
        ("script.py", ""),
    ]);
    let ending = desk.feed("identify . --csv table.csv", "");
    assert!(ending.code == Some(1) && ending.err.contains("2 of 5 patterns had an error"));
    let table = desk.read("table.csv");
    let rows: Vec<&str> = table.lines().collect();
    assert!(rows.len() == 6 && rows[0].starts_with("pattern,title,rule,population,kind,"));
    assert!(rows[1].contains(r#"a.rle,"'=1+1, ""so""",B3/S23,3,oscillator,blinker,2,"#), "{table}");
    assert!(rows[2].contains("b.rle:1: ") && rows[5].contains("d.sss:2: "), "{table}");
    assert_eq!(desk.feed("identify . --csv -", "").out, table);
    let slow = "identify random:3000x3000 blinker --seed 1 --time-limit 1";
    assert_eq!(column(&desk, slow, "timed_out"), [json!(true), json!(null)]);
    assert!(desk.refuse("identify . --csv a.rle").contains("replace the input"));
}

/// The manual's table: a folder of 500 patterns has 500 rows, in order, whatever the threads.
#[test]
fn a_folder_of_500_makes_a_table() {
    let desk = Desk::with(&[]);
    let folder = desk.0.path().join("patterns");
    std::fs::create_dir(&folder).unwrap();
    let kinds = [("2o$2o!", "block"), ("3o!", "blinker"), ("bo$2bo$3o!", "glider")];
    for index in 0..500 {
        std::fs::write(folder.join(format!("{index:03}.rle")), kinds[index % 3].0).unwrap();
    }
    let command = "identify patterns --csv table.csv --time-limit 5";
    assert!(include_str!("../../docs/surveys.md").contains(command));
    desk.run(&format!("{command} --threads 3"));
    let table = desk.read("table.csv");
    assert_eq!(table.lines().count(), 501);
    for (index, row) in table.lines().skip(1).enumerate() {
        assert!(row.contains(&format!("{index:03}.rle,")) && row.contains(kinds[index % 3].1));
    }
}

/// RLE may stand in place of a file.
#[test]
fn rle_is_a_pattern() {
    let desk = Desk::with(&[]);
    assert!(desk.run("identify bo$2bo$3o!").starts_with("Glider is"));
    assert!(desk.run("run 3o! -g 1").ends_with("o$o$o!\n"));
    assert!(desk.refuse("run glider!.rle").contains("no such file"));
}

/// A soup on a torus opens by its name, and the means are those of `identify` on the soups.
#[test]
fn soups_on_a_torus_agree_with_identify() {
    let desk = Desk::with(&[]);
    let soups: Vec<String> = (0..6).map(|it| format!("soup:C1:1:{it}:0.4:20x18:T32,24")).collect();
    let each = |field| column(&desk, &format!("identify {}", soups.join(" ")), field);
    let sum = |all: Vec<Value>| all.iter().flat_map(Value::as_f64).sum::<f64>();
    let search = "search --soups 6 --seed 1 --density 0.4 --size 20x18 --board torus:32x24";
    let whole = |field| column(&desk, search, field).remove(0);
    assert_eq!(whole("mean_lifespan"), sum(each("lifespan")) / 6.0);
    assert_eq!(whole("ash_density"), sum(each("final_population")) / (6.0 * 32.0 * 24.0));
    let blocks = sum(each("census").iter().map(|census| census["xs4_33"].clone()).collect());
    assert_eq!(whole("census")["xs4_33"].as_f64(), Some(blocks));
    assert!(desk.refuse("search --soups 1 --seed 1 --size 40 --board torus:32x24").contains("fit"));
    assert!(desk.refuse("search --soups 1 --seed 1 --board klein:32x24").contains("torus"));
}

/// A stored search of version 4 goes on as an unbroken one does.
#[test]
fn a_stored_search_on_a_torus_goes_on() {
    let desk = Desk::with(&[("old.json", include_str!("samples/search-4.json"))]);
    let search = "search --soups 5 --seed 1 --size 12x10 --board torus:24x20 --json";
    assert_eq!(desk.run(&format!("{search} --checkpoint old.json")), desk.run(search));
}

/// Ships have their speeds, and an explosive rule can end a search.
#[test]
fn a_search_gives_speeds_and_stops_when_explosive() {
    let desk = Desk::with(&[]);
    let speeds = column(&desk, "search --soups 10 --seed 1", "speeds");
    assert_eq!(speeds[0]["xq4_153"], "c/4 diagonal");
    let report = desk.run("search --soups 1e9 --seed 1 --rule B34/S34 --stop-if-explosive");
    assert!(report.starts_with("B34/S34 is explosive"), "{report}");
}

/// A search for a ship keeps its checkpoint, and refuses one of another search.
#[test]
#[cfg(feature = "solvers")]
fn a_ship_search_has_a_checkpoint() {
    let desk = Desk::with(&[]);
    let find = "find spaceship --period 3 --shift 0,1 --symmetry left-right --checkpoint c.json";
    assert_eq!(column(&desk, &format!("{find} --time-limit 0"), "verdict"), ["stopped"]);
    assert!(desk.run(find).contains("#N turtle"));
    assert_eq!(column(&desk, &format!("{find} --time-limit 0"), "verdict"), ["found"]);
    assert!(desk.refuse(&format!("{find} --width 8")).contains("another search"));
    assert!(desk.refuse("find spaceship --period 4 --shift 1,1").contains("give a box"));
}

/// Oscillators whose periods have a vast common multiple are identified at once, one by one.
#[test]
fn a_stamp_collection_is_identified() {
    use lifescope_core::format::{self, Format};
    use lifescope_core::{Pattern, World, analysis, library};
    let mut cells = Pattern::new();
    let mut expected = std::collections::BTreeMap::<String, u64>::new();
    for period in (2..=31_u64).chain([37, 43, 47]) {
        let is_wanted = |entry: &&library::Entry| {
            let size = entry.world().pattern().bounds().unwrap_or_default();
            entry.claim.period == Some(period)
                && entry.claim.kind == "oscillator"
                && entry.rule.is_none()
                && size.width < 60.into()
        };
        let Some(entry) = library::entries().iter().find(is_wanted) else { continue };
        cells = cells.overlaid(&entry.world().pattern().placed_at(100 * period, 0));
        let alone = analysis::identify_briefly(&entry.world(), 1000, &Default::default()).unwrap();
        for tally in alone.census.unwrap().tallies() {
            *expected.entry(tally.apgcode.into()).or_default() += tally.count;
        }
    }
    let world = World::default().with_pattern(cells).unwrap();
    let desk = Desk::with(&[("stamps.rle", &format::to_text(&world, Format::Rle).unwrap())]);
    let found: Value = serde_json::from_str(&desk.run("identify stamps.rle --json")).unwrap();
    assert!(expected.len() > 25 && found["period"].to_string().len() > 12, "{found}");
    assert_eq!((&found["kind"], &found["census"]), (&json!("oscillator"), &json!(expected)));
    let words = desk.run("identify stamps.rle");
    assert!(words.contains("period 15") && words.lines().all(|line| line.len() < 200), "{words}");
}
