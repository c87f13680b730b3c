//! The reader of Life 1.05 and 1.06.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lichen::fuzzing::check_file(
    &[b"#Life 1.0", data].concat()
));
