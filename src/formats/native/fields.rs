//! Numbers and texts, in a stream that is compressed with DEFLATE.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use integer_encoding::{VarInt, VarIntReader, VarIntWriter};

use crate::formats::error::FormatError;
use crate::formats::limits::Allowance;
use crate::formats::{Info, RuleSpec};
use crate::rule::Rule;
use crate::world::Edges;

/// Higher levels take several times as long on a soup, for a few per cent.
const COMPRESSION: Compression = Compression::new(2);
/// Far longer than the spelling of any rule with its edges.
const LONGEST_RULE: u64 = 1 << 16;

pub fn damaged(how: impl Display) -> FormatError {
    FormatError::new(format!("the file is damaged: {how}"))
}

pub struct FieldWriter<'a>(BufWriter<DeflateEncoder<&'a mut Vec<u8>>>);

/// Appends to `file` the compressed stream of whatever `fill` writes.
pub fn compress(
    file: &mut Vec<u8>,
    fill: impl FnOnce(&mut FieldWriter) -> Result<(), FormatError>,
) -> Result<(), FormatError> {
    let mut fields = FieldWriter(BufWriter::new(DeflateEncoder::new(file, COMPRESSION)));
    fill(&mut fields)?;
    fields.0.into_inner().map_err(io::Error::from)?.finish()?;
    Ok(())
}

/// Gathers fields, to be written as one piece.
#[derive(Default)]
pub struct Fields {
    bytes: Vec<u8>,
    rule_files: Vec<Rule>,
}

impl Fields {
    /// For fields that may have these rules, which are written as `@` and a place in the list: two
    /// rule files can have one name.
    pub fn with_rule_files(rule_files: &[Rule]) -> Self {
        Self { bytes: Vec::new(), rule_files: rule_files.to_vec() }
    }

    pub fn number(&mut self, number: impl VarInt) -> &mut Self {
        self.bytes.write_varint(number).expect("a Vec takes any bytes");
        self
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend(bytes);
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.number(text.len()).bytes(text.as_bytes())
    }

    pub fn rule(&mut self, rule: Rule, edges: Edges) -> &mut Self {
        match self.rule_files.iter().position(|&other| other == rule) {
            Some(place) => self.text(&format!("@{place}{}", edges.suffix())),
            None => self.text(&RuleSpec { rule, edges: Some(edges) }.to_string()),
        }
    }

    pub fn info(&mut self, info: &Info) -> &mut Self {
        self.text(&info.name).text(&info.author).number(info.comments.len());
        info.comments.iter().fold(self, |fields, comment| fields.text(comment))
    }

    /// Writes the fields, and forgets them.
    pub fn send(&mut self, writer: &mut FieldWriter) -> Result<(), FormatError> {
        writer.0.write_all(&self.bytes)?;
        self.bytes.clear();
        Ok(())
    }
}

pub struct FieldReader<'a> {
    stream: BufReader<DeflateDecoder<&'a [u8]>>,
    rule_files: &'a [Rule],
}

impl<'a> FieldReader<'a> {
    pub fn new(compressed: &'a [u8]) -> Self {
        Self::with_rule_files(compressed, &[])
    }

    pub fn with_rule_files(compressed: &'a [u8], rule_files: &'a [Rule]) -> Self {
        Self { stream: BufReader::new(DeflateDecoder::new(compressed)), rule_files }
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N], FormatError> {
        let mut bytes = [0; N];
        self.stream.read_exact(&mut bytes).map_err(damaged)?;
        Ok(bytes)
    }

    pub fn number(&mut self) -> Result<u64, FormatError> {
        self.stream.read_varint().map_err(damaged)
    }

    pub fn signed(&mut self) -> Result<i64, FormatError> {
        self.stream.read_varint().map_err(damaged)
    }

    /// A place in a list of `count` things.
    pub fn index(&mut self, count: usize, what: &str) -> Result<usize, FormatError> {
        match self.number()? {
            index if index < count as u64 => Ok(index as usize),
            _ => Err(damaged(format_args!("it names {what} that it does not hold"))),
        }
    }

    /// A number, then that many of what `item` reads.
    pub fn list<T>(
        &mut self,
        allowance: &mut Allowance,
        mut item: impl FnMut(&mut Self, &mut Allowance) -> Result<T, FormatError>,
    ) -> Result<Vec<T>, FormatError> {
        let count = self.number()?;
        allowance.take_items::<T>(count)?;
        (0..count).map(|_| item(self, allowance)).collect()
    }

    pub fn text(&mut self, allowance: &mut Allowance) -> Result<String, FormatError> {
        let length = self.number()?;
        allowance.take(length)?;
        self.text_of(length)
    }

    fn text_of(&mut self, length: u64) -> Result<String, FormatError> {
        let mut text = String::new();
        let read = self.stream.by_ref().take(length).read_to_string(&mut text);
        if read.map_err(damaged)? as u64 == length {
            Ok(text)
        } else {
            Err(damaged("it ends within a text"))
        }
    }

    pub fn skip_text(&mut self) -> Result<(), FormatError> {
        let length = self.number()?;
        io::copy(&mut self.stream.by_ref().take(length), &mut io::sink()).map_err(damaged)?;
        Ok(())
    }

    pub fn rule(&mut self) -> Result<(Rule, Edges), FormatError> {
        let length = self.number()?;
        if length > LONGEST_RULE {
            return Err(damaged("its rule is longer than any can be"));
        }
        let text = self.text_of(length)?;
        let spec = match text.strip_prefix('@') {
            Some(text) => RuleSpec::parse_with(text, |place| {
                let held = place.parse().ok().and_then(|place: usize| self.rule_files.get(place));
                held.copied().ok_or_else(|| damaged("it names a rule file that it does not hold"))
            })?,
            None => text.parse()?,
        };
        Ok((spec.rule, spec.edges.unwrap_or(Edges::Plane)))
    }

    pub fn info(&mut self, allowance: &mut Allowance) -> Result<Info, FormatError> {
        Ok(Info {
            name: self.text(allowance)?,
            author: self.text(allowance)?,
            comments: self.list(allowance, Self::text)?,
        })
    }

    /// Fails if anything follows `last`.
    pub fn finish(mut self, last: &str) -> Result<(), FormatError> {
        if self.stream.fill_buf().map_err(damaged)?.is_empty() {
            Ok(())
        } else {
            Err(damaged(format_args!("there is more after {last}")))
        }
    }
}
