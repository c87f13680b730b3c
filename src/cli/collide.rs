//! `lichen collide`.

use serde::Serialize;

use super::args::CollideArgs;
use super::failure::Failure;
use super::identify::Answer;
use super::setup::Recipe;
use super::terminal::{self, print, print_json, say, with_bar};
use crate::analysis::{
    AnalysisError, Grouping, Meeting, Outcome, Outcomes, PlacementSearch, Within,
};
use crate::formats::{self, Document, Format};
use crate::progress::Progress;
use crate::text::{counted, grouped};
use crate::world::World;

#[derive(Serialize)]
struct Group<'a> {
    #[serde(flatten)]
    answer: Answer<'a>,
    summary: String,
    placements: Vec<Place>,
}

#[derive(Serialize)]
struct Place {
    x: i64,
    y: i64,
    meets_at: u64,
    rle: String,
}

pub fn collide(args: &CollideArgs) -> Result<(), Failure> {
    let start = Recipe::new(&args.world)?.make()?;
    start.announce();
    let (world, progress) = (&start.document.world, Progress::default());
    let (stamp, notices) = args.with.load(world, &args.world.read_options())?;
    terminal::note(&notices);

    let mut outcomes = Outcomes::new(if args.json { Grouping::Census } else { Grouping::Phrase });
    let search = with_bar("Colliding", &progress, || {
        let within = args.within.map_or(Within::Anywhere, Within::TopLeft);
        let search = PlacementSearch::new(world, &stamp, within, &progress)?;
        search.run(args.max, &progress, &mut |outcome| outcomes.add(outcome))?;
        Ok::<_, AnalysisError>(search)
    })?;
    outcomes.sort();
    let (collisions, ahead) = (search.collisions() as u64, grouped(search.looked_ahead));
    say(format_args!(
        "{} begin within {ahead} generations.",
        counted(collisions, "different collision")
    ));

    if args.json {
        let groups = outcomes.all().iter().map(|outcome| Group::of(outcome, search.world()));
        return print_json(&groups.collect::<Result<Vec<_>, _>>()?);
    }
    outcomes.all().iter().try_for_each(|Outcome { identity, meetings, .. }| {
        let (count, Meeting { pose, x, y, .. }) = (meetings.len(), &meetings[0]);
        let cells = rle_of(pose.to_world(world.rule())?)?;
        let cells: String = cells
            .lines()
            .skip_while(|line| line.starts_with(['#', 'x']))
            .take_while(|line| !line.starts_with('@'))
            .collect();
        print(format_args!("{count:>7}  {:<56}  as {cells} at {x},{y}", identity.phrase()))
    })
}

impl<'a> Group<'a> {
    fn of(Outcome { identity, meetings, .. }: &'a Outcome, world: &World) -> Result<Self, Failure> {
        let place = |meeting: &Meeting| {
            let (&Meeting { x, y, wait, .. }, rle) = (meeting, rle_of(meeting.start(world)?)?);
            Ok(Place { x, y, meets_at: world.generation() + wait + 1, rle })
        };
        let placements = meetings.iter().map(place).collect::<Result<_, Failure>>()?;
        Ok(Self { answer: Answer::of(identity), summary: identity.phrase(), placements })
    }
}

fn rle_of(world: World) -> Result<String, Failure> {
    let mut text = Vec::new();
    formats::write(&Document::new(world), Format::Rle, &mut text, &Progress::default())?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
