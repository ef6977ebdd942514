//! Compares a search with a naive count, with `identify`, and with itself however it is divided.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::analysis::Census;
use crate::format::ReadOptions;
use crate::source;

/// Runs a plan on some threads.
fn run(plan: &Plan, threads: usize) -> Findings {
    search(plan, Settings { threads: Some(threads), ..Settings::default() }).expect("a good plan")
}

/// Threads, shards and interruptions change nothing.
#[test]
fn a_search_is_the_same_however_it_is_divided() {
    let plan = Plan::new(600, 7);
    let whole = run(&plan, 1);
    assert_eq!((whole.soups(), &run(&plan, 3)), (600, &whole));
    let mut merged = Findings::new(&plan);
    for shard in [3, 1, 2] {
        let text = run(&Plan { shard: (shard, 3), ..plan.clone() }, 1).to_json();
        merged
            .merge(Findings::from_json(text.as_bytes()).expect("our own JSON"))
            .expect("no overlap");
    }
    assert_eq!(merged, whole);
    let mut resumed = Findings::new(&plan);
    let mut rounds = 0;
    while resumed.soups() < 600 {
        let limits = Limits::new(Settings { threads: Some(1), ..Settings::default() });
        search_into(&mut resumed, &plan, &limits.with_most_checks(200), |_| {}).expect("no fault");
        assert!(resumed.is_part_of(&plan));
        rounds += 1;
    }
    assert!(rounds > 1);
    assert_eq!(resumed, whole);
}

/// The census, the samples and the lifespans are those of the soups, opened by their names.
#[test]
fn a_search_agrees_with_identify() {
    for (rule, symmetry, density) in [("B3/S23", "C1", 0.5), ("B36/S23", "D2_+1", 0.3)] {
        let options = ReadOptions { rule: Some(rule.into()), ..ReadOptions::default() };
        let rule = rule.parse().expect("a rule");
        let symmetry = symmetry.parse().expect("a symmetry");
        let findings = run(&Plan { rule, symmetry, density, ..Plan::new(12, 3) }, 1);
        let identify = |name: String| {
            source::load(name, &options).expect("a soup").world.identify().expect("enough memory")
        };
        let mut expected = Census::default();
        for index in 0..12 {
            expected.merge(
                &identify(findings.searched[0].first.with_index(index).to_string())
                    .census
                    .unwrap_or_default(),
            );
        }
        assert_eq!(*findings.census(), expected);
        let longest = &findings.longest()[0];
        let rarest = *expected.tallies().last().expect("an object");
        assert_eq!(identify(longest.soup.to_string()).lifespan, Some(longest.lifespan.into()));
        let sample = identify(findings.samples(rarest.apgcode)[0].to_string());
        assert!(sample.census.expect("a census").count(rarest.apgcode) > 0);
    }
}

/// Soups that do not settle are counted and listed.
#[test]
fn unsettled_soups_are_listed() {
    let findings = run(&Plan { rule: "B2/S".parse().expect("a rule"), ..Plan::new(3, 1) }, 1);
    assert_eq!(
        (findings.soups(), findings.unsettled_count(), findings.unsettled().len()),
        (3, 3, 3)
    );
    assert!(findings.to_string().contains("apparently grows    soup:C1:1:1  zz_"));
    assert!(
        findings.to_string().starts_with("B2/S is explosive")
            && !run(&Plan::new(3, 1), 1).is_explosive()
    );
}

/// Results that overlap or differ in rule are refused, and nothing is added.
#[test]
fn results_that_do_not_add_up_are_refused() {
    let mut first = run(&Plan::new(4, 1), 1);
    let overlap = first.merge(run(&Plan { shard: (2, 2), ..Plan::new(6, 1) }, 1));
    assert_eq!(overlap, Err(SearchError::Overlap("soup:C1:1:3".into())));
    let other =
        Findings::new(&Plan { rule: "HighLife".parse().expect("a rule"), ..Plan::new(0, 2) });
    assert!(matches!(first.merge(other), Err(SearchError::DifferentRules(..))));
    assert_eq!(first, run(&Plan::new(4, 1), 1));
}

