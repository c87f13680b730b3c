//! `lichen identify`.

use serde::Serialize;

use super::args::IdentifyArgs;
use super::failure::Failure;
use super::setup::Recipe;
use super::terminal::{print, print_json, with_bar};
use crate::analysis::{self, Identity};
use crate::progress::Progress;

#[derive(Serialize)]
pub struct Answer<'a> {
    kind: &'static str,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    settles_at: Option<u64>,
    apgcode: Option<&'a str>,
    census: Option<Vec<Row<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

#[derive(Serialize)]
struct Row<'a> {
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    count: u64,
}

pub fn identify(args: &IdentifyArgs) -> Result<(), Failure> {
    let start = Recipe::new(&args.world)?.make()?;
    start.announce();
    let (world, progress) = (&start.document.world, Progress::default());
    let identity =
        with_bar("Identifying", &progress, || analysis::identify(world, args.max, &progress))?;
    let answer = Answer::of(&identity);
    if args.json {
        return print_json(&answer);
    }

    print(&identity)?;
    match (answer.apgcode, answer.census.as_deref().unwrap_or_default()) {
        (Some(apgcode), [] | [Row { count: 1, .. }]) => print(format_args!("apgcode {apgcode}")),
        (_, rows) => print_census(rows),
    }
}

fn print_census(rows: &[Row]) -> Result<(), Failure> {
    let names = rows.iter().filter_map(|row| row.name);
    let width = names.map(str::len).max().unwrap_or(0);
    rows.iter().try_for_each(|Row { apgcode, name, count }| {
        let (name, apgcode) = (name.unwrap_or(""), apgcode.unwrap_or(""));
        print(format!("{count:>7}  {name:<width$}  {apgcode}").trim_end())
    })
}

impl<'a> Answer<'a> {
    pub fn of(identity: &'a Identity) -> Self {
        let census = identity.census.as_ref().map(|census| {
            let rows = census.rows.iter();
            rows.map(|r| Row {
                apgcode: Some(r.apgcode.as_str()).filter(|code| !code.is_empty()),
                name: r.name.as_deref(),
                count: r.count,
            })
            .collect()
        });
        Self {
            kind: identity.kind.name(),
            period: identity.period,
            dx: identity.dx,
            dy: identity.dy,
            settles_at: identity.settles_at,
            apgcode: identity.apgcode.as_deref(),
            census,
            note: identity.note(),
        }
    }
}
