//! Zip archives: which entries are patterns, and their bytes. Nothing is run or written to disk.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use super::error::FormatError;
use super::format::{has_extension, has_pattern_extension};
use super::limits::{Allowance, MAX_ZIP_BYTES, MAX_ZIP_ENTRIES};
use super::{ReadOptions, detect, native, unpack};
use crate::text::{byte_size, counted, grouped, printable, quoted};

/// Scripts, documents, and rules old and new. Any of them may quote a pattern.
const OTHER_EXTENSIONS: [&str; 14] = [
    "rule", "table", "tree", "colors", "icons", "lua", "py", "pl", "htm", "html", "doc", "md",
    "zip", "gar",
];
/// How much of an entry is looked at when its name does not say what it is.
const SAMPLE_BYTES: u64 = 8 << 10;

pub fn is_zip(bytes: &[u8]) -> bool {
    // The second is an archive with no entries.
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// One pattern from a zip, with the rule files that came with it.
pub struct Unzipped {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Their texts, by name with no folder.
    pub rules: BTreeMap<String, String>,
}

/// Unpacks the entry that is named, or else the only pattern. `path` is the zip's, for messages.
pub fn unzip(
    bytes: &[u8],
    wanted: Option<&str>,
    path: &str,
    options: &ReadOptions,
) -> Result<Unzipped, FormatError> {
    let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
    let mut zip = Zip::list(&archive, options)?;
    let entry = zip.choose(wanted, path)?;
    let (rules, bytes) = (zip.rules_for(&entry)?, zip.unpack(&entry)?);
    Ok(Unzipped { name: entry.name, bytes, rules })
}

/// The entries that are named as patterns. Only the zip's directory is read, however large it is.
pub fn pattern_names(path: &Path) -> Result<Vec<String>, FormatError> {
    let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
    let archive = ZipArchive::from_file(File::open(path)?, &mut buffer).map_err(damaged)?;
    let (mut entries, mut names, mut count) = (archive.entries(&mut buffer), Vec::new(), 0);
    while let Some(record) = entries.next_entry().map_err(damaged)? {
        count += 1;
        check_entries(count)?;
        names.extend(name_of(&record).filter(|name| is_named_as_pattern(Path::new(name))));
    }
    Ok(names)
}

struct Zip<'a> {
    archive: &'a ZipSliceArchive<&'a [u8]>,
    entries: Vec<ZipEntry<'a>>,
    options: &'a ReadOptions,
    allowance: Allowance,
}

#[derive(Clone)]
struct ZipEntry<'a> {
    /// Safe to show, with `/` between folders.
    name: String,
    record: ZipFileHeaderRecord<'a>,
}

impl<'a> Zip<'a> {
    /// Reads the list of entries, and unpacks none.
    fn list(
        archive: &'a ZipSliceArchive<&'a [u8]>,
        options: &'a ReadOptions,
    ) -> Result<Self, FormatError> {
        let mut allowance = Allowance::new("the zip", options.memory_budget);
        check_entries(archive.entries_hint())?;
        let (mut entries, mut count, mut unpacked) = (Vec::new(), 0, 0u64);
        for record in archive.entries() {
            let record = record.map_err(damaged)?;
            count += 1;
            check_entries(count)?;
            unpacked = unpacked.saturating_add(record.uncompressed_size_hint());
            if unpacked > MAX_ZIP_BYTES {
                let limit = byte_size(MAX_ZIP_BYTES);
                return Err(FormatError::new(format!(
                    "the zip unpacks to more than the limit of {limit}"
                )));
            }
            if let Some(name) = name_of(&record) {
                allowance.take((name.len() + size_of::<ZipEntry>()) as u64)?;
                entries.push(ZipEntry { name, record });
            }
        }
        if count < archive.entries_hint() {
            return Err(damaged("some entries are missing"));
        }
        Ok(Self { archive, entries, options, allowance })
    }

