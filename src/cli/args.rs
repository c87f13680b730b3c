//! The commands and their options. The comments here are the text of `--help`.

use std::path::PathBuf;

use clap::builder::{BoolishValueParser, OsStringValueParser, TypedValueParser};
use clap::{Args, Parser, ValueHint, value_parser};

use super::place::{PatternSource, PlaceOption};
use super::values::{self, EdgeChoice, EdgeChoiceParser, Filling, PaletteName, SymmetryName};
use crate::analysis::{DEFAULT_COLLISION_GENERATIONS, DEFAULT_MAX_GENERATIONS};
use crate::formats::{FileError, ReadOptions, RuleSpec};
use crate::world::{Engine, MAX_SIDE, Rect, VectorLevel};

const WINDOW_EXAMPLES: &str = "\
Examples:
  lichen                                  a glider on a torus
  lichen -w random --density 0.35         a random world
  lichen world.ca -d -1                   step through a file, a key at a time
  lichen world.ca -n 10 -o out.ca --quit  play ten generations, save and close
  lichen run world.ca -n 10 -o out.ca     the same with no window";

const RUN_EXAMPLES: &str = "\
Examples:
  lichen run a.rle -o a.cells
  lichen run world.ca -n 10 -o out.ca
  lichen run -w random --seed 7 -n 1000 --stats soup.csv
  lichen run --edges plane --place acorn@0,0 -n 5206 --json
  lichen run --edges plane --place gosper@0,0 -n 2^40 -o far.lichen
  lichen run -w random --rule tlife --edges klein -n 500 -o soup.rle
  lichen run -r 30 -c 50 --place gosper@2,2 -n 59 -o gun.gif
  lichen run --edges plane --place glider@0,0 --loop --why -o glider.gif";

const IDENTIFY_EXAMPLES: &str = "\
Examples:
  lichen identify mystery.rle
  lichen identify --edges plane --place r-pentomino@0,0
  lichen identify --edges plane --place xq4_6frc@0,0 --json";

const COLLIDE_EXAMPLES: &str = "\
Examples:
  lichen collide --edges plane --place glider@0,0 --with glider
  lichen collide --edges plane --place gosper@0,0 --with eater --within 30,16,16,16 --json";

