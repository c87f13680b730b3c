//! From the world options to a world.

use std::fmt::Display;
use std::io;
use std::path::Path;

use super::args::WorldArgs;
use super::failure::{Failure, refuse_if};
use super::place::PlaceOption;
use super::resize::{EdgeOptions, check_ages_can_move, fit_to_rule};
use super::terminal::{self, is_standard_stream, shown, with_bar};
use super::values::{Filling, engine_name};
use crate::formats::{self, Document, ReadOptions, Timeline};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::text::printable;
use crate::world::{Edges, Engine, Rect, Soup, Symmetry, Tuning, World};

/// How much of a file's name is shown, in bytes.
const LONGEST_NAME: usize = 1000;

/// World options that do not contradict each other.
pub struct Recipe<'a> {
    args: &'a WorldArgs,
    pub shape: EdgeOptions,
    pub soup: Soup,
}

/// A world ready to run.
pub struct Start {
    pub document: Document,
    /// That of its file, unless the options have changed the world.
    pub timeline: Option<Box<Timeline>>,
    /// Sentences about anything that was left out or changed on the way.
    pub notices: Vec<String>,
    /// The options in force, each with its name.
    options: Vec<(&'static str, String)>,
}

impl<'a> Recipe<'a> {
    pub fn new(args: &'a WorldArgs) -> Result<Self, Failure> {
        let random_only = [
            ("--density", args.density.is_some()),
            ("--seed", args.seed.is_some()),
            ("--symmetry", args.symmetry.is_some()),
        ];
        let has_file = args.file.is_some();
        for (option, is_given) in [("--world", args.world.is_some())].iter().chain(&random_only) {
            refuse_if(
                *is_given && has_file,
                format_args!(
                    "{option} is for a new world, and cannot be used with FILE; \
                     --place FILE@X,Y puts a file into a new world"
                ),
            )?;
        }
        for (option, is_given) in random_only {
            refuse_if(
                is_given && args.world != Some(Filling::Random),
                format_args!("{option} is for a random world, and needs --world random"),
            )?;
        }
        let suggested = args.rule.and_then(|spec| spec.rule.soup_density());
        let soup = Soup {
            density: args.density.or(suggested).unwrap_or(Soup::DEFAULT_DENSITY),
            // Short enough to type again.
            seed: args.seed.unwrap_or_else(|| rand::random::<u32>().into()),
            symmetry: args.symmetry.map_or(Symmetry::None, Symmetry::from),
        };
        Ok(Self { args, shape: EdgeOptions::asked_by(args)?, soup })
    }

    pub fn reads_standard_input(&self) -> bool {
        self.args.file.as_deref().is_some_and(is_standard_stream)
    }

    pub fn make(&self) -> Result<Start, Failure> {
        let args = self.args;
        let mut start = match &args.file {
            Some(path) => self.read(path)?,
            None => self.create()?,
        };
        let world = &mut start.document.world;
        let default = Tuning::default();
        world.set_tuning(Tuning {
            vector: args.vector.unwrap_or(default.vector),
            threads: args.threads.map_or(default.threads, usize::from),
            engine: args.engine.unwrap_or_default(),
        });

        if let (Some(Engine::HashLife), Some(reason)) = (args.engine, world.hashlife_obstacle()) {
            return Err(Failure::usage(format_args!("--engine hashlife cannot be used: {reason}")));
        }

        let wants_glider = args.file.is_none() && args.place.is_empty() && args.symmetry.is_none();
        let glider = wants_glider.then(|| PlaceOption::default_for(world)).flatten();
        let mut placed = Vec::new();
        for placement in args.place.iter().chain(&glider) {
            start.notices.extend(placement.apply(world, &args.read_options())?);
            placed.extend(placement.label());
        }

        let (edges, rule) = (world.edges(), world.rule());
        if self.shape.sizes_an_endless_side(edges) && args.world != Some(Filling::Random) {
            start.note(match edges {
                Edges::Plane => {
                    "The plane has no size; there, --rows and --cols only size a random world."
                }
                _ => "Along an endless side, --rows and --cols only size a random world.",
            });
        }
        if rule.is_born(0) && edges.area().is_none() {
            start.note(
                "Under Birth 0, a world with an endless side holds, shows and counts the cells \
                 that differ from the background.",
            );
        }
        let sides = [edges.topology().rows, edges.topology().cols];
        let [rows, cols] = sides.map(|side| side.map_or("unbounded".into(), |n| n.to_string()));
        start
            .option("size", if edges == Edges::Plane { rows } else { rows_by_columns(rows, cols) });
        match edges {
            Edges::Surface(_) => {
                start.option("edges", format_args!("{} ({})", edges.name(), edges.suffix()));
            }
            _ => start.option("edges", edges.name()),
        }
        start.option("rule", rule);
        if rule.states() > 2 {
            start.option("states", rule.states());
        }
        if !placed.is_empty() {
            start.option("placed", placed.join(" "));
        }
        if let Some(engine) = args.engine {
            start.option("engine", engine_name(engine));
        }
        Ok(start)
    }

