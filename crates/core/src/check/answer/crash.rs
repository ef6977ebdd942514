//! Finds the report that a crashed program leaves in its output, such as a Python traceback.

use crate::format::typed::marks::is_all_marks;
use crate::text::{lines, printable};

/// The most characters of a report that a verdict repeats.
const LONGEST_QUOTE: usize = 80;
/// What common languages and shells print when a program crashes.
const PHRASES: [&str; 15] = [
    "Traceback (most recent call last)",
    "Exception in thread",
    "Unhandled exception",
    "Segmentation fault",
    "segmentation fault",
    "core dumped",
    "Bus error",
    "Floating point exception",
    "stack smashing detected",
    "terminate called",
    "panicked at",
    "panic: ",
    "KeyboardInterrupt",
    "Abort trap",
    "Runtime error",
];

/// Returns the text without any crash report, and a description of the crash if there was one.
/// Every line keeps its number.
pub(super) fn remove(text: &str) -> (String, Option<String>) {
    let (mut kept, mut crash, mut is_in_report) = (String::with_capacity(text.len()), None, false);
    for line in lines(text) {
        // A report goes on with indented lines of source code or of the call stack.
        let continues = line.text.starts_with([' ', '\t']) && !is_all_marks(line.text);
        let starts = tells_of_crash(line.text);
        is_in_report = starts || is_in_report && continues;
        if starts && (crash.is_none() || names_error(line.text)) {
            let start = PHRASES.iter().find_map(|phrase| line.text.find(phrase)).unwrap_or(0);
            let words: String = line.text[start..].trim().chars().take(LONGEST_QUOTE).collect();
            crash = Some((line.number, printable(&words)));
        }
        kept += if is_in_report { "Crash report" } else { line.text };
        kept.push('\n');
    }
    (kept, crash.map(|(line, text)| format!("the program crashed (line {line}: {text})")))
}

/// Says whether a line is part of a crash report.
fn tells_of_crash(line: &str) -> bool {
    PHRASES.iter().any(|phrase| line.contains(phrase))
        || matches!(line.trim(), "Aborted" | "Killed" | "Terminated")
        || names_error(line)
}

/// Says whether a line starts with the name of an exception, as `IndexError: ...` does.
fn names_error(line: &str) -> bool {
    let name = line.split(':').next().unwrap_or(line).trim();
    !name.contains(' ') && (name.ends_with("Error") || name.ends_with("Exception"))
}