/// Conway's Game of Life and its relatives, with the exact age of every cell.
///
/// With no command, the world opens in a window and runs.
#[derive(Parser)]
#[command(name = "lichen", version, max_term_width = 100, after_help = WINDOW_EXAMPLES)]
#[command(bin_name = "lichen", args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Subcommand>,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Run a world with no window, and save, picture or describe it
    #[command(after_help = RUN_EXAMPLES)]
    Run(RunArgs),
    /// Say what a pattern is, or what becomes of it
    #[command(after_help = IDENTIFY_EXAMPLES)]
    Identify(IdentifyArgs),
    /// Try a stamp in every way that it can meet a pattern, and say what comes of each
    #[command(after_help = COLLIDE_EXAMPLES)]
    Collide(CollideArgs),
    /// List the built-in patterns
    Patterns {
        /// List only those that have these words, with matching names first
        words: Vec<String>,
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Print a script that completes lichen's options in a shell
    #[command(after_help = "Example:\n  source <(lichen completions bash)")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "there is no window to read them"))]
pub struct WindowArgs {
    /// Milliseconds between generations; if negative, wait for a key before each
    #[arg(short = 'd', long, value_name = "MS", default_value_t = 100)]
    #[arg(value_parser = value_parser!(i64).range(..=values::MAX_DELAY))]
    pub framedelay: i64,
    /// Start paused
    #[arg(long)]
    pub paused: bool,
    /// Close once -n and -o are done
    #[arg(long)]
    pub quit: bool,
    /// The memory for going back in time
    #[arg(long, value_name = "SIZE", default_value = "256MB", value_parser = values::bytes)]
    pub history_memory: u64,
    #[command(flatten)]
    pub goal: GoalArgs,
    #[command(flatten)]
    pub world: WorldArgs,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct RunArgs {
    /// Describe the last generation as a JSON object
    #[arg(long)]
    pub json: bool,
    /// Write each generation's population, births and deaths as CSV; - is standard output
    #[arg(long, value_name = "FILE")]
    pub stats: Option<PathBuf>,
    #[command(flatten)]
    pub goal: GoalArgs,
    /// Milliseconds between the frames of a GIF [default: 100]
    #[arg(short = 'd', long, value_name = "MS", help_heading = PICTURES)]
    #[arg(value_parser = value_parser!(i64).range(0..=values::MAX_DELAY))]
    pub framedelay: Option<i64>,
    /// Draw lines between the cells
    #[arg(long, help_heading = PICTURES)]
    pub grid: bool,
    /// Mark the cells that will be born or die, and why, with their neighbour counts and a key
    #[arg(long, help_heading = PICTURES)]
    pub why: bool,
    /// Make the GIF one seamless period of the oscillator, ship or gun that there is after -n
    #[arg(long = "loop", help_heading = PICTURES)]
    pub looped: bool,
    /// Show a mostly live frame of a GIF as its negative, to limit flashing [default: on under B0
    /// in a finite world]
    #[arg(long, value_name = "on|off", help_heading = PICTURES, hide_possible_values = true)]
    #[arg(value_parser = BoolishValueParser::new())]
    pub calm: Option<bool>,
    #[command(flatten)]
    pub world: WorldArgs,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct IdentifyArgs {
    /// Give up after this many generations
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_GENERATIONS)]
    #[arg(value_parser = values::generations)]
    pub max: u64,
    /// Print a JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub world: WorldArgs,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct CollideArgs {
    /// The stamp: a built-in pattern, an apgcode or a file
    #[arg(long, value_name = "NAME", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = OsStringValueParser::new().try_map(|name| PatternSource::parse(&name)))]
    pub with: PatternSource,
    /// Put the stamp's top-left only in this rectangle [default: once for each collision]
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = values::rectangle)]
    pub within: Option<Rect>,
    /// Give up on a collision after this many generations
    #[arg(long, value_name = "N", default_value_t = DEFAULT_COLLISION_GENERATIONS)]
    #[arg(value_parser = values::generations)]
    pub max: u64,
    /// Print a JSON array, with every placement
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub world: WorldArgs,
}

const WORLD: &str = "The world";
const PICTURES: &str = "Pictures";
const MACHINE: &str = "The machine";

// How far to run, and what to save then.
#[derive(Args)]
pub struct GoalArgs {
    /// Run this many more generations, such as 500, 1e9 or 2^40, and stop
    #[arg(short = 'n', long, value_name = "N", value_parser = values::generations)]
    pub iterations: Option<u64>,
    /// Then save as .ca, .rle, .cells, .lif, .mc, .lichen, .png or .gif; for run, - is RLE on
    /// standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace files without asking
    #[arg(long)]
    pub force: bool,
    /// Pixels a cell [default: up to 16, to fit 960 pixels]
    #[arg(long, value_name = "PIXELS", help_heading = PICTURES)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub scale: Option<u32>,
    /// The colours that show age
    #[arg(long, help_heading = PICTURES, ignore_case = true)]
    pub palette: Option<PaletteName>,
}

