//! The cleaning of pasted text, and the reader of apgcodes and links.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| lichen::fuzzing::check_pasted(text));
