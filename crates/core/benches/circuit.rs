//! Compares dense stepping with its limit: the bare logic circuit, running in registers.
//!
//! It prints one line of `name`, `value` and `unit` for each figure. `LIFESCOPE_VECTORS=avx2`
//! measures a narrower instruction set.

use std::hint::black_box;
use std::time::Instant;

use engine::counting::{CountRule, Life, Sum};
use engine::simd::{InstructionSet, Kernel, Vector};
use lifescope_core::random::{self, Symmetry};
use lifescope_core::{EngineChoice, Rule, Settings, Simulation, World};

/// The engine's own vectors and adders, which the library does not export.
#[path = "../src/engine"]
#[allow(dead_code, unused_imports)]
mod engine {
    #[path = "logic/counting.rs"]
    pub mod counting;
    pub mod simd;
}

/// A kernel that runs the circuit on its own outputs, for some rounds of eight vectors.
struct Bare(u64);

impl Kernel for Bare {
    type Output = f64;

    /// Returns the number of cells updated.
    #[inline(always)]
    fn run<V: Vector>(self) -> f64 {
        let mut pairs =
            black_box([[1, 20], [300, 4000], [5, 60], [700, 8000]].map(|it| it.map(V::splat)));
        let [west, east] = black_box([9, 10].map(V::splat));
        let mut upper = Sum::of(west, pairs[0][0], east);
        let mut above = Sum::of(west, pairs[0][1], east);
        for _ in 0..self.0 {
            // A pair waits only for its own last round, so latency does not set the pace.
            for [a, b] in &mut pairs {
                let lower = Sum::of(*a, west, *b);
                let below = Sum::of(*b, east, *a);
                *a = Life.next(*a, [upper, lower, above]);
                *b = Life.next(*b, [upper, lower, below]);
                (above, upper) = (lower, below);
            }
        }
        black_box(pairs);
        (self.0 * 8 * 64 * V::LANES as u64) as f64
    }
}

/// Returns the cell updates a second of some work that returns its count of them.
fn rate(work: impl FnOnce() -> f64) -> f64 {
    let started = Instant::now();
    work() / started.elapsed().as_secs_f64()
}

/// Returns the rate of stepping a soup that is already laid out on a torus.
fn dense_rate(side: u32, generations: u64, seed: u64) -> f64 {
    let corner = -i64::from(side / 2);
    let cells = random::fill(side, side, 0.5, Symmetry::C1, seed).translated(corner, corner);
    let board = format!("T{side}").parse().expect("a board");
    let mut settings = Settings::default();
    settings.engine = EngineChoice::Dense;
    settings.threads = Some(1);
    let mut run =
        Simulation::new(World::new(cells, Rule::life(), board).expect("a world"), settings);
    run.advance(16).expect("enough memory");
    rate(|| {
        run.advance(generations).expect("enough memory");
        f64::from(side).powi(2) * generations as f64
    })
}

/// Takes turns between the measurements, and prints the best of each.
fn main() {
    let mut best = [0.0_f64; 3];
    for seed in 0..12 {
        let bare = rate(|| InstructionSet::best().run(Bare(black_box(500_000))));
        let rates = [bare, dense_rate(1024, 1024, seed), dense_rate(8192, 96, seed)];
        best = std::array::from_fn(|index| best[index].max(rates[index]));
    }
    let set = InstructionSet::best().name();
    println!("Bare circuit ({set})\t{:.0}\tbillion cells a second", best[0] / 1e9);
    for (place, rate) in [("in cache, 1024²", best[1]), ("at 8192²", best[2])] {
        println!(
            "Dense stepping {place} ({set})\t{:.0}\t% of the bare circuit",
            100.0 * rate / best[0]
        );
    }
}
