//! The engine, memory and threads that a simulation may use.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// Which engine a simulation uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// The engine.
    pub engine: EngineChoice,
    /// The most bytes for the engine to use; by default, half of the machine's or its container's.
    /// It is never more than half of what a cap such as `ulimit -v` leaves.
    pub memory: Option<usize>,
    /// The most threads; by default, one for each core.
    pub threads: Option<usize>,
}

impl Settings {
    /// Returns the memory budget in bytes, with its default filled in.
    pub fn memory_budget(&self) -> usize {
        self.memory.unwrap_or_else(|| *DEFAULT_MEMORY).min(MEMORY_UNDER_CAP.unwrap_or(usize::MAX))
    }

    /// Says whether the budget allows so many bytes. A small run doesn't look up the default, which
    /// would take longer than the run.
    pub(crate) fn allows(&self, bytes: f64) -> bool {
        (self.memory.is_none() && bytes < 1e6) || bytes <= self.memory_budget() as f64
    }

    /// Returns the number of threads, with its default filled in.
    pub fn thread_count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let affordable = MEMORY_UNDER_CAP.map_or(usize::MAX, |bytes| bytes / THREAD_RESERVE);
        self.threads.unwrap_or_else(cores).min(affordable).max(1)
    }
}

/// The addresses that the system's allocator may reserve for a thread, which count towards a cap.
const THREAD_RESERVE: usize = 128 << 20;

/// Half of what a cap on the process's memory leaves free, if it has one. The other half is for the
/// threads, and for saving the cells.
pub(super) static MEMORY_UNDER_CAP: LazyLock<Option<usize>> =
    LazyLock::new(|| usize::try_from(free_under_cap()? / 2).ok());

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

/// Returns the bytes that the process may still take under `ulimit -v` or `ulimit -d`, if one is set.
#[cfg(all(feature = "system-memory", unix, not(target_os = "openbsd")))]
fn free_under_cap() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};
    let [addresses, data] = [Resource::As, Resource::Data].map(|it| getrlimit(it).current);
    addresses.or(data)?;
    let mut system = System::new().ok()?;
    let own = sysinfo::get_current_pid().ok()?;
    let sizes = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, sizes);
    let used = system.process(own).map_or([0, 0], |it| [it.virtual_memory(), it.memory()]);
    [addresses, data]
        .into_iter()
        .zip(used)
        .filter_map(|(cap, used)| Some(cap?.saturating_sub(used)))
        .min()
}

/// Returns nothing, as this build cannot ask the system, or the system has no such cap.
#[cfg(not(all(feature = "system-memory", unix, not(target_os = "openbsd"))))]
fn free_under_cap() -> Option<u64> {
    None
}
