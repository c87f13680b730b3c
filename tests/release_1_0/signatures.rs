//! The shape of the public API. A break here does not compile.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::str::FromStr;

use lichen::{
    Cell, Document, Edges, FileError, Format, Info, Opened, Pattern, Rect, Rule, RuleError, World,
    WorldError,
};

macro_rules! implement {
    ($($type:ty),+ => $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

implement!(
    Cell, Document, Edges, FileError, Format, Info, Opened, Pattern, Rect, Rule, RuleError, World,
    WorldError => Debug + Send + Sync + Unpin + 'static
);
implement!(
    Cell, Document, Edges, Format, Info, Opened, Pattern, Rect, Rule, RuleError, World, WorldError
    => Clone + UnwindSafe + RefUnwindSafe
);
implement!(Cell, Edges, Format, Rect, Rule => Copy + Eq + Hash);
implement!(Info, Pattern, RuleError, World, WorldError => Eq);
implement!(Document => PartialEq);
implement!(Info, Rule => Default);
implement!(Edges, Rule => Display);
implement!(Rule => FromStr<Err = RuleError>);
implement!(FileError, RuleError, WorldError => Error);

type Changed = Result<(), WorldError>;
type Notices = Result<Vec<String>, FileError>;

const _: fn(&[u8], &[u8]) -> Result<Rule, RuleError> = Rule::new;
const _: fn(Rule, u8) -> bool = Rule::is_born;
const _: fn(Rule, u8) -> bool = Rule::survives;

const _: fn(Edges) -> Option<Rect> = Edges::area;
const _: fn(i64, i64, u64, u64) -> Rect = Rect::new;

const _: fn(Rule, Edges) -> Result<World, WorldError> = World::new;
const _: fn(&World) -> Rule = World::rule;
const _: fn(&mut World, Rule) -> Changed = World::set_rule;
const _: fn(&World) -> Edges = World::edges;
const _: fn(&mut World, Edges) -> Changed = World::set_edges;
const _: fn(&World) -> u64 = World::generation;
const _: fn(&mut World, u64) = World::set_generation;
const _: fn(&mut World, u64) = World::set_memory_budget;
const _: fn(&mut World, u64) -> Changed = World::step;
const _: fn(&World, i64, i64) -> u64 = World::age;
const _: fn(&mut World, i64, i64, u64) -> Changed = World::set_age;
const _: fn(&World, i64, i64) -> u8 = World::neighbours;
const _: fn(&World) -> u64 = World::population;
const _: fn(&World) -> u64 = World::oldest;
const _: fn(&World) -> Option<Rect> = World::bounds;
const _: fn(&mut World, Rect, f64, u64) -> Changed = World::fill_random;
const _: fn(&mut World, &Pattern, i64, i64) -> Changed = World::place;

const _: fn(&World) -> Result<Pattern, WorldError> = Pattern::from_world;
const _: fn(&Pattern) -> u64 = Pattern::width;
const _: fn(&Pattern) -> u64 = Pattern::height;

const _: fn(World) -> Document = Document::new;
const _: fn(&FileError) -> Option<io::ErrorKind> = FileError::io_kind;

#[expect(dead_code, reason = "compiling is the test")]
mod compiles {
    use super::*;

    fn cells_can_go_to_another_thread(world: &World, pattern: &Pattern, rect: Rect) {
        fn check(_: impl Iterator<Item = Cell> + Send + Sync) {}
        check(world.cells());
        check(world.cells_in(rect));
        check(pattern.cells());
    }

    // These four ask no more of their arguments than 1.0 did: not `Seek`, `Send` or `'static`.
    fn open(path: impl AsRef<Path>) -> Result<Opened, FileError> {
        Document::open(path)
    }

    fn read(source: impl Read) -> Result<Opened, FileError> {
        Document::read(source)
    }

    fn save(document: &Document, path: impl AsRef<Path>) -> Notices {
        document.save(path)
    }

    fn write(document: &Document, format: Format, sink: impl Write) -> Notices {
        document.write(format, sink)
    }

    fn fields_can_be_moved_out(opened: Opened) {
        fn take(_: World, _: Format, _: [String; 2], _: [Vec<String>; 2]) {}
        let Opened { document, format, notices, .. } = opened;
        let Document { world, info, .. } = document;
        let Info { name, author, comments, .. } = info;
        take(world, format, [name, author], [comments, notices]);
    }

    fn a_cell_has_a_place_and_an_age(Cell { x, y, age, .. }: Cell) -> (i64, i64, u64) {
        (x, y, age)
    }

    fn a_rect_has_just_four_fields(Rect { x, y, width, height }: Rect) -> (i64, i64, u64, u64) {
        (x, y, width, height)
    }

    fn finite_edges_have_just_two_fields(edges: Edges) -> Option<(u32, u32)> {
        match edges {
            Edges::Torus { rows, cols } | Edges::Bounded { rows, cols } => Some((rows, cols)),
            _ => None,
        }
    }

    fn errors_can_be_told_apart(error: &WorldError) -> (Option<(u32, u32)>, Option<u64>) {
        match *error {
            WorldError::Size { rows, cols, .. } => (Some((rows, cols)), None),
            WorldError::Memory { budget, .. } => (None, Some(budget)),
            _ => (None, None),
        }
    }

    const PLAIN_ERRORS: [WorldError; 4] = [
        WorldError::BirthZeroOnPlane,
        WorldError::OutOfRange,
        WorldError::Overflow,
        WorldError::Cancelled,
    ];
}
