//! Each limit, and what lies just inside it, under a cap on memory and processor time.

use std::fs::File;

use super::Desk;

/// A gigabyte of address space, and a minute of processor time.
const CAPS: &str = "ulimit -v 1000000; ulimit -t 60";

/// Returns a Macrocell file of a square with a side of 2 to the power `depth`, filled with blocks.
fn blocks(depth: u32) -> String {
    let branches = (4..=depth).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n$.**$.**$\n{}", branches.collect::<String>())
}

/// Makes a folder of small files that describe huge patterns and rules.
fn desk() -> Desk {
    let states: Vec<String> = (0..256).map(|state| state.to_string()).collect();
    let table = format!(
        "@RULE Vast\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n\
         var a={{{}}}\nvar b={{a}}\nvar c={{a}}\n1,a,a,b,b,c,c,0,0,2",
        states.join(",")
    );
    let desk = Desk::with(&[
        ("deep.mc", &blocks(1000)),
        ("deeper.mc", &blocks(2001)),
        ("run.rle", "x = 1, y = 1\n999999999999o!"),
        ("far.rle", "x = 1, y = 1\n9999999999999999999bo!"),
        ("wide.rle", "x = 1, y = 1\n3o999999999999999b3o999999999999999$3o!"),
        ("old.rle", &format!("#CXRLE Gen={}\nx = 1, y = 1\no!", "9".repeat(611))),
        ("late.txt", "Generation 99999999999\n.X.\n.X.\n.X."),
        ("Vast.rule", &table),
    ]);
    for (name, length) in [("huge.rle", 9 << 30), ("Long.rule", 65 << 20)] {
        File::create(desk.0.path().join(name)).unwrap().set_len(length).unwrap();
    }
    desk
}

/// Anything past a limit is refused with the limit and a remedy, and no file is written.
#[test]
fn each_limit_is_named() {
    let desk = desk();
    let before = desk.names();
    for (arguments, expected) in [
        ("run huge.rle", "8 GiB"),
        ("run run.rle", "limit"),
        ("run far.rle", "2^60"),
        ("run old.rle", "610 digits"),
        ("run deeper.mc", "2000"),
        ("run random:65536x65537", "65536x65536"),
        ("run glider --board 2000000001x5", "2000000000"),
        ("run glider --rule R501,C0,M1,S1..2,B1..2,NM", "500"),
        ("run glider --rule Vast --rules .", "131072 transitions"),
        ("run glider --rule Long --rules .", "64 MiB"),
        ("run deep.mc -o out.rle", "3000000000 cells"),
        ("run deep.mc -o out.lif", "100000000"),
        ("run deep.mc -o out.cells", "100000000"),
        ("run wide.rle -o out.txt", "100000000"),
        ("run deep.mc -o out.apgcode", "100000 cells"),
        ("print glider --board 65536x65536", "100000000"),
        ("render glider --board 65536x65536 --cell-size 32 -o out.png", "16,384"),
        ("render glider --frames 99999 -o out.gif", "10,000"),
        ("run deep.mc -g 1 --engine dense", "out of memory"),
    ] {
        let ending = desk.capped(CAPS, arguments);
        assert_eq!(ending.code, Some(1), "{arguments}: {}", ending.err);
        assert!(ending.err.contains(expected) && ending.err.contains("\nhelp: "), "{}", ending.err);
    }
    assert_eq!(desk.names(), before);
    assert!(desk.capped(CAPS, "check blinker late.txt --board 3x3").code == Some(1));
    let low_memory = desk.capped("ulimit -v 400000", "run random:65536x65536 --seed 1");
    assert!(low_memory.code == Some(1) && low_memory.err.contains("memory"), "{}", low_memory.err);
}

/// A late generation on a tiny board is judged without each mistaken program being run that far.
#[test]
fn a_late_answer_on_a_tiny_board_is_judged() {
    let desk = Desk::with(&[("late.txt", "...\nXXX\n...\nGeneration 999999\nX..\n...\n...")]);
    let ending = desk.capped("ulimit -v 400000", "check blinker late.txt --board 3x3 --json");
    assert!(ending.out.contains(r#""verdict":"wrong""#), "{}{}", ending.out, ending.err);
}

/// A huge but regular pattern takes little time and memory.
#[test]
fn huge_patterns_inside_the_limits_are_cheap() {
    let desk = desk();
    for (arguments, expected) in [
        ("run deep.mc -g 100 -o out.mc --json", "\"generation\":100,"),
        ("identify deep.mc", "still life"),
        ("render deep.mc -o out.png", ""),
        ("identify wide.rle", "period 2"),
        ("run wide.rle -g 2 --json", "\"width\":1000000000000005"),
        ("run glider --board torus:65536x65536 -g 100 --json", "\"population\":5"),
        ("render glider --board 65536x65536 -o out.png", ""),
    ] {
        let ending = desk.capped(CAPS, &format!("{arguments} --threads 2"));
        assert!(
            ending.code == Some(0) && ending.out.contains(expected),
            "{arguments}: {}",
            ending.err
        );
    }
    assert!(desk.read("out.mc").lines().last().unwrap().starts_with("1000 "));
}

/// A short text that would fill the memory is stored compactly or refused, in any format.
#[test]
fn repetitive_files_never_abort() {
    let count = 2_000_000;
    for (start, repeated, expected) in [
        ("x = 1, y = 1\n", "o64$", Ok("\"population\":2000000,")),
        ("#MCell\n#L ", "A64$", Ok("\"population\":2000000,")),
        ("[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n", "6 3 0 0 0\n", Err("memory")),
        ("x = 1, y = 1\no!\n", "a\na\na\n", Err("memory")),
        ("", "X\n", Err("memory")),
        ("[", "{\"x\":1,\"y\":1},", Err("memory")),
    ] {
        let desk = Desk::with(&[("vast.txt", &(start.to_string() + &repeated.repeat(count)))]);
        let ending = desk.capped("ulimit -v 500000", "run vast.txt --json --threads 1");
        match expected {
            Ok(words) => assert!(ending.out.contains(words), "{repeated}: {}", ending.err),
            Err(words) => assert!(
                ending.code == Some(1) && ending.err.contains(words),
                "{repeated}: {}",
                ending.err
            ),
        }
    }
}

/// Under the system's cap a run stops in time to save its work, and is not advised to allow more.
#[test]
fn the_budget_keeps_within_the_systems_cap() {
    for memory in ["", "--memory 8G"] {
        let desk = Desk::with(&[]);
        let soup = "random:16000x16000 --seed 1 --density 0.05";
        let run = format!("run {soup} -g 1e9 --engine reference -o end.mc {memory}");
        let ending = desk.capped("ulimit -v 400000", &run);
        assert_eq!(ending.code, Some(1), "{}", ending.err);
        assert!(
            ending.err.contains("ulimit -v") && !ending.err.contains("--memory"),
            "{}",
            ending.err
        );
        assert!(desk.names()[0].starts_with("end.unfinished-"));
    }
}
