//! Runs wasm-bindgen as a library, which builds several times sooner than its own command does.

/// Binds the module named first, and writes the results to the folder named second.
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: lifescope-bind MODULE.wasm FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("lifescope").web(true)?.remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
