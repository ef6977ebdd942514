//! The compiled part of the Python package. `python/lifescope` gives it its public shape.

mod calls;
mod find;
mod parts;
mod remedies;
mod search;
mod world;

use pyo3::prelude::*;

/// Fills in the module.
#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<world::World>()?;
    module.add_function(wrap_pyfunction!(world::empty, module)?)?;
    module.add_function(wrap_pyfunction!(world::load, module)?)?;
    module.add_function(wrap_pyfunction!(world::load_all, module)?)?;
    module.add_function(wrap_pyfunction!(parts::cells, module)?)?;
    module.add_function(wrap_pyfunction!(parts::with_cells, module)?)?;
    module.add_function(wrap_pyfunction!(parts::objects, module)?)?;
    module.add_function(wrap_pyfunction!(parts::copies, module)?)?;
    module.add_function(wrap_pyfunction!(parts::replaced, module)?)?;
    module.add_function(wrap_pyfunction!(search::define_rule, module)?)?;
    module.add_function(wrap_pyfunction!(search::search, module)?)?;
    module.add_function(wrap_pyfunction!(search::merge, module)?)?;
    module.add_function(wrap_pyfunction!(find::find, module)?)?;
    module.add_function(wrap_pyfunction!(search::haul, module)?)?;
    module.add_function(wrap_pyfunction!(search::report, module)?)
}
