//! The reader of zips.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lichen::fuzzing::check_zip(data));
