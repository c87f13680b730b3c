//! Loops that are written out.

/// `[f(0), f(1), ..]`, written out: `array::from_fn` is not sure to be inlined, and code that is
/// not inlined loses the vector instructions chosen at run time.
macro_rules! each {
    (2, |$i:ident| $value:expr) => { each!([0, 1], $i, $value) };
    (3, |$i:ident| $value:expr) => { each!([0, 1, 2], $i, $value) };
    (4, |$i:ident| $value:expr) => { each!([0, 1, 2, 3], $i, $value) };
    (8, |$i:ident| $value:expr) => { each!([0, 1, 2, 3, 4, 5, 6, 7], $i, $value) };
    (9, |$i:ident| $value:expr) => { each!([0, 1, 2, 3, 4, 5, 6, 7, 8], $i, $value) };
    ([$($n:literal),*], $i:ident, $value:expr) => { [$({ let $i: usize = $n; $value }),*] };
}
pub(in crate::engine) use each;