    /// The entry that is named, or else the only pattern. `path` shows the user how to name one.
    fn choose(&self, wanted: Option<&str>, path: &str) -> Result<ZipEntry<'a>, FormatError> {
        let wanted = wanted.filter(|name| !name.is_empty());
        if let Some(wanted) = wanted {
            let mut found: Vec<_> = self.entries.iter().filter(|e| e.name == wanted).collect();
            if found.is_empty() {
                found.extend(self.entries.iter().filter(|e| file_name(&e.name) == wanted));
            }
            match found[..] {
                [] => {}
                [entry] => return Ok(entry.clone()),
                _ => {
                    return Err(choices(
                        &format!("has several entries named {}", quoted(wanted)),
                        &found,
                        path,
                    ));
                }
            }
        }
        let mut patterns = Vec::new();
        for entry in &self.entries {
            self.options.progress.check()?;
            patterns.extend(self.is_pattern(entry).then_some(entry));
        }
        match (&patterns[..], wanted) {
            ([], _) => Err(FormatError::new(format_args!(
                "expected a pattern in the zip, but found none among its {}",
                counted(self.entries.len() as u64, "file")
            ))),
            (_, Some(wanted)) => {
                Err(choices(&format!("holds no {}", quoted(wanted)), &patterns, path))
            }
            (&[only], None) => Ok(only.clone()),
            (_, None) => Err(choices(
                &format!("holds {}", counted(patterns.len() as u64, "pattern")),
                &patterns,
                path,
            )),
        }
    }

    fn is_pattern(&self, entry: &ZipEntry) -> bool {
        let name = Path::new(&entry.name);
        if is_named_as_pattern(name) {
            return true;
        }
        if OTHER_EXTENSIONS.iter().any(|extension| has_extension(name, extension))
            || file_name(&entry.name).to_lowercase().contains("readme")
        {
            return false;
        }
        let mut start = Vec::new();
        let read =
            self.reader(entry).and_then(|r| Ok(r.take(SAMPLE_BYTES).read_to_end(&mut start)?));
        // Opening one that cannot be unpacked will say why.
        read.is_err()
            || native::is_native(&start)
            || unpack::text(&start, 0)
                .is_ok_and(|text| !text.contains('\0') && detect::format_of(&text).is_ok())
    }

    /// The rule files at any depth. Of two with one name, the nearer to the pattern is kept.
    fn rules_for(&mut self, pattern: &ZipEntry) -> Result<BTreeMap<String, String>, FormatError> {
        let is_rule = |entry: &&ZipEntry| has_extension(Path::new(&entry.name), "rule");
        let mut entries: Vec<_> = self.entries.iter().filter(is_rule).cloned().collect();
        entries.sort_by_cached_key(|rule| {
            let steps = || rule.name.split('/');
            let shared = steps().zip(pattern.name.split('/')).take_while(|(a, b)| a == b).count();
            (shared, Reverse(steps().count()))
        });
        let mut rules = BTreeMap::new();
        for entry in entries {
            self.allowance.take(entry.record.uncompressed_size_hint())?;
            let bytes = unpack::read_whole(self.reader(&entry)?, self.options)?;
            let text = unpack::text(&bytes, self.options.memory_budget)?.into_owned();
            self.allowance.take(text.len().saturating_sub(bytes.len()) as u64)?;
            rules.insert(file_name(&entry.name).to_owned(), text);
        }
        Ok(rules)
    }

    /// An entry's bytes, unzipped again if they are gzip.
    fn unpack(&mut self, entry: &ZipEntry) -> Result<Vec<u8>, FormatError> {
        self.allowance.take(entry.record.uncompressed_size_hint())?;
        let bytes = unpack::bytes(&mut self.reader(entry)?, self.options)?;
        if is_zip(&bytes) {
            return Err(FormatError::new("a zip within a zip is not opened; unpack the outer one"));
        }
        Ok(bytes)
    }

    fn reader(&self, entry: &ZipEntry) -> Result<impl Read + use<'a>, FormatError> {
        let ZipEntry { name, record } = entry;
        let unsupported = |cause: &str| {
            FormatError::new(format!("{} {cause}; unpack it with another program", quoted(name)))
        };
        if record.flags().is_encrypted() {
            return Err(unsupported("is encrypted"));
        }
        let packed = self.archive.get_entry(record.wayfinder()).map_err(damaged)?;
        let plain: Box<dyn Read> = match record.compression_method() {
            CompressionMethod::STORE => Box::new(packed.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed.data())),
            other => return Err(unsupported(&format!("is packed by method {other}, not Deflate"))),
        };
        // The limits go by the size that an entry claims. One byte more shows that up as false.
        Ok(Unzip(packed.verifying_reader(plain.take(record.uncompressed_size_hint() + 1))))
    }
}

/// Says in a reader's errors that they come from unzipping.
struct Unzip<R>(R);

impl<R: Read> Read for Unzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| io::Error::new(error.kind(), damage(error)))
    }
}

fn damage(cause: impl Display) -> String {
    format!("the zip is damaged or truncated ({})", printable(&cause.to_string()))
}

fn damaged(cause: impl Display) -> FormatError {
    FormatError::new(damage(cause))
}

fn check_entries(count: u64) -> Result<(), FormatError> {
    if count <= MAX_ZIP_ENTRIES {
        return Ok(());
    }
    let limit = grouped(MAX_ZIP_ENTRIES);
    Err(FormatError::new(format!("the zip has more entries than the limit of {limit}")))
}

/// That of an entry that is a file, and not litter.
fn name_of(record: &ZipFileHeaderRecord) -> Option<String> {
    let name = String::from_utf8_lossy(record.file_path().as_bytes()).replace('\\', "/");
    let is_file = !record.is_dir() && !record.mode().is_symlink();
    Some(printable(&name)).filter(|name| is_file && !is_litter(name))
}

/// A text file is as often a note as a datafile.
fn is_named_as_pattern(name: &Path) -> bool {
    has_pattern_extension(name) && !has_extension(name, "txt")
}

fn file_name(name: &str) -> &str {
    name.rsplit_once('/').map_or(name, |(_, last)| last)
}

/// What macOS adds to an archive.
fn is_litter(name: &str) -> bool {
    name.split('/').any(|part| part == "__MACOSX" || part == ".DS_Store" || part.starts_with("._"))
}

/// Asks for one of some entries. The message names as many as fit in a few lines.
fn choices(fault: &str, entries: &[&ZipEntry], path: &str) -> FormatError {
    const ROOM: usize = 500;
    let names: Vec<_> = entries.iter().map(|entry| entry.name.clone()).collect();
    let mut length = 0;
    let fits = |name: &&String| {
        length += name.len() + 2;
        length <= ROOM
    };
    let mut list: Vec<_> = names.iter().take_while(fits).cloned().collect();
    let example = list.first().filter(|name| name.len() < 150).map_or("NAME", |name| name);
    let how = format!("choose one, as in '{}!{example}'", printable(path));
    if let others @ 1.. = names.len() - list.len() {
        list.push(format!("and {} more", grouped(others as u64)));
    }
    FormatError::choose_from(format!("the zip {fault}; {how}: {}", list.join(", ")), names)
}
