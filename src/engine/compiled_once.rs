//! Keeping a long chain of iterators out of its callers.

/// The same items, from code that is compiled once, and not again for each thing done with them.
pub fn compiled_once<I: Iterator>(items: I) -> impl Iterator<Item = I::Item> {
    CompiledOnce(items)
}

struct CompiledOnce<I>(I);

impl<I: Iterator> Iterator for CompiledOnce<I> {
    type Item = I::Item;

    #[inline(never)]
    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }
}
