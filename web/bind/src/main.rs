//! Runs wasm-bindgen as a library, which builds several times sooner than its own command does.

/// Binds the module named first, and writes the results to the folder named second, under the name
/// given third. The viewer's bindings are a plain script, which `web/build` wraps so that it can be
/// run many times.
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: lifescope-bind MODULE.wasm FOLDER NAME".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(name).remove_name_section(true).typescript(false);
    if name == "viewer" { bindgen.no_modules(true)? } else { bindgen.web(true)? };
    Ok(bindgen.generate(folder)?)
}
