//! The engine, memory and threads that a simulation may use.

use std::sync::LazyLock;

/// Which engine a simulation uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EngineChoice {
    /// Whichever is faster, measured as the run goes on.
    #[default]
    Auto,
    /// Steps every cell of an area, hundreds with each instruction.
    Dense,
    /// Remembers the future of each distinct square.
    HashLife,
    /// The textbook method, one cell at a time.
    Reference,
    /// HashLife that keeps opposing streams of spaceships apart. It refuses a rule that it cannot
    /// run.
    StreamLife,
}

/// What a simulation may use. No setting changes the cells that it computes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The engine.
    pub engine: EngineChoice,
    /// The most bytes for the engine to use; by default, half of the machine's or its container's.
    pub memory: Option<usize>,
    /// The most threads; by default, one for each core.
    pub threads: Option<usize>,
}

impl Settings {
    /// Returns the memory budget in bytes, with its default filled in.
    #[doc(hidden)]
    pub fn memory_budget(&self) -> usize {
        self.memory.unwrap_or_else(|| *DEFAULT_MEMORY)
    }

    /// Says whether the budget allows so many bytes. A small run doesn't look up the default, which
    /// would take longer than the run.
    pub(crate) fn allows(&self, bytes: f64) -> bool {
        (self.memory.is_none() && bytes < 1e6) || bytes <= self.memory_budget() as f64
    }

    /// Returns the number of threads, with its default filled in.
    #[doc(hidden)]
    pub fn thread_count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.unwrap_or_else(cores).max(1)
    }
}

/// Half of the memory, or 1 GiB on a system that does not say how much it has.
static DEFAULT_MEMORY: LazyLock<usize> = LazyLock::new(|| {
    let half = total_memory().and_then(|total| usize::try_from(total / 2).ok());
    half.filter(|&bytes| bytes > 0).unwrap_or(1 << 30)
});

/// Returns the machine's memory, or the limit of its container or job if that is lower.
#[cfg(feature = "system-memory")]
fn total_memory() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // A job scheduler limits the process's own control group, and not the root one.
    let own = sysinfo::get_current_pid().ok()?;
    let only_listed = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, only_listed);
    let limits = system.process(own).and_then(|process| process.cgroup_limits());
    let limit = limits.or_else(|| system.cgroup_limits()).map_or(u64::MAX, |it| it.total_memory);
    Some(system.total_memory().min(limit))
}

/// Returns nothing, as this build cannot ask the system.
#[cfg(not(feature = "system-memory"))]
fn total_memory() -> Option<u64> {
    None
}
