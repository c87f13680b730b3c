//! Which rows a list of files has, given what is unfolded and what is searched for.

use std::collections::HashSet;

use crate::catalog::{Query, Searchable};
use crate::formats::PatternFile;

/// A file, or one of the folders on the route to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Row {
    file: usize,
    /// Its place on that route.
    step: usize,
    /// How many files a folder has. A file has none.
    pub files: usize,
}

impl Row {
    pub fn is_folder(self) -> bool {
        self.files > 0
    }
}

#[derive(Default)]
pub struct FileTree {
    /// Those of one folder are together.
    files: Vec<PatternFile>,
    /// One for each file, from the first search on.
    texts: Vec<Searchable>,
    unfolded: HashSet<Vec<String>>,
    query: Option<Query>,
    rows: Vec<Row>,
}

impl FileTree {
    pub fn replace(&mut self, files: Vec<PatternFile>) {
        (self.files, self.texts) = (files, Vec::new());
        self.arrange();
    }

    /// Whether that is a change.
    pub fn search(&mut self, query: Query) -> bool {
        let query = Some(query).filter(|query| !query.is_empty());
        let is_new = self.query != query;
        if is_new {
            self.query = query;
            self.arrange();
        }
        is_new
    }

    pub fn is_searched(&self) -> bool {
        self.query.is_some()
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn files(&self) -> &[PatternFile] {
        &self.files
    }

    pub fn file(&self, row: Row) -> &PatternFile {
        &self.files[row.file]
    }

    /// It ends in the row's own name.
    pub fn route(&self, row: Row) -> &[String] {
        &self.file(row).route[..=row.step]
    }

    pub fn depth(&self, row: Row) -> usize {
        if self.is_searched() { 0 } else { row.step }
    }

    pub fn is_unfolded(&self, row: Row) -> bool {
        row.is_folder() && self.unfolded.contains(self.route(row))
    }

    pub fn toggle(&mut self, folder: Row) {
        let route = self.route(folder).to_vec();
        if !self.unfolded.remove(&route) {
            self.unfolded.insert(route);
        }
        self.arrange();
    }

    /// Unfolds all that leads to a row.
    pub fn reveal(&mut self, route: &[String]) {
        self.unfolded.extend((1..route.len()).map(|steps| route[..steps].to_vec()));
        self.arrange();
    }

    fn arrange(&mut self) {
        let leaf = |file: usize| Row { file, step: self.files[file].route.len() - 1, files: 0 };
        if let Some(query) = &self.query {
            if self.texts.is_empty() {
                self.texts = self.files.iter().map(searchable).collect();
            }
            self.rows = query.rank(self.texts.iter()).into_iter().map(leaf).collect();
            return;
        }
        self.rows.clear();
        // The folders that the last row lies in, or is.
        let (mut file, mut within): (_, &[String]) = (0, &[]);
        while let Some(next) = self.files.get(file) {
            let folders = &next.route[..next.route.len() - 1];
            let step = folders.iter().zip(within).take_while(|(a, b)| a == b).count();
            if step == folders.len() {
                self.rows.push(leaf(file));
                file += 1;
                continue;
            }
            within = &folders[..=step];
            let is_within = |other: &&PatternFile| {
                other.route.len() > step + 1 && other.route.starts_with(within)
            };
            let files = self.files[file..].iter().take_while(is_within).count();
            self.rows.push(Row { file, step, files });
            if !self.unfolded.contains(within) {
                file += files;
            }
        }
    }
}

fn searchable(file: &PatternFile) -> Searchable {
    let stem = file.route.last().and_then(|name| name.split('.').next());
    Searchable::new([stem.unwrap_or_default(), &file.route.join("/")])
}
