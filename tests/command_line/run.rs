//! `lifescope run`.

use super::Desk;

/// The figures are the published ones, in the fixed form.
#[test]
fn json_has_exact_figures() {
    let desk = Desk::with(&[]);
    assert_eq!(
        desk.run("run r-pentomino -g 1103 --json"),
        "{\"generation\":1103,\"population\":116,\"bounds\":{\"x\":-240,\"y\":-258,\"width\":501,\
         \"height\":525},\"rule\":\"B3/S23\",\"board\":\"infinite\"}\n"
    );
    assert!(desk.run("run diehard -g 130 --json").contains("\"population\":0,\"bounds\":null"));
    assert!(
        desk.run("run glider -g 1e30 --json").contains(&format!("\"x\":25{},", "0".repeat(28)))
    );
    assert!(
        desk.run("run glider -g 1e500 --json").contains(&format!("\"y\":25{},", "0".repeat(498)))
    );
    assert!(
        desk.run("run glider --rule 23/36:T9,8 --json")
            .contains("\"B36/S23\",\"board\":\"torus:9x8\"")
    );
}

/// Saving and running on gives the same as never stopping, even over the input and under B0.
#[test]
fn a_saved_run_goes_on_unchanged() {
    let desk = Desk::with(&[]);
    for (file, options) in [
        ("a.rle", "--board torus:40x30"),
        ("b.mc", "--rule 345/2/4"),
        ("c.rle.gz", "--rule B013/S2"),
        ("d.mc.gz", "--board classic"),
    ] {
        let start = format!("run random:20x20 --seed 5 {options}");
        assert_eq!(desk.run(&format!("{start} -g 7 -o {file}")), "");
        desk.run(&format!("run {file} -g 6 -o {file}"));
        assert_eq!(
            desk.run(&format!("run {file} -g 8")),
            desk.run(&format!("{start} -g 21 --engine reference"))
        );
    }
    assert_eq!(desk.names().len(), 4);
}

/// Each format can be asked for by name.
#[test]
fn converts() {
    let desk = Desk::with(&[("glider", "3o!")]);
    assert_eq!(desk.run("run glider --to grid"), "XXX\n", "a file wins over a built-in name");
    assert_eq!(desk.run("run glider --to life106"), "#Life 1.06\n0 0\n1 0\n2 0\n");
    assert_eq!(desk.run("run LWSS --to apgcode"), "xq4_6frc\n");
    assert_eq!(desk.run("run xs4_33 --to cells"), "!Name:\nOO\nOO\n");
    assert!(desk.feed("run glider --rule HighLife --to cells", "").err.contains("--rule B36/S23"));
}

/// A refused format leaves the old file whole, and the finished run is kept beside it.
#[test]
fn a_refused_format_loses_nothing() {
    let desk = Desk::with(&[("out.apgcode", "old")]);
    assert!(desk.refuse("run acorn -g 1 -o out.apgcode").contains("--to rle"));
    assert_eq!(desk.read("out.apgcode"), "old");
    assert_eq!(desk.names(), ["out.apgcode", "out.generation-1.rle"]);
}

/// A rule file is found beside the pattern.
#[test]
fn finds_rule_files() {
    let rule =
        "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n2,0,0,0,0,1\n";
    let desk = Desk::with(&[("Fade.rule", rule), ("dot.rle", "x = 1, y = 1, rule = Fade\nB!")]);
    assert!(desk.run("run dot.rle -g 1").contains("\nA!\n"));
    assert!(desk.feed("run - -g 1 --rules .", &desk.read("dot.rle")).out.contains("\nA!\n"));
}

/// A fresh seed is reported, and gives the same cells again.
#[test]
fn random_seeds_are_reported() {
    let desk = Desk::with(&[]);
    let first = desk.feed("run random:30x20", "");
    let seed = first.err.split(' ').find(|word| word.parse::<u64>().is_ok()).unwrap();
    assert_eq!(desk.run(&format!("run random:30x20 --seed {seed}")), first.out);
    assert_ne!(desk.run("run soup:C1:1:1 --to grid"), desk.run("run soup:C1:1:2 --to grid"));
}

/// A series has the first generation, the last, and those between at its spacing.
#[test]
fn writes_a_series() {
    let desk = Desk::with(&[]);
    desk.run("run blinker -g 5 --series blinker.csv --every 2");
    let expected = "generation,population,x,y,width,height\n0,3,0,0,3,1\n2,3,0,0,3,1\n4,3,0,0,3,1\n5,3,1,-1,1,3\n";
    assert_eq!(desk.read("blinker.csv"), expected);
    desk.run("run diehard -g 130 --series diehard.csv");
    assert_eq!(desk.read("diehard.csv").lines().nth(131), Some("130,0,,,0,0"));
}

/// Standard error is silent, unless the log is asked for.
#[test]
fn logs_only_when_asked() {
    let desk = Desk::with(&[]);
    assert_eq!(desk.feed("run glider -g 4", "").err, "");
    assert!(desk.feed("run glider -g 4 -v", "").err.contains("B3/S23 on infinite, 5 cells"));
}

/// The longest run and the deepest pattern fit the stack. Gosper's gun has 36 cells at every 30th
/// generation, and has made a glider of 5 since the last.
#[test]
fn the_deepest_pattern_fits_the_stack() {
    let desk = Desk::with(&[]);
    let population = format!("\"population\":5{}36,", "0".repeat(496));
    assert!(desk.run("run gosper-glider-gun -g 3e499 -o deep.mc --json").contains(&population));
    assert!(desk.run("run deep.mc -g 30 --json").contains(&population.replace("36", "41")));
    desk.run("render deep.mc -o deep.png");
}