// The world to start from.
#[derive(Args)]
pub struct WorldArgs {
    /// A datafile, or an RLE, plaintext, Life, macrocell, MCell or .lichen file; - is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    /// What a new world holds [default: empty]
    #[arg(short, long, value_name = "KIND", help_heading = WORLD, ignore_case = true)]
    pub world: Option<Filling>,
    /// The height in cells [default: 80, or the file's]
    #[arg(short, long, value_name = "N", help_heading = WORLD)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_SIDE)))]
    pub rows: Option<u32>,
    /// The width in cells [default: 120, or the file's]
    #[arg(short, long, visible_alias = "columns", value_name = "N", help_heading = WORLD)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_SIDE)))]
    pub cols: Option<u32>,
    /// What lies beyond the last row and column, by name or as a suffix such as :K30*,20
    /// [default: torus, or the file's]
    #[arg(long, help_heading = WORLD, value_parser = EdgeChoiceParser)]
    pub edges: Option<EdgeChoice>,
    /// A rule such as B36/S23, B2-a/S12, B2/S34H, 345/2/4, R2,C0,S6-9,B7-8, LifeHistory, W30 or
    /// B3/S23:T30,20, or the name of a rule or a rule file [default: B3/S23, or the file's]
    #[arg(long = "rule", value_name = "RULE", help_heading = WORLD)]
    rule_text: Option<String>,
    // What `find_rule` makes of it.
    #[arg(skip)]
    pub rule: Option<RuleSpec>,
    /// Also look in this folder for rule files, such as Foo.rule for the rule Foo; repeatable
    #[arg(long, value_name = "DIR", help_heading = WORLD, value_hint = ValueHint::DirPath)]
    #[arg(value_parser = OsStringValueParser::new().try_map(values::folder))]
    rules: Vec<PathBuf>,
    /// The share of a random world that is alive, from 0 to 1 [default: 0.1, or what suits
    /// the rule]
    #[arg(long, value_name = "SHARE", help_heading = WORLD, value_parser = values::density)]
    pub density: Option<f64>,
    /// Make the same random world every time
    #[arg(long, value_name = "N", help_heading = WORLD, value_parser = values::seed)]
    pub seed: Option<u64>,
    /// Make a random world symmetric, and leave out the default glider
    #[arg(long, help_heading = WORLD, ignore_case = true)]
    pub symmetry: Option<SymmetryName>,
    /// Put a built-in pattern, an apgcode or a file with its top-left at column X and row Y;
    /// repeatable [default without FILE: glider@20,20, which "none" leaves out]
    #[arg(long, value_name = "NAME@X,Y", help_heading = WORLD, value_hint = ValueHint::FilePath)]
    #[arg(value_parser = OsStringValueParser::new().try_map(|text| PlaceOption::parse(&text)))]
    pub place: Vec<PlaceOption>,
    /// The memory past which the world may not grow
    #[arg(long, value_name = "SIZE", default_value = "2GiB", help_heading = MACHINE)]
    #[arg(value_parser = values::bytes)]
    pub max_memory: u64,
    /// The most threads that run the world [default: one a core]
    #[arg(long, value_name = "N", help_heading = MACHINE)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The vector instructions that run the world [default: the fastest]
    #[arg(long, value_name = "NAME", help_heading = MACHINE, value_parser = values::vector())]
    pub vector: Option<VectorLevel>,
    /// How generations are worked out; the result is the same [default: auto, or in the window
    /// the last chosen]
    #[arg(long, value_name = "NAME", help_heading = MACHINE, value_parser = values::engine())]
    #[arg(ignore_case = true)]
    pub engine: Option<Engine>,
}

impl WorldArgs {
    /// A rule file is looked for from the current folder, unless a pattern has a folder of its own.
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions {
            memory_budget: self.max_memory,
            engine: self.engine.unwrap_or_default(),
            pattern_folder: Some(".".into()),
            ..ReadOptions::with_rule_folders(&self.rules)
        }
    }

    /// `--rule` may name a file in a `--rules` folder, so it is read once all options are known.
    fn find_rule(&mut self) -> Result<(), FileError> {
        let find = |text| RuleSpec::find(text, &self.read_options(), None);
        self.rule = self.rule_text.as_deref().map(find).transpose()?;
        Ok(())
    }
}

impl Cli {
    pub fn find_rule(&mut self) -> Result<(), FileError> {
        match &mut self.command {
            None => self.window.world.find_rule(),
            Some(Subcommand::Run(args)) => args.world.find_rule(),
            Some(Subcommand::Identify(args)) => args.world.find_rule(),
            Some(Subcommand::Collide(args)) => args.world.find_rule(),
            Some(Subcommand::Patterns { .. } | Subcommand::Completions { .. }) => Ok(()),
        }
    }
}
