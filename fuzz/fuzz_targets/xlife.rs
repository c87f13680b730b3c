//! The reader of Xlife.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lichen::fuzzing::check_file(
    &[b"#B a\n*\n#E\n", data].concat()
));
