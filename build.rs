//! Gives the main thread as large a stack on Windows as it has on Linux and macOS.

use std::env;

/// The size of the stack. The deepest patterns need 2,000 nested calls, and Windows gives 1 MiB.
const STACK_BYTES: usize = 8 << 20;

/// Tells the linker the size, if the program is for Windows.
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
    let option = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
    println!("cargo::rustc-link-arg-bins={option}{STACK_BYTES}");
}
