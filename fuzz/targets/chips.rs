#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| chipfire_fuzz::chips(bytes));