    fn create(&self) -> Result<Start, Failure> {
        let rule = self.args.rule.unwrap_or_default().rule;
        let (edges, notice) = fit_to_rule(self.shape.edges()?, rule)?;
        let mut world = World::new(rule, edges)?;
        world.set_memory_budget(self.args.max_memory);
        let mut start = match self.args.world {
            Some(Filling::Random) => self.fill(world)?,
            _ => Start::new(Document::new(world), "empty"),
        };
        start.notices.extend(notice);
        Ok(start)
    }

    fn fill(&self, mut world: World) -> Result<Start, Failure> {
        let edges = world.edges();
        let (rows, cols) = edges.size().unwrap_or(self.shape.size());
        let (area, progress) = (Rect::new(0, 0, cols.into(), rows.into()), Progress::default());
        with_bar("Filling", &progress, || world.fill_soup(area, self.soup, &progress))?;
        let Soup { density, seed, symmetry } = self.soup;
        let mut parts = vec![format!("random, density {density}, seed {seed}")];
        let named = self.args.symmetry.and_then(|name| clap::ValueEnum::to_possible_value(&name));
        parts.extend(named.map(|name| format!("symmetry {}", name.get_name())));
        parts.extend(edges.area().is_none().then(|| rows_by_columns(rows, cols)));
        let mut start = Start::new(Document::new(world), parts.join(", "));
        if symmetry.needs_square() && rows != cols {
            let side = rows.min(cols);
            start.note(format_args!(
                "This symmetry needs a square, so only the middle {side} x {side} was filled."
            ));
        }
        Ok(start)
    }

    fn read(&self, path: &Path) -> Result<Start, Failure> {
        let rule = self.args.rule.map(|spec| spec.rule);
        let options = ReadOptions {
            rule_will_change: rule.is_some(),
            edges_for_birth_0: self.shape.named_edges()?,
            ..self.args.read_options()
        };
        let (name, opened) = if is_standard_stream(path) {
            let name = "standard input";
            (name.to_owned(), formats::read(io::stdin().lock(), name, &options)?)
        } else {
            (shown(path), with_bar("Reading", &options.progress, || formats::open(path, &options))?)
        };

        let mut start = Start::new(opened.document, format!("{name} ({})", opened.format.name()));
        start.notices = opened.notices;
        let Document { world, info } = &mut start.document;
        let (edges, notice) =
            fit_to_rule(self.shape.edges_for(world)?, rule.unwrap_or(world.rule()))?;
        start.notices.extend(notice);
        start.timeline =
            opened.timeline.filter(|_| edges == world.edges() && self.args.place.is_empty());
        // A finite world holds the true cells whatever its rule, so the rule changes while it is so.
        // It also changes first if the old one cannot have the new edges.
        let comes_first = |&rule: &Rule| {
            world.edges().supports(rule)
                && (world.edges().area().is_some() || !edges.supports(world.rule()))
        };
        let first = rule.filter(comes_first);
        start.notices.extend(change_rule(world, first)?);
        start.notices.extend(self.shape.impose(edges, world)?);
        start.notices.extend(change_rule(world, rule)?);
        if !info.name.is_empty() {
            let shown = &info.name[..info.name.floor_char_boundary(LONGEST_NAME)];
            let ellipsis = if shown.len() < info.name.len() { "..." } else { "" };
            start.options.push(("name", printable(shown) + ellipsis));
        }
        Ok(start)
    }
}

/// Returns a sentence if the cells come to mean their opposite.
fn change_rule(world: &mut World, rule: Option<Rule>) -> Result<Option<String>, Failure> {
    let (old, had_live_background) = (world.rule(), world.background());
    if let Some(rule) = rule.filter(|&rule| rule != old) {
        if World::holder(rule).hashlife_obstacle().is_some() {
            check_ages_can_move(world, world.occupied_count())?;
        }
        world.set_rule(rule)?;
    }
    Ok((had_live_background && !world.background()).then(|| {
        format!(
            "Under the file's rule, {old}, its cells are the dead ones on a live background. \
             They were read as alive."
        )
    }))
}

fn rows_by_columns(rows: impl Display, cols: impl Display) -> String {
    format!("{rows} x {cols} (rows x columns)")
}

impl Start {
    fn new(document: Document, origin: impl Display) -> Self {
        Self {
            document,
            timeline: None,
            notices: Vec::new(),
            options: vec![("world", origin.to_string())],
        }
    }

    fn note(&mut self, sentence: impl Display) {
        self.notices.push(sentence.to_string());
    }

    pub fn option(&mut self, name: &'static str, value: impl Display) {
        self.options.push((name, value.to_string()));
    }

    /// Prints the options in force, and the notices.
    pub fn announce(&self) {
        for (name, value) in &self.options {
            terminal::say(format_args!("{name:<7} {value}"));
        }
        terminal::note(&self.notices);
    }
}
