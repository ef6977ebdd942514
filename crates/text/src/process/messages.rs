//! Notices, the starts of errors about files, and the `-v` log, on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use lifescope_core::quoted_path;
use log::{LevelFilter, Log, Metadata, Record};

/// Tells the user something that is not a failure.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "note: {text}");
}

/// Returns the start of an error about reading a file.
pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", quoted_path(path))
}

/// Returns the start of an error about writing a file.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", quoted_path(path))
}

/// Sends Lifescope's own log to standard error.
pub fn show_log() {
    if log::set_logger(&Logger).is_ok() {
        log::set_max_level(LevelFilter::Debug);
    }
}

/// Writes each record on a line, behind the name of its module.
struct Logger;

impl Log for Logger {
    /// Says whether a record is Lifescope's own.
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("lifescope")
    }

    /// Writes a record.
    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            let module = record.target().split_once("::").map_or("main", |(_, module)| module);
            let _ = writeln!(io::stderr(), "[{module}] {}", record.args());
        }
    }

    /// Does nothing, as standard error has no buffer.
    fn flush(&self) {}
}
