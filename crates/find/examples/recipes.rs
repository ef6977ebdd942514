//! Prints the table of glider syntheses in `src/synthesis/recipes.txt`, after a search of so many
//! seconds.

use std::time::Duration;

use lifescope_core::Limits;

/// Makes the search.
fn main() {
    let seconds =
        std::env::args().nth(1).and_then(|it| it.parse().ok()).expect("a number of seconds");
    print!(
        "{}",
        lifescope_find::survey(&Limits::default().with_time_limit(Duration::from_secs(seconds)))
    );
}
