//! Checks answers whose boards are right as far as they go, but which lack something.

use super::*;

/// A heading with no board under it is incomplete, but a prompt or a closing remark is not.
#[test]
fn a_heading_needs_its_board() {
    let plain = [".", "X"];
    for heading in ["Generation {}\n", "After {} steps:\n", "#{}\n", "Press Enter...Step {}\n"] {
        let boards = answer(&[], heading, plain, "");
        assert_right(&boards);
        let verdict = verdict(&(boards + &heading.replace("{}", "21"))).unwrap();
        assert_eq!(verdict.unfinished.as_deref(), Some("generation 21 is missing"), "{heading}");
    }
    let only_start = show(&start_grid(), plain) + "Generation 1\nGeneration 2\n";
    assert_eq!(verdict(&only_start).unwrap().grade(), Grade::Incomplete);

    let boards = answer(&[], "Generation {}\n", plain, "");
    for ending in ["Press Enter for generation 21", "Generation 21?", "Done after 21 steps", "57"] {
        assert_right(&format!("{boards}{ending}\n"));
    }
    let prompt = "Press Enter for generation {}\n";
    assert_right(&(answer(&[], prompt, plain, "") + &prompt.replace("{}", "21")));
}

/// The crash reports of many languages are recognised, and do not hide a wrong board.
#[test]
fn crash_reports_are_recognised() {
    for report in [
        "Unhandled Exception: System.IndexOutOfRangeException: Index was outside the bounds",
        "Error in grid[i, j] : subscript out of bounds",
        "Execution halted",
        "Index exceeds array bounds.\n\nError in life (line 8)",
        "life.rb:8:in `step': undefined method `[]' for nil (NoMethodError)\n\tfrom life.rb:20",
        "main.swift:8: Fatal error: Index out of range",
        "ERROR: LoadError: BoundsError: attempt to access a matrix",
        "lua: life.lua:8: attempt to index a nil value\nstack traceback:\n\t[C]: in ?",
        "==77==ERROR: AddressSanitizer: stack-buffer-overflow",
        "Stopped by signal 11: SIGSEGV",
    ] {
        for (mistakes, grade) in [(&[][..], Grade::Incomplete), (&[Mistake::InPlace], Grade::Wrong)]
        {
            let text = answer(mistakes, "Generation {}\n", [".", "X"], "\n") + report;
            assert_eq!(verdict(&text).unwrap().grade(), grade, "{report}");
        }
    }
    assert_right(&(answer(&[], "", [".", "X"], "\n") + "Finished with no errors (exit code 0)"));
}

/// Boards that lack columns are refused, but rows may leave out their last dead cells.
#[test]
fn missing_columns_are_refused() {
    let whole = answer(&[], "", [".", "X"], "\n");
    let cut = |length: &dyn Fn(&str) -> usize| -> String {
        whole.lines().map(|row| format!("{}\n", &row[..length(row).min(row.len())])).collect()
    };
    let refusal = |width: usize| verdict(&cut(&|_| width)).unwrap_err().to_string();
    assert!(refusal(24).contains("24x25") && refusal(24).contains("a loop may stop one short"));
    assert!(refusal(20).contains("20x25"));
    assert_right(&cut(&|row| row.rfind('X').map_or(1, |last| last + 1)));
}
