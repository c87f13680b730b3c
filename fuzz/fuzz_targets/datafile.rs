//! The CA datafile reader.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lichen::fuzzing::check_file(
    &[b"Generation 7\n", data].concat()
));
