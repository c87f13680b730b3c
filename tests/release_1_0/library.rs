//! A program that calls the whole public API, and the values that 1.0 gave it.

use std::collections::HashSet;
use std::error::Error;
use std::{fs, io, thread};

use lichen::{Cell, Document, Edges, Format, Info, Pattern, Rect, Rule, World};

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

const LIFE: Rule = Rule::LIFE;
const TORUS: Edges = Edges::Torus { rows: 8, cols: 10 };
const WALLS: Edges = Edges::Bounded { rows: 8, cols: 10 };
const AREA: Rect = Rect::new(0, 0, 10, 8);
const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

const _: () = assert!(LIFE.is_born(3) && !LIFE.is_born(2) && LIFE.survives(2) && !LIFE.survives(4));

/// Each cell's column, row and age.
fn listed(cells: impl Iterator<Item = Cell>) -> Vec<(i64, i64, u64)> {
    cells.map(|cell| (cell.x, cell.y, cell.age)).collect()
}

fn glider_at(edges: Edges, x: i64, y: i64) -> World {
    let glider = Document::read(GLIDER.as_bytes()).unwrap().document.world;
    let mut world = World::new(LIFE, edges).unwrap();
    world.place(&Pattern::from_world(&glider).unwrap(), x, y).unwrap();
    world
}

#[test]
fn every_spelling_of_life_matches_the_constant() -> Outcome {
    let name = |rule| match rule {
        Rule::LIFE => "Life",
        _ => "another",
    };
    for text in ["B3/S23", "S23/B3", "b3s23", "B3/23", "23/B3", "B3 / S23", "23/3", "Life"] {
        assert_eq!(name(text.parse()?), "Life", "{text}");
    }
    assert_eq!(name(Rule::new(&[3], &[3, 2, 3])?), "Life");
    assert_eq!(name(Rule::default()), "Life");
    assert_eq!(name("B36/S23".parse()?), "another");
    Ok(())
}

#[test]
fn a_rule_is_its_counts() -> Outcome {
    let rule = Rule::new(&[8, 0, 3], &[5, 1])?;
    let counts = |holds: fn(Rule, u8) -> bool| (0..=u8::MAX).filter(move |&n| holds(rule, n));
    assert!(counts(Rule::is_born).eq([0, 3, 8]));
    assert!(counts(Rule::survives).eq([1, 5]));
    assert_eq!(rule.to_string(), "B038/S15");
    assert_eq!(Rule::new(&[], &[])?.to_string(), "B/S");

    let mut rules = HashSet::from([Rule::new(&[2], &[])?]);
    for text in ["B2/S", "B2", "/2"] {
        assert!(!rules.insert(text.parse()?), "{text}");
    }
    Ok(())
}

#[test]
fn edges_give_their_area_and_their_name() {
    let all = [TORUS, WALLS, Edges::Plane];
    assert_eq!(all.map(Edges::area), [Some(AREA), Some(AREA), None]);
    assert_eq!(all.map(|edges| edges.to_string()), ["torus 8 x 10", "bounded 8 x 10", "plane"]);
    assert_eq!(all.map(|edges| matches!(edges, TORUS)), [true, false, false]);
    assert!(matches!(Rect { x: 0, y: 0, width: 10, height: 8 }, AREA));
}

#[test]
fn a_new_world_is_empty() -> Outcome {
    for edges in [TORUS, WALLS, Edges::Plane, Edges::Torus { rows: 1, cols: 1_000_000 }] {
        let world = World::new(LIFE, edges)?;
        assert_eq!((world.rule(), world.edges(), world.generation()), (LIFE, edges, 0));
        assert_eq!((world.population(), world.oldest(), world.bounds()), (0, 0, None));
        assert_eq!(world.cells().next(), None);
    }
    Ok(())
}

#[test]
fn a_glider_flies_with_exact_ages() -> Outcome {
    let mut world = glider_at(Edges::Plane, -5, -3);
    world.set_memory_budget(64 << 20);
    world.step(4)?;
    let cells = [(-3, -2, 1), (-2, -1, 2), (-4, 0, 4), (-3, 0, 3), (-2, 0, 1)];
    assert_eq!(listed(world.cells()), cells);
    assert_eq!(listed(world.cells_in(Rect::new(-3, -1, 2, 2))), [cells[1], cells[3], cells[4]]);
    assert_eq!((world.generation(), world.population(), world.oldest()), (4, 5, 4));
    assert_eq!((world.age(-4, 0), world.age(-3, -1), world.neighbours(-3, -1)), (4, 0, 5));

    world.step(3996)?;
    assert_eq!(world.bounds(), Some(Rect::new(995, 997, 3, 3)));
    let sent = world.cells();
    assert_eq!(thread::scope(|scope| scope.spawn(move || sent.count()).join().unwrap()), 5);
    Ok(())
}

