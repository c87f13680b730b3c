//! What must hold for any input at all. The fuzz targets and the mutation tests both check it.

use super::native::envelope::{self, Version};
use super::native::fields::{self, Fields};
use super::{Document, Format, ReadOptions, RuleSpec};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::World;

/// Small, so that a few bytes that describe a vast world are quickly done with.
const MEMORY_BUDGET: u64 = 256 << 10;

/// The bytes are refused with a harmless message, or they open and can be saved and opened again.
///
/// # Panics
/// If not.
pub fn check_file(bytes: &[u8]) {
    let options = ReadOptions { memory_budget: MEMORY_BUDGET, ..ReadOptions::default() };
    match super::read(bytes, "input", &options) {
        Ok(opened) => {
            // Taking turns keeps each input quick.
            let format = Format::WRITABLE[bytes.len() % Format::WRITABLE.len()];
            check_round_trip(&opened.document, format);
        }
        Err(error) => check_message(&error.to_string()),
    }
}

/// The same for the content of a `.lichen` file, which changed bytes alone never reach because of
/// its checksum.
///
/// # Panics
/// If not.
pub fn check_lichen_content(content: &[u8]) {
    let file = envelope::wrap(Version::One, |file| {
        fields::compress(file, |writer| Fields::default().bytes(content).send(writer))
    });
    check_file(&file.unwrap());
}

/// The text is refused with a harmless message, or is a rule that reads back as printed.
///
/// # Panics
/// If not.
pub fn check_rule(text: &str) {
    match text.parse::<RuleSpec>() {
        Ok(spec) => {
            let again: RuleSpec = spec.to_string().parse().unwrap();
            assert_eq!(again.rule, spec.rule);
            assert_eq!(again.edges, spec.edges.filter(|edges| edges.area().is_some()));
        }
        Err(error) => {
            check_message(&error.to_string());
            assert!(text.parse::<Rule>().is_err());
        }
    }
}

fn check_message(message: &str) {
    assert!(message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
}

/// What is written reads back with all that the format keeps, and any loss comes with a notice.
pub(super) fn check_round_trip(document: &Document, format: Format) {
    let world = &document.world;
    let spells_out_area = matches!(format, Format::Datafile | Format::Plaintext);
    let area = world.edges().area().or_else(|| world.bounds());
    if spells_out_area && area.is_some_and(|area| area.cell_count() > 100_000) {
        return;
    }
    let mut bytes = Vec::new();
    let notices = match super::write(document, format, &mut bytes, &Progress::default()) {
        Ok(notices) => notices,
        // Under Birth 0, RLE holds the dead cells of what may be a vast torus.
        Err(_) if format == Format::Rle && world.rule().is_born(0) => return,
        Err(error) => panic!("{error}"),
    };
    let opened = super::read(&bytes[..], "output", &ReadOptions::default()).unwrap();
    let again = &opened.document.world;
    assert_eq!(opened.format, format);
    assert!(again == world || !notices.is_empty(), "a loss with no notice");

    let keeps_ages = matches!(format, Format::Datafile | Format::Lichen);
    let keeps_place = match format {
        Format::Plaintext => false,
        Format::Datafile => world.edges().area().is_some(),
        _ => true,
    };
    let cells = |world: &World| -> Vec<_> {
        let corner = world.bounds().filter(|_| !keeps_place);
        let (left, top) = corner.map_or((0, 0), |corner| (corner.x, corner.y));
        let age = |age: u64| if keeps_ages { age } else { 1 };
        world.cells().map(|cell| (cell.x - left, cell.y - top, age(cell.age))).collect()
    };
    assert_eq!(cells(again), cells(world));
    if matches!(format, Format::Rle | Format::Datafile | Format::Lichen) {
        assert_eq!((again.rule(), again.generation()), (world.rule(), world.generation()));
        assert!(!keeps_place || again.edges() == world.edges());
    }
    if format == Format::Lichen {
        assert_eq!(opened.document.info, document.info);
    }
}
