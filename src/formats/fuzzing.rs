//! What must hold for any input at all. The fuzz targets and the mutation tests both check it.

use super::native::envelope::{self, Version};
use super::native::fields::{self, Fields};
use super::native::sections;
use super::output::Encoded;
use super::{Document, Format, Opened, ReadOptions, RuleSpec, datafile, native};
use crate::progress::Progress;
use crate::rule::{Rule, RuleFile, RuleSource};
use crate::world::{Edges, Rect, World};

/// Small, so that a few bytes that describe a vast world are quickly done with.
const MEMORY_BUDGET: u64 = 256 << 10;

/// The bytes are refused with a harmless message, or they open and can be saved and opened again.
///
/// # Panics
/// If not.
pub fn check_file(bytes: &[u8]) {
    if let Some(opened) = open_or_refuse(bytes) {
        // Taking turns keeps each input quick.
        let format = Format::WRITABLE[bytes.len() % Format::WRITABLE.len()];
        if is_quick_to_list(&opened.document.world) {
            check_round_trip(&opened.document, format);
        } else {
            check_trees(&opened.document);
        }
    }
}

/// A few bytes can also give a past that takes for ever to look through.
fn is_quick_to_list(world: &World) -> bool {
    let mut questions = 0..20;
    world.occupied_count() <= 100_000
        && world.find_ages_while(Rect::EVERYWHERE, u64::MAX, &mut || questions.next().is_some())
}

/// A `.lichen` file in which trees stand for any cells that are held as a tree.
pub(crate) fn pack_as_trees(document: &Document) -> Vec<u8> {
    let progress = Progress::default();
    let mut output = Encoded::new(&progress);
    native::write_listing(0, document, None, &mut output).unwrap();
    output.bytes
}

fn check_trees(document: &Document) {
    let file = pack_as_trees(document);
    let again = super::read(&file[..], "output", &ReadOptions::default()).unwrap().document;
    assert!(again.world.same_cells(&document.world));
}

pub(crate) fn open_or_refuse(bytes: &[u8]) -> Option<Opened> {
    let options = ReadOptions { memory_budget: MEMORY_BUDGET, ..ReadOptions::default() };
    super::read(bytes, "input", &options)
        .inspect_err(|error| check_message(&error.to_string()))
        .ok()
}

/// Comes between the sections of a `.lichen` file in their plain form: each a tag and then its
/// fields, with no length or compression to hide them from a mutation.
const BETWEEN_SECTIONS: [u8; 4] = *b"\n--\n";

/// A file of version 2 from the plain form of its sections.
pub(crate) fn pack_sections(mut plain: &[u8]) -> Vec<u8> {
    let file = envelope::wrap(Version::Two, |file| {
        while let Some((&tag, rest)) = plain.split_first_chunk() {
            let end = rest.windows(4).position(|bytes| bytes == BETWEEN_SECTIONS);
            let (fields, rest) = rest.split_at(end.unwrap_or(rest.len()));
            sections::write(file, tag, |writer| Fields::default().bytes(fields).send(writer))?;
            plain = rest.get(BETWEEN_SECTIONS.len()..).unwrap_or_default();
        }
        Ok(())
    });
    file.unwrap()
}

#[cfg(test)]
pub(crate) fn unpack_sections(file: &[u8]) -> Vec<u8> {
    let (mut content, mut plain) = (envelope::unwrap(file).unwrap().1, Vec::new());
    while !content.is_empty() {
        let section = sections::Section::take(&mut content).unwrap();
        plain.extend(section.tag);
        std::io::copy(&mut flate2::read::DeflateDecoder::new(section.compressed), &mut plain)
            .unwrap();
        plain.extend(BETWEEN_SECTIONS);
    }
    plain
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
    check_file(&pack_sections(content));
}

/// A zip of these names and contents.
pub(crate) fn pack_zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut zip = rawzip::ZipArchiveWriter::new(&mut file);
    for (name, content) in entries {
        let method = rawzip::CompressionMethod::DEFLATE;
        let (mut entry, config) = zip.new_file(*name).compression_method(method).start().unwrap();
        let packer = flate2::write::DeflateEncoder::new(&mut entry, flate2::Compression::fast());
        let mut writer = config.wrap(packer);
        std::io::Write::write_all(&mut writer, content).unwrap();
        let (packer, descriptor) = writer.finish().unwrap();
        packer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    zip.finish().unwrap();
    file
}