#[test]
fn a_torus_wraps_and_a_wall_does_not() -> Outcome {
    let mut torus = glider_at(TORUS, 9, 7);
    assert_eq!(listed(torus.cells()), [(1, 0, 1), (0, 1, 1), (1, 1, 1), (9, 1, 1), (0, 7, 1)]);
    torus.set_age(-5, 12, 7)?;
    assert_eq!((torus.age(5, 4), torus.age(15, -4), torus.neighbours(0, 0)), (7, 7, 5));
    assert_eq!(listed(torus.cells_in(Rect::new(9, 0, 5, 8))), [(9, 1, 1)]);

    let mut walled = glider_at(WALLS, 8, 5);
    walled.set_age(-1, 0, 7)?;
    assert_eq!(listed(walled.cells()), [(9, 5, 1), (8, 7, 1), (9, 7, 1)]);
    assert_eq!((walled.age(19, 5), walled.neighbours(0, 6)), (0, 0));

    let mut dot = World::new(LIFE, Edges::Torus { rows: 1, cols: 1 })?;
    dot.set_age(0, 0, 1)?;
    assert_eq!(dot.neighbours(0, 0), 8);
    Ok(())
}

#[test]
fn cells_keep_their_ages_through_every_change() -> Outcome {
    let mut world = glider_at(Edges::Plane, 7, 2);
    world.step(4)?;
    world.set_rule("B/S012345678".parse()?)?;
    world.set_generation(1000);
    world.step(10)?;
    world.set_edges(WALLS)?;
    assert_eq!(listed(world.cells()), [(9, 3, 11), (8, 5, 14), (9, 5, 13)]);
    assert_eq!((world.edges(), world.generation()), (WALLS, 1010));
    assert_eq!(world.rule().to_string(), "B/S012345678");
    world.set_age(8, 5, 0)?;
    assert_eq!((world.population(), world.oldest()), (2, 13));
    Ok(())
}

#[test]
fn worlds_are_equal_in_rule_edges_generation_cells_and_ages() {
    let changes: [fn(&mut World); 5] = [
        |world| world.set_rule("B36/S23".parse().unwrap()).unwrap(),
        |world| world.set_edges(WALLS).unwrap(),
        |world| world.set_generation(1),
        |world| world.set_age(0, 0, 1).unwrap(),
        |world| world.set_age(3, 2, 2).unwrap(),
    ];
    let world = glider_at(TORUS, 2, 2);
    for change in changes {
        let mut other = world.clone();
        other.set_memory_budget(1 << 30);
        assert_eq!(other, world);
        change(&mut other);
        assert_ne!(other, world);
    }
}

#[test]
fn a_far_block_grows_very_old_at_once() -> Outcome {
    const FAR: i64 = 10_i64.pow(18);
    let mut world = World::new(LIFE, Edges::Plane)?;
    for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        world.set_age(FAR - x, y - FAR, 1 << 63)?;
    }
    world.step(1_000_000_000_000)?;
    assert_eq!(world.bounds(), Some(Rect::new(FAR - 1, -FAR, 2, 2)));
    assert_eq!(world.age(FAR, -FAR), (1 << 63) + 1_000_000_000_000);
    Ok(())
}

#[test]
fn birth_0_fills_a_finite_world() -> Outcome {
    for (edges, corner) in [(TORUS, 2), (WALLS, 0)] {
        let mut world = World::new("B0/S8".parse()?, edges)?;
        world.step(1)?;
        assert_eq!(world.population(), 80);
        world.step(1)?;
        assert_eq!((world.age(0, 0), world.age(4, 4)), (corner, 2));
    }
    Ok(())
}

#[test]
fn a_seed_gives_the_same_cells() -> Outcome {
    let mut world = World::new(LIFE, Edges::Plane)?;
    world.set_age(0, 0, 9)?;
    world.fill_random(Rect::new(-2, -1, 5, 3), 0.4, 7)?;
    assert_eq!(listed(world.cells()), [(-2, 0, 1), (1, 0, 1), (2, 0, 1), (-1, 1, 1), (0, 1, 1)]);

    let mut world = World::new(LIFE, Edges::Torus { rows: 70, cols: 130 })?;
    world.fill_random(Rect::new(100, 50, 100, 60), 0.37, u64::MAX)?;
    assert_eq!(world.population(), 2225);
    world.step(300)?;
    assert_eq!((world.population(), world.oldest()), (543, 284));
    assert_eq!(world.cells().map(|cell| cell.age).sum::<u64>(), 19596);
    Ok(())
}

