//! The exact ages of the cells of some units.

use rustc_hash::FxHashSet;

use super::column::Column;
use super::look_back::Next;
use super::reading::Search;
use super::unit::{Cells, Place, UnitAges, locate};
use crate::engine::extent::Extent;
use crate::engine::grid::States;
use crate::engine::hashlife::era::Event;
use crate::engine::hashlife::forest::Root;
use crate::engine::hashlife::meter::{Halt, Meter};
use crate::engine::hashlife::state::State;
use crate::engine::hashlife::stepper::Stepper;
use crate::engine::hashlife::stretches::Stretches;
use crate::engine::summary::KnownAge;

/// For so many units, it pays to find all the cells that are steady through a run.
const FEWEST_FOR_A_MASK: usize = 1 << 12;
/// Fewer than this between two collections, and a run is halved.
const FEWEST_FOR_A_TURN: usize = 2;

impl State {
    /// Whether anything has happened that can make a cell older than 1.
    pub fn has_past(&self) -> bool {
        self.age_bound > 1
    }

    /// One cell's, which is 0 unless it is live.
    pub fn age(&mut self, x: i64, y: i64, meter: &mut Meter) -> KnownAge {
        let (place, cell) = locate(x, y);
        let column = self.column(place, Cells::only(cell));
        if column.open.is_empty() {
            return KnownAge::Exactly(0);
        }
        let mut search = Search { open: vec![(place, column)], ..Search::default() };
        match self.search(&mut search, meter) {
            Ok(()) => KnownAge::Exactly(search.found[&place].get(cell)),
            Err(_) => KnownAge::AtLeast(search.open[0].1.age),
        }
    }

    /// A live cell's, when those that are being read after it will be asked for too.
    pub fn age_among_many(&mut self, x: i64, y: i64, meter: &mut Meter) -> Result<u64, Halt> {
        let (place, cell) = locate(x, y);
        loop {
            if let Some(unit) = self.reading.search.found.get(&place) {
                return Ok(unit.get(cell));
            }
            if self.reading.search.open.is_empty() {
                self.choose_units(place);
            }
            let mut search = std::mem::take(&mut self.reading.search);
            let outcome = self.search(&mut search, meter);
            self.reading.search = search;
            outcome?;
        }
    }

    /// Opens a search for a unit and those after it. The past may have to be run again for each
    /// search, so each is for more than the last.
    fn choose_units(&mut self, first: Place) {
        let mut places = FxHashSet::from_iter([first]);
        if let Some(wanted) = self.reading.next_batch(first.1, self.budget) {
            let rest = Extent { top: first.1 << 4, ..self.reading.extent };
            for (x, y, bits, _) in Stretches::new(self.quadtree(rest), self.live()) {
                let is_new_row = y >> 4 > self.reading.rows.1;
                if places.len() >= if is_new_row { wanted } else { 4 * wanted } {
                    break;
                }
                self.reading.rows.1 = y >> 4;
                let ends = [bits.trailing_zeros(), bits.ilog2()];
                places.extend(ends.map(|bit| locate(x + i64::from(bit), y).0));
            }
        }
        let mut open: Vec<_> =
            places.into_iter().map(|place| (place, self.column(place, Cells::ALL))).collect();
        open.sort_unstable_by_key(|&((x, y), _)| (y >> 3, x, y));
        (self.reading.search.open, self.reading.search.passed) = (open, (0, 0));
    }

    fn column(&self, place: Place, wanted: Cells) -> Column {
        let era = self.present();
        let live = Cells::of_tree(&era.stepper.forest, era.root, place, self.live());
        Column { open: live.within(wanted), age: 1, edits: 0, ages: UnitAges::default() }
    }

    /// Takes all the columns through each event in turn. If it is stopped, it can be taken up again.
    fn search(&mut self, search: &mut Search, meter: &mut Meter) -> Result<(), Halt> {
        let Search { open, found, passed } = search;
        let mut here = (0, 0);
        self.look_back(meter, &mut |state, era, event, meter| {
            if here >= *passed {
                let is_due = |column: &Column| {
                    (column.age - 1, column.edits) == here && !column.open.is_empty()
                };
                let mut due: Vec<_> =
                    open.iter_mut().filter(|(_, column)| is_due(column)).collect();
                let before = due.len();
                match state.eras[era].stepper.take_all_back(&mut due, event, meter) {
                    // Halving would not help, as it is the columns themselves that fill the memory.
                    Err(Halt::Full) if due.len() + FEWEST_FOR_A_TURN <= before => {
                        return Ok(Next::Again);
                    }
                    outcome => outcome?,
                }
                let ended = open.extract_if(.., |(_, column)| column.open.is_empty());
                found.extend(ended.map(|(place, column)| (place, column.ages)));
            }
            here = (here.0 + event.generations(), here.1 + usize::from(event.generations() == 0));
            *passed = here.max(*passed);
            Ok(if open.is_empty() { Next::Nothing } else { Next::Earlier })
        })?;
        for (place, mut column) in open.drain(..) {
            column.keep(Cells::default());
            found.insert(place, column.ages);
        }
        Ok(())
    }
}

impl Stepper {
    /// Takes columns back through one event, and each out of `due` once it is through.
    fn take_all_back(
        &mut self,
        due: &mut Vec<&mut (Place, Column)>,
        event: &Event,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let steady = match event.span() {
            Some(span) if due.len() >= FEWEST_FOR_A_MASK => {
                self.steady_tree(event.root(), span, meter)?
            }
            _ => Root::EMPTY,
        };
        while let Some((place, column)) = due.last_mut() {
            self.spend(2, meter)?;
            let steady = Cells::of_tree(&self.forest, steady, *place, States::OCCUPIED);
            if column.open.without(steady).is_empty() {
                column.age += event.generations();
            } else {
                self.take_back(*place, column, event, meter)?;
            }
            due.pop();
        }
        Ok(())
    }

    /// Takes a column back through one event, or else leaves it where it was.
    fn take_back(
        &mut self,
        place: Place,
        column: &mut Column,
        event: &Event,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (open, age) = (column.open, column.age);
        if let Some(span) = event.span() {
            let outcome = self.follow(event.root(), span, place, column, meter);
            return outcome.inspect_err(|_| (column.open, column.age) = (open, age));
        }
        if let Event::Edit { kept, ages } = event {
            column.keep(Cells::of_tree(&self.forest, *kept, place, States::OCCUPIED));
            column.edits += 1;
            let stored = ages.unit(place).into_iter().flat_map(UnitAges::iter);
            for (cell, stored) in stored.filter(|&(cell, _)| open.has(cell)) {
                column.ages.set(cell, stored.saturating_add(age - 1));
            }
        }
        Ok(())
    }
}
