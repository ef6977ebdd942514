//! Ctrl-C: it ends the program at once, unless a command has work to keep.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::exit::INTERRUPTED;

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static WAS_PRESSED: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C end the program with exit code 130.
pub fn listen() {
    let outcome = ctrlc::set_handler(|| {
        if WAS_PRESSED.swap(true, SeqCst) || !IS_DEFERRED.load(SeqCst) {
            std::process::exit(INTERRUPTED.into());
        }
    });
    if let Err(error) = outcome {
        log::debug!("Ctrl-C keeps its usual effect: {error}");
    }
}

/// From now on the first Ctrl-C only sets [`was_pressed`]; a second still ends the program.
pub fn defer() {
    IS_DEFERRED.store(true, SeqCst);
}

/// From now on Ctrl-C ends the program at once again.
pub fn stop_deferring() {
    IS_DEFERRED.store(false, SeqCst);
}

/// Says whether the user has pressed Ctrl-C.
pub fn was_pressed() -> bool {
    WAS_PRESSED.load(SeqCst)
}
