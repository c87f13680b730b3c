//! The reader of rule files, and the compiler of their tables.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &str| lichen::fuzzing::check_rule_file(data));
