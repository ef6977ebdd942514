//! Times the preparing of a 1920×1080 frame at each zoom, from the whole pattern to single cells.
//!
//! Run `cargo bench -p lifescope-workbench -- [PATTERN]...`; the default is a 4096×4096 soup.

use std::hint::black_box;
use std::time::Instant;

use lifescope_core::format::ReadOptions;
use lifescope_core::{Settings, source};
use lifescope_workbench::{Action, Runner, Workbench};

/// The frames timed at each zoom, of which the median is given.
const FRAMES: usize = 9;

/// Prints a line for each pattern and zoom.
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut patterns: Vec<_> =
        std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    if patterns.is_empty() {
        patterns.push("random:4096x4096".into());
    }
    let mut options = ReadOptions::default();
    options.seed = Some(1);
    for pattern in patterns {
        let world = source::load(&pattern, &options)?.world;
        let mut bench = Workbench::with_world(world, Settings::default(), Runner::Inline);
        bench.act(Action::Resize([1920, 1080]));
        while bench.camera().cell_size() <= 8 {
            let mut times = [(); FRAMES].map(|()| {
                let started = Instant::now();
                black_box(bench.scene(|[red, green, blue]| [red, green, blue, 255]));
                started.elapsed()
            });
            times.sort();
            let (pixels, shrink) = (bench.camera().cell_size(), bench.camera().shrink());
            println!("{pattern}  {pixels} pixels to 2^{shrink} cells  {:.2?}", times[FRAMES / 2]);
            bench.act(Action::Zoom(1));
        }
    }
    Ok(())
}
