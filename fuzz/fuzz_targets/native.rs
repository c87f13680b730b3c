//! The `.lichen` reader: its envelope, and the content of each version within a sound one.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    lichen::fuzzing::check_file(&[b"\x89Lichen\n", data].concat());
    lichen::fuzzing::check_lichen_content(data);
    lichen::check_timeline(data);
});
