//! The reader of MCell.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lichen::fuzzing::check_file(
    &[b"#MCell 4.20\n", data].concat()
));
