//! The reader of dbLife.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lichen::fuzzing::check_file(
    &[b"! dbLife\n1k7h@!\n", data].concat()
));