/// The same for the bytes as a zip, and as entries within one, which have checksums.
///
/// # Panics
/// If not.
pub fn check_zip(bytes: &[u8]) {
    check_file(&[b"PK\x03\x04", bytes.strip_prefix(b"PK\x03\x04").unwrap_or(bytes)].concat());
    let names = ["a", "b/Foo.rule", "b/c.txt", "d.rle"];
    let entries: Vec<_> = names.into_iter().zip(bytes.split(|&byte| byte == 0)).collect();
    check_file(&pack_zip(&entries));
}

/// The same for a text as it is, and as a forum, a mail and a chat would pass it on.
///
/// # Panics
/// If not.
pub fn check_pasted(text: &str) {
    check_file(text.as_bytes());
    check_file(format!("Look: [code]{text}[/code]").as_bytes());
    check_file(format!("> {}", text.replace('\n', "\n> ")).as_bytes());
    check_file(text.replace('\n', " ").as_bytes());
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
            assert_eq!(again.edges, spec.edges.filter(|&edges| edges != Edges::Plane));
        }
        Err(error) => {
            check_message(&error.to_string());
            assert!(text.parse::<Rule>().is_err());
        }
    }
}

/// The text is refused with a harmless message, or is a rule file whose tree agrees with its table.
///
/// # Panics
/// If not.
pub fn check_rule_file(text: &str) {
    /// Few, so that a few bytes that describe a vast tree are quickly done with.
    const MOST_STEPS: usize = 2_000_000;
    // No rule is made of it, as those are never dropped.
    match RuleSource::new(text).and_then(|source| RuleFile::read(source, MOST_STEPS)) {
        Ok(file) => {
            file.check_tree(text.len() as u64, 20);
            assert_eq!(RuleSource::new(file.source.text()).unwrap().text(), file.source.text());
        }
        Err(error) => check_message(&error.to_string()),
    }
}

fn check_message(message: &str) {
    assert!(message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
}

/// What is written reads back with all that the format keeps, and any loss comes with a notice.
pub(super) fn check_round_trip(document: &Document, format: Format) {
    let world = &document.world;
    let spells_out_area = matches!(format, Format::Datafile | Format::Plaintext);
    if spells_out_area && datafile::grid_of(world).cell_count() > 100_000 {
        return;
    }
    let keeps_states = matches!(format, Format::Rle | Format::Macrocell | Format::Lichen);
    let base = world.rule().without_marks().filter(|_| !keeps_states);
    // Its live cells are then the negative of those that are saved.
    if base.is_some_and(|base| base.is_born(0)) {
        return;
    }
    let mut bytes = Vec::new();
    let notices = match super::write(document, format, &mut bytes, &Progress::default()) {
        Ok(notices) => notices,
        // Under Birth 0, Golly's formats hold the dead cells of what may be a vast torus.
        Err(_) if matches!(format, Format::Rle | Format::Macrocell) && world.rule().is_born(0) => {
            return;
        }
        Err(_) if super::check_rule_fits(world, format).is_err() => return,
        // Only `.lichen` holds cells that have flown past the limit.
        Err(error) if format != Format::Lichen && error.to_string().contains("10^18") => return,
        Err(error) => panic!("{error}"),
    };
    if notices.iter().any(|notice| notice.contains("only names its rule")) {
        return;
    }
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
        let state = |state: u8| if keeps_states { state } else { 1 };
        let kept = world.occupied_cells().filter(|cell| keeps_states || cell.age > 0);
        kept.map(|cell| (cell.x - left, cell.y - top, state(cell.state), age(cell.age))).collect()
    };
    assert_eq!(cells(again), cells(world));
    if keeps_states || format == Format::Datafile {
        let rule = base.unwrap_or(world.rule());
        assert_eq!((again.rule(), again.generation()), (rule, world.generation()));
        let has_plain_edges = matches!(world.edges(), Edges::Torus { .. } | Edges::Bounded { .. });
        assert_eq!(again.edges() == world.edges(), format != Format::Datafile || has_plain_edges);
    }
    if format == Format::Lichen {
        assert_eq!(opened.document.info, document.info);
    }
}
