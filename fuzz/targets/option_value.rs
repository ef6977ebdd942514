//! Fuzzes [`lifescope_fuzz::option_value`].
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = lifescope_fuzz::option_value(bytes);
});
