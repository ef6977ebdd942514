//! Tests how rules are written, and what is said of those that cannot be read.

use lifescope_core::Rule;
use lifescope_core::format::{self, ReadOptions};

use super::cells;

/// Each spelling gives its canonical one, which reads back as the same rule.
#[test]
fn spellings_have_one_canonical_form() {
    for (text, canonical) in [
        ("b36s23super", "B36/S23Super"),
        ("StateInvestigator", "LifeInvestigator"),
        ("AntiLifeHistory", "B0123478/S01234678History"),
        ("jvn-29", "JvN29"),
        ("modJvN-32", "Hutton32"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("g4r5b34t45s34t58", "R5,C4,M1,S34..58,B34..45,NM"),
        ("r2b0000c0s0001e0", "R2,C2,S6-9,B7-8"),
        ("g3r2b0000c0s0001e0z", "R2,C3,S0,6-9,B7-8"),
        ("B2/S345G4", "345/2/4"),
        ("B2-3/S", "B23/S"),
        ("MAPFhYWFg/C3", "MAPFhYWFg/3"),
        ("b2om/s2omp3h", "B2-p/S23H"),
        ("b54s7z6l", "B45/S67zL"),
        ("B3/S23 | HighLife", "B3/S23|B36/S23"),
        ("LifeHistory|B36/S23History", "B3/S23|B36/S23History"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"),
        ("r1,c3,s3-6,b4-6,nw12340A323,012h", "R1,C3,S3-6,B4-6,NW12340a323,012H"),
        ("Conway--", "B3/S2-ei3"),
        ("vote 4/5", "B4678/S35678"),
    ] {
        let rule: Rule = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(rule.to_string(), canonical);
        assert_eq!(canonical.parse(), Ok(rule));
    }
    assert_eq!(cells("B3/S23:T,40", "o!").board(), "T0,40".parse().unwrap());
    assert_eq!(cells("B3/S23:T40,", "o!").board(), "T40,40".parse().unwrap());
    assert_eq!(*cells("9:43 at Knight", "o!").rule(), "9:43 at knight".parse().unwrap());
}

/// A refusal names the family, the fault or the rule that was probably meant.
#[test]
fn refusals_name_their_cause() {
    for (rule, cause) in [
        ("Hihglife", "did you mean HighLife?"),
        ("3D5..7/6", "3D rule"),
        ("PCA_4", "partitioned"),
        ("R2,C2,S6-9,B7-8,P50", "probabilistic"),
        ("C1436K3R1", "Lua"),
        ("345/2/4Super", "only with a two-state rule"),
        ("B3/S23|B2/S34H", "same neighbourhood"),
        ("B3/S23|B0/S", "cannot alternate"),
        ("R2,C2,S2,B3,N@89189", "takes 6 digits"),
        ("R1,C3,S3,B4,NW123401323,01", "each of its 3 states"),
        ("B4/S5LE", "not a count of its 3 neighbours"),
        ("M0,1,2", "16 numbers"),
        ("BBM:T21,20", "do not line up"),
        ("B45/S34567L:K20*,20", "do not line up"),
    ] {
        let text = format!("x = 1, y = 1, rule = {rule}\no!");
        let error = format::read(text.as_bytes(), &ReadOptions::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{rule}: {error}");
    }
}

/// Where LifeViewer means another rule by a preset's name, the preset stays and a note says so.
#[test]
fn a_disputed_name_gets_a_note() {
    let read = |text: &str| format::read(text.as_bytes(), &ReadOptions::default()).unwrap();
    let bugs = read("x = 1, y = 1, rule = Bugs\no!");
    assert_eq!(*bugs.world.rule(), "Bosco".parse().unwrap());
    assert!(bugs.messages[0].to_string().contains("B3567/S15678"));
    assert!(read("x = 1, y = 1, rule = HighLife\no!").messages.is_empty());
}
