//! Fuzzes [`lifescope_fuzz::stored`].
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = lifescope_fuzz::stored(bytes);
});
