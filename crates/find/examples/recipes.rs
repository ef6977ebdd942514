//! Prints the table of glider syntheses in `src/synthesis/recipes.txt`, after a search of so many
//! seconds. It uses one thread, so every run finds the same recipes in the same order, and a longer
//! one only adds lines.

use std::time::Duration;

use lifescope_core::{Limits, Settings};

/// Makes the search.
fn main() {
    let seconds = std::env::args().nth(1).and_then(|it| it.parse().ok());
    let time_limit = Duration::from_secs(seconds.expect("a number of seconds"));
    let mut settings = Settings::default();
    settings.threads = Some(1);
    print!("{}", lifescope_find::survey(&Limits::new(settings).with_time_limit(time_limit)));
}
