//! Fuzzes [`lifescope_fuzz::spelling`].
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifescope_fuzz::spelling(bytes));