#[test]
fn a_pattern_is_trimmed_keeps_its_ages_and_replaces_its_block() -> Outcome {
    let mut world = World::new(LIFE, TORUS)?;
    let empty = Pattern::from_world(&world)?;
    assert_eq!((empty.width(), empty.height(), empty.cells().count()), (0, 0, 0));

    world.set_age(6, 3, 5)?;
    world.set_age(4, 4, 9)?;
    let pattern = Pattern::from_world(&world)?;
    assert_eq!((pattern.width(), pattern.height()), (3, 2));
    assert_eq!(listed(pattern.cells()), [(2, 0, 5), (0, 1, 9)]);
    assert_ne!(pattern, empty);

    world.place(&pattern, 5, 3)?;
    assert_eq!(listed(world.cells()), [(7, 3, 5), (4, 4, 9), (5, 4, 9)]);
    Ok(())
}

#[test]
fn each_format_is_known_by_its_content() -> Outcome {
    let texts = [
        (Format::Rle, GLIDER),
        (Format::Plaintext, ".O.\n..O\nOOO\n"),
        (Format::Life105, "#Life 1.05\n#P -1 -1\n.*.\n..*\n***\n"),
        (Format::Life106, "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n"),
        (Format::Macrocell, "[M2]\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n"),
        (Format::Datafile, "Survival 2 3\nBirth 3\nSize 3 3\nGeneration 0\n0 1 0\n0 0 1\n1 1 1\n"),
    ];
    let glider = Pattern::from_world(&glider_at(TORUS, 1, 1))?;
    for (format, text) in texts {
        let opened = Document::read(text.as_bytes())?;
        assert_eq!((opened.format, opened.document.world.rule()), (format, LIFE));
        assert_eq!(Pattern::from_world(&opened.document.world)?, glider, "{format:?}");
        assert_eq!(opened.notices, [""; 0]);
    }
    Ok(())
}

#[test]
fn the_text_formats_are_written_as_other_programs_expect() -> Outcome {
    let mut world = glider_at(Edges::Bounded { rows: 4, cols: 5 }, 0, 0);
    world.step(4)?;
    let document = Document::new(world);
    let datafile = "Survival        2 3\nBirth           3\nSize            4 5\nGeneration      4\n\
                    0 0 0 0 0\n0 0 1 0 0\n0 0 0 2 0\n0 4 3 1 0\n";
    let texts = [
        (Format::Rle, "#CXRLE Pos=-1,-1 Gen=4\nx = 3, y = 3, rule = B3/S23:P5,4\nbo$2bo$3o!\n"),
        (Format::Plaintext, ".O.\n..O\nOOO\n"),
        (Format::Life106, "#Life 1.06\n2 1\n3 2\n1 3\n2 3\n3 3\n"),
        (Format::Datafile, datafile),
    ];
    for (format, text) in texts {
        let mut written = Vec::new();
        let notices = document.write(format, &mut written)?;
        assert_eq!(String::from_utf8(written)?, text);
        assert_eq!(notices.is_empty(), format == Format::Datafile, "only it keeps the ages");
    }
    Ok(())
}

#[test]
fn a_document_is_saved_and_opened_whole() -> Outcome {
    let mut document = Document::new(glider_at(TORUS, 8, 6));
    assert_eq!(document.info, Info::default());
    assert_eq!((&*document.info.name, &*document.info.author), ("", ""));
    document.world.step(6)?;
    document.info.name = "Glider".to_owned();
    document.info.author = "Richard Guy".to_owned();
    document.info.comments = vec!["One line.".to_owned(), "Another.".to_owned()];

    let mut written = Vec::new();
    assert_eq!(document.write(Format::Lichen, &mut written)?, [""; 0]);
    assert_eq!(Document::read(&written[..])?.document, document);

    let folder = tempfile::tempdir()?;
    let (path, renamed) = (folder.path().join("a.lichen.gz"), folder.path().join("b.rle"));
    assert_eq!(document.save(&path)?, [""; 0]);
    assert!(fs::read(&path)?.starts_with(&[0x1f, 0x8b]));
    fs::rename(&path, &renamed)?;
    let opened = Document::open(renamed)?;
    assert_eq!((opened.document, opened.format), (document, Format::Lichen));
    assert_eq!(Document::open(path).unwrap_err().io_kind(), Some(io::ErrorKind::NotFound));
    Ok(())
}
