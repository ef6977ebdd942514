//! Finds the report that a crashed program leaves in its output, such as a Python traceback.

use crate::format::typed::marks::is_all_marks;
use crate::text::{lines, printable};

/// The most characters of a report that a verdict repeats.
const LONGEST_QUOTE: usize = 80;
/// How common languages and shells begin the report of a crash, in small letters.
const PHRASES: [&str; 18] = [
    "traceback (most recent call last)",
    "exception in thread",
    "unhandled exception",
    "uncaught exception",
    "segmentation fault",
    "core dumped",
    "bus error",
    "floating point exception",
    "stack smashing detected",
    "terminate called",
    "panicked at",
    "panic: ",
    "keyboardinterrupt",
    "abort trap",
    "runtime error",
    "fatal error",
    "execution halted",
    "stack traceback:",
];
/// How a line of a report starts in R, MATLAB and Julia.
const OPENINGS: [&str; 4] = ["Error in ", "Error using ", "ERROR:", "Stacktrace:"];
/// The names of signals and memory checkers, which may be anywhere in a line of a report.
const NAMES: [&str; 7] =
    ["SIGSEGV", "SIGABRT", "SIGBUS", "SIGFPE", "SIGILL", "SIGKILL", "Sanitizer:"];

/// Returns the text without any crash report, and a description of the crash if there was one.
/// Every line keeps its number. The text has `above` lines of its file above it.
pub(super) fn remove(text: &str, above: usize) -> (String, Option<String>) {
    let (mut kept, mut crash, mut is_in_report) = (String::with_capacity(text.len()), None, false);
    for line in lines(text) {
        // A report goes on with indented lines of source code or of the call stack.
        let continues = line.text.starts_with([' ', '\t']) && !is_all_marks(line.text);
        let starts = tells_of_crash(line.text);
        is_in_report = starts || is_in_report && continues;
        if starts && (crash.is_none() || names_error(line.text)) {
            let start = find_phrase(line.text).unwrap_or(0);
            let words: String = line.text[start..].trim().chars().take(LONGEST_QUOTE).collect();
            crash = Some((line.number + above, printable(&words)));
        }
        kept += if is_in_report { "Crash report" } else { line.text };
        kept.push('\n');
    }
    (kept, crash.map(|(line, text)| format!("the program crashed (line {line}: {text})")))
}

/// Says whether a line is part of a crash report.
fn tells_of_crash(line: &str) -> bool {
    // Every report has a word of five letters or more, and few rows do.
    if !line
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
        .any(|it| it.len() >= 5)
    {
        return false;
    }
    find_phrase(line).is_some()
        || OPENINGS.iter().any(|opening| line.trim_start().starts_with(opening))
        || NAMES.iter().any(|name| line.contains(name))
        || matches!(line.trim(), "Aborted" | "Killed" | "Terminated")
        || names_error(line)
}

/// Returns where a line has one of the phrases that begin a report, in capitals or not.
fn find_phrase(line: &str) -> Option<usize> {
    let line = line.to_ascii_lowercase();
    PHRASES.iter().find_map(|phrase| line.find(phrase))
}

/// Says whether a line starts with the name of an exception, as `IndexError: ...` does, or ends
/// with one in brackets, as Ruby's `... (NoMethodError)` does.
fn names_error(line: &str) -> bool {
    let first = line.split(':').next().map(str::trim);
    let last = line.trim_end().strip_suffix(')').and_then(|it| Some(it.rsplit_once('(')?.1));
    first
        .into_iter()
        .chain(last)
        .any(|name| !name.contains(' ') && (name.ends_with("Error") || name.ends_with("Exception")))
}
