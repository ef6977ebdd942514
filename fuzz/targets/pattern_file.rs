//! Fuzzes [`lifescope_fuzz::pattern_file`].
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = lifescope_fuzz::pattern_file(bytes);
});
