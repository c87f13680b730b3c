//! Copying cells and ages from a direct store to a tree, or back, a few rows at a time.

use super::bits::ones;
use super::choice::Transfer;
use super::extent::Extent;
use super::hashlife::HashLife;
use super::kind::Kind;
use super::memory::OverBudget;
use super::schedule::VISITS_PER_QUESTION;
use super::store::Store;
use super::tuning::{Engine, Tuning};
use crate::topology::Topology;

/// What copying one cell costs, in visits.
const CELL_WORK: u64 = 3;

impl Store {
    /// What a transfer costs, in visits, if the ages are at hand.
    pub(super) fn transfer_work(&self) -> u64 {
        let cells: u128 = self.state_counts().into_iter().sum();
        CELL_WORK.saturating_mul(cells.try_into().unwrap_or(u64::MAX))
    }

    /// Goes on making a copy in the other kind of store, within `budget`, and gives it unless
    /// `keep_going` stops it.
    pub(super) fn copy_to_other_kind(
        &self,
        transfer: &mut Option<Box<Transfer>>,
        budget: u64,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Kind>, OverBudget> {
        let mut under_way = transfer.take().map_or_else(|| self.begin_transfer(budget), Ok)?;
        if self.carry(&mut under_way, keep_going)? {
            return Ok(Some(under_way.target));
        }
        *transfer = Some(under_way);
        Ok(None)
    }

    fn begin_transfer(&self, budget: u64) -> Result<Box<Transfer>, OverBudget> {
        let (rule, tuning) = (self.rule(), self.tuning());
        let target = if let Kind::Tree(tree) = &self.kind {
            let target = Kind::direct(rule, Topology::PLANE, budget, tuning);
            target.check_squares(tree.lock().census().fewest_squares())?;
            target
        } else {
            Kind::Tree(HashLife::new(rule, budget, tuning))
        };
        Ok(Box::new(Transfer { target, next_row: Extent::ALL.top }))
    }

    /// Says whether it has finished.
    fn carry(
        &self,
        transfer: &mut Transfer,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<bool, OverBudget> {
        // Taking it up again costs a pass over the cells, so it first does more than that.
        let mut credit = 4 * self.scan_work() + VISITS_PER_QUESTION;
        let mut spend = |work: u64| {
            credit = credit.saturating_sub(work);
            if credit > 0 {
                return true;
            }
            credit = VISITS_PER_QUESTION;
            keep_going()
        };
        let mut row_work = 0;
        for mut rest in self.occupied_stretches(Extent { top: transfer.next_row, ..Extent::ALL }) {
            if std::mem::replace(&mut transfer.next_row, rest.y) != rest.y
                && !spend(std::mem::take(&mut row_work))
            {
                return Ok(false);
            }
            row_work += CELL_WORK * u64::from(rest.bits.count_ones());
            while rest.bits != 0 {
                let (state, alike) = self.take_first_state(&mut rest);
                if let Some(age) = self.shared_age_in(&alike) {
                    transfer.target.write(alike.x, alike.y, alike.bits, state, age)?;
                    continue;
                }
                for bit in ones(alike.bits) {
                    let age = self.age_in_while(&alike, bit, &mut || spend(VISITS_PER_QUESTION));
                    let Some(age) = age else { return Ok(false) };
                    transfer.target.write(alike.x + bit as i64, alike.y, 1, state, age)?;
                }
            }
        }
        Ok(true)
    }

    /// Has a direct store hold and run the cells from now on.
    pub fn hold_directly(&mut self) -> Result<(), OverBudget> {
        self.set_tuning(Tuning { engine: Engine::Direct, ..self.tuning() });
        if self.is_tree()
            && let Some(direct) = self.copy_to_other_kind(&mut None, self.budget(), &mut || true)?
        {
            self.adopt(direct);
        }
        Ok(())
    }

    /// Moves the cells to a tree, unless they are in one.
    pub(super) fn become_tree(&mut self) -> Result<&mut HashLife, OverBudget> {
        if !self.is_tree()
            && let Some(tree) = self.copy_to_other_kind(&mut None, self.budget(), &mut || true)?
        {
            self.adopt(tree);
        }
        match self.changing() {
            Kind::Tree(tree) => Ok(tree),
            _ => unreachable!("nothing stops the transfer"),
        }
    }
}