/// Two rule files with one name are two rules, for merging and for resuming.
#[test]
fn a_changed_rule_file_is_another_rule() {
    let [first, second] = ["0,1,0,0,0,1", "0,0,1,0,0,1"].map(|transition| {
        let heading = "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none";
        let rule = crate::Rule::from_rule_file(&format!("{heading}\n{transition}\n"));
        Plan { rule: rule.expect("a rule"), ..Plan::new(0, 1) }
    });
    let mut stored = Findings::from_json(Findings::new(&first).to_json().as_bytes()).expect("JSON");
    assert!(stored.is_part_of(&first) && !stored.is_part_of(&second));
    assert!(matches!(stored.merge(Findings::new(&second)), Err(SearchError::DifferentRules(..))));
}

/// The live cells of a generation, for the naive count.
type Cells = BTreeSet<(i64, i64)>;

/// Lists the eight squares around one.
fn around((x, y): (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    (0..9).filter(|&index| index != 4).map(move |index| (x + index % 3 - 1, y + index / 3 - 1))
}

/// Returns the next generation under Conway's rule.
fn naive_step(cells: &Cells) -> Cells {
    let mut counts = BTreeMap::new();
    cells.iter().flat_map(|&cell| around(cell)).for_each(|it| *counts.entry(it).or_insert(0) += 1);
    counts.retain(|square, count| *count == 3 || (*count == 2 && cells.contains(square)));
    counts.into_keys().collect()
}

/// Splits cells into groups that touch, and moves each so that its first cell is the origin.
fn naive_shapes(mut cells: Cells) -> Vec<Cells> {
    let mut shapes = Vec::new();
    while let Some(first) = cells.pop_first() {
        let mut shape = Cells::new();
        let mut pending = vec![first];
        while let Some(cell) = pending.pop() {
            shape.insert((cell.0 - first.0, cell.1 - first.1));
            pending.extend(around(cell).filter(|it| cells.remove(it)));
        }
        shapes.push(shape);
    }
    shapes
}

/// The commonest objects are counted as a naive program counts them, which shares no code with the
/// engines or the analysis.
#[test]
fn a_search_agrees_with_a_naive_count() {
    let findings = run(&Plan::new(6, 11), 1);
    let mut shapes = Vec::new();
    for Lasting { soup, lifespan } in findings.longest() {
        let start = soup.pattern().cells().expect("a small soup").map(|cell| (cell.x, cell.y));
        shapes.extend(naive_shapes((0..*lifespan).fold(start.collect(), |it, _| naive_step(&it))));
    }
    for (code, picture) in [
        ("xs4_33", "XX/XX"),
        ("xp2_7", "XXX"),
        ("xs6_696", ".XX./X..X/.XX."),
        ("xq4_153", ".X./..X/XXX"),
        ("xs7_2596", ".XX./X..X/.X.X/..X."),
        ("xs5_253", "XX./X.X/.X."),
    ] {
        let rows = (0..).zip(picture.split('/'));
        let drawn: Cells = rows
            .flat_map(|(y, row)| row.match_indices('X').map(move |(x, _)| (x as i64, y)))
            .collect();
        let mut forms = Vec::new();
        for phase in std::iter::successors(Some(drawn), |it| Some(naive_step(it))).take(2) {
            for turn in crate::Transform::ALL {
                forms.extend(naive_shapes(phase.iter().map(|&(x, y)| turn.apply(x, y)).collect()));
            }
        }
        let count = shapes.iter().filter(|shape| forms.contains(shape)).count() as u64;
        assert!(count > 0, "{code}");
        assert_eq!(findings.census().count(code), count, "{code}");
    }
}

/// Catagolue's soups leave what apgsearch finds in them, and shards of a root that ends in a digit
/// add up.
#[test]
fn catagolue_soups_make_a_haul() {
    let plan = Plan { root: Some("k_test6".into()), ..Plan::new(20, 0) };
    let whole = run(&plan, 1);
    let pulsar = whole
        .census()
        .tallies()
        .iter()
        .find(|it| it.name == Some("pulsar"))
        .map(|it| whole.samples(it.apgcode)[0]);
    assert_eq!(pulsar.map(|soup| soup.to_string()).as_deref(), Some("catagolue:C1:k_test613"));
    let shard = |shard| {
        Findings::from_json(
            run(&Plan { shard: (shard, 2), ..plan.clone() }, 1).to_json().as_bytes(),
        )
    };
    let mut merged = shard(2).expect("our own JSON");
    merged.merge(shard(1).expect("our own JSON")).expect("no overlap");
    assert_eq!(merged, whole);
    let haul = merged.to_haul().expect("one root");
    assert!(
        haul.contains("@ROOT k_test6\n@RULE b3s23\n@SYMMETRY C1\n@NUM_SOUPS 20\n")
            && haul.contains("0127401 13\n"),
        "{haul}"
    );
    assert!(run(&Plan::new(1, 1), 1).to_haul().is_err());
}

/// Makes a plan for some of Catagolue's soups.
fn plan_with_root(root: &str, soups: u64) -> Plan {
    Plan { root: Some(root.into()), ..Plan::new(soups, 0) }
}

/// A haul counts every unsettled soup, though only the first 10,000 are listed.
#[test]
fn a_haul_counts_every_unsettled_soup() {
    let plan = plan_with_root("a", 10_500);
    let mut findings = Findings::new(&plan);
    let mut part = Findings::new(&plan);
    (0..10_499).for_each(|index| part.add_unsettled(&plan, index, false, None));
    part.add_unsettled(&plan, 10_499, true, Some("zz_LINEAR".into()));
    findings.merge(part).expect("no overlap");
    let stored = Findings::from_json(findings.to_json().as_bytes()).expect("our own JSON");
    let haul = stored.to_haul().expect("one root");
    assert_eq!(stored.unsettled().len(), 10_000);
    for line in ["@NUM_OBJECTS 10500", "PATHOLOGICAL 10499", "zz_LINEAR 1", "zz_LINEAR 10499"] {
        assert!(haul.lines().any(|it| it == line), "{line}: {haul}");
    }
}

/// A haul has no code that is too large for Catagolue, and no rule under another's name.
#[test]
fn a_haul_keeps_to_what_catagolue_takes() {
    let plan = plan_with_root("a", 1);
    let long = format!("xp2_{}", "7".repeat(1280));
    let wide = format!("xs8_33{}{}33", "z".repeat(40), "yz".repeat(6));
    let mut findings = Findings::new(&plan);
    findings.add_settled(&plan, 0, &[&long, "xs4_33", &wide], None);
    let haul = findings.to_haul().expect("one root");
    assert!(haul.contains("@CENSUS TABLE\nov_p2 1\nov_s8 1\nxs4_33 1\n"), "{haul}");
    let tripod = Plan { rule: "12/2/4HT".parse().expect("a rule"), ..plan };
    assert!(tripod.check_haul().is_err());
}

/// Two roots may share ids, if one is the other with more digits. No soup is counted twice.
#[test]
fn roots_that_share_ids_overlap() {
    let findings =
        |root, soups| run(&Plan { max_generations: 0, ..plan_with_root(root, soups) }, 1);
    let overlap = Err(SearchError::Overlap("catagolue:C1:r110".into()));
    assert_eq!(findings("r1", 11).merge(findings("r11", 2)), overlap);
    assert_eq!(findings("r11", 2).merge(findings("r1", 11)), overlap);
    for (root, soups) in [("r11", 10), ("r10", 20), ("r12", 20), ("r1x", 20)] {
        assert_eq!(findings("r1", soups).merge(findings(root, 20)), Ok(()), "{root}");
    }
}

/// A result of version 2, which names Catagolue's soups, opens and is the search that it says it
/// is.
#[test]
fn the_stored_sample_of_version_2_opens() {
    let stored = Findings::from_json(include_bytes!("version-2.json")).expect("a result");
    let mut fresh = run(&Plan { root: Some("k_test9".into()), ..Plan::new(2, 0) }, 1);
    // That release kept no speeds or means.
    (fresh.speeds, fresh.measured) = Default::default();
    assert_eq!(stored, fresh);
}
