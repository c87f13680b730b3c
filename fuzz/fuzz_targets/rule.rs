//! The rule parser.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &str| lichen::fuzzing::check_rule(data));
