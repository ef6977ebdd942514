//! Fuzzes [`lifescope_fuzz::typed_grid`].
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = lifescope_fuzz::typed_grid(bytes);
});
