//! Measures how the workbench keeps up, and prints a name, a value and a unit for each figure.
//!
//! Run `cargo bench -p lifescope-workbench -- PATH/metapixel-galaxy.mc.gz`, with a whole path.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use lifescope_core::format::ReadOptions;
use lifescope_core::{EngineError, Limits, Settings, Simulation, World, source};
use lifescope_workbench::{Action, Runner, Speed, Workbench};

/// The frames timed at each zoom, of which the median counts.
const FRAMES: usize = 9;
/// How long input is given for while the engine runs flat out.
const FLAT_OUT: Duration = Duration::from_secs(10);
/// The time from one frame to the next.
const FRAME: Duration = Duration::from_millis(16);
/// The memory budget of the long run, which is small enough that the run reaches it.
const BUDGET: usize = 128 << 20;

/// Prints the figures. Memory comes first, as the process's peak never falls.
fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().skip(1).find(|word| !word.starts_with("--"));
    let path = path.ok_or("give the path of Golly's metapixel-galaxy.mc.gz")?;
    let mut options = ReadOptions::default();
    options.seed = Some(1);
    let load = |name: &str| source::load(name, &options).map(|loaded| loaded.world);

    let megabytes = |name, bytes: usize| println!("{name}\t{}\tMiB", bytes >> 20);
    let timeline = timeline_after_an_hour(load("random:1024x1024")?);
    megabytes("Timeline after an hour of a 1024² soup", timeline);
    peak_memory().into_iter().for_each(|bytes| megabytes("Peak memory in that hour", bytes));
    let cases =
        [("metapixel galaxy", &*path, 1 << 24), ("4096² soup", "random:4096x4096", 1 << 14)];
    for (name, source, generations) in cases {
        let world = load(source)?;
        let times = [
            ("A 1920×1080 frame at the worst zoom", worst_frame(&world)),
            ("Longest wait for input, running flat out", worst_delay(&world)),
        ];
        for (figure, time) in times {
            println!("{figure}: {name}\t{:.1}\tms", time.as_secs_f64() * 1000.0);
        }
        let share = share_of_an_unwatched_run(&world, generations)?;
        println!("Flat out, as a share of the speed of `run`: {name}\t{:.0}\t%", 100.0 * share);
    }
    Ok(())
}

/// Runs flat out for at least some generations, drawing each frame. Returns the time that an unwatched run
/// takes to get as far, as a share of that.
fn share_of_an_unwatched_run(world: &World, generations: u64) -> Result<f64, EngineError> {
    let mut workbench = showing(world, Runner::threads(|| {}));
    let started = Instant::now();
    workbench.act_or_notify(Action::SetSpeed(Speed::FASTEST));
    workbench.act_or_notify(Action::Go);
    let mut reached = world.generation().clone();
    let mut watched = Duration::ZERO;
    while reached < generations.into() {
        std::thread::sleep(FRAME);
        workbench.tick(started.elapsed());
        if *workbench.tab().world().generation() != reached {
            reached.clone_from(workbench.tab().world().generation());
            watched = started.elapsed();
            prepare(&workbench);
        }
    }
    workbench.act_or_notify(Action::Pause);
    drop(workbench);
    let started = Instant::now();
    let mut simulation = Simulation::new(world.clone(), Settings::default());
    simulation.advance_within(&(reached - world.generation()), &Limits::default())?;
    black_box(simulation.world());
    Ok(started.elapsed().as_secs_f64() / watched.as_secs_f64())
}

/// Returns a workbench whose view is 1920×1080.
fn showing(world: &World, runner: Runner) -> Workbench {
    let mut workbench = Workbench::with_world(world.clone(), None, Settings::default(), runner);
    workbench.act_or_notify(Action::Resize([1920, 1080]));
    workbench
}

/// Prepares a frame, as the window does.
fn prepare(workbench: &Workbench) {
    black_box(workbench.scene(|[red, green, blue]| u32::from_le_bytes([red, green, blue, 255])));
}

/// Returns the time to prepare a frame at the worst zoom, from the whole pattern to large cells.
fn worst_frame(world: &World) -> Duration {
    let mut workbench = showing(world, Runner::Inline);
    let mut worst = Duration::ZERO;
    while workbench.tab().camera().cell_size() <= 32 {
        let mut times = [(); FRAMES].map(|()| {
            let started = Instant::now();
            prepare(&workbench);
            started.elapsed()
        });
        times.sort();
        worst = worst.max(times[FRAMES / 2]);
        workbench.act_or_notify(Action::Zoom(1));
    }
    worst
}

/// Returns the longest time from an action to its frame, over a run flat out and the pause after
/// it.
fn worst_delay(world: &World) -> Duration {
    let mut workbench = showing(world, Runner::threads(|| {}));
    let started = Instant::now();
    let mut worst = Duration::ZERO;
    let pans = [[8, 0], [-8, 0]].map(Action::Pan).into_iter().cycle();
    let pans = pans.take_while(|_| started.elapsed() < FLAT_OUT);
    let start = [Action::SetSpeed(Speed::FASTEST), Action::Go];
    for action in start.into_iter().chain(pans).chain([Action::Pause]) {
        let asked = Instant::now();
        workbench.act_or_notify(action);
        workbench.tick(started.elapsed());
        prepare(&workbench);
        worst = worst.max(asked.elapsed());
        std::thread::sleep(FRAME.saturating_sub(asked.elapsed()));
    }
    worst
}

/// Shows every generation of an hour at the usual speed, and returns the bytes in the timeline.
fn timeline_after_an_hour(world: World) -> usize {
    let mut settings = Settings::default();
    settings.memory = Some(BUDGET);
    let mut workbench = Workbench::with_world(world, None, settings, Runner::Inline);
    workbench.act_or_notify(Action::Go);
    let mut now = Duration::ZERO;
    while now < Duration::from_secs(3600) {
        now += workbench.tick(now).expect("the run goes on");
    }
    workbench.tab().timeline().memory()
}

/// Returns the most bytes that the process has held, on a system that says.
fn peak_memory() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let figure = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(figure.split_whitespace().next()?.parse::<usize>().ok()? << 10)
}
