//! Moving and turning a tree, at a cost that goes by its different nodes.

use rustc_hash::FxHashMap;

use super::nodes::{Forest, Id, Root, two_by_two};
use super::notes::map_bytes;
use crate::engine::hashlife::meter::{Halt, Meter, NODE_WORK};
use crate::topology::Chart;

type Cuts = FxHashMap<(u8, [Id; 4]), Id>;

impl Forest {
    /// The tree with each cell where `chart` takes it, which must be within a world's reach.
    pub fn charted(
        &mut self,
        mut root: Root,
        chart: Chart,
        meter: &mut Meter,
    ) -> Result<Root, Halt> {
        let (mut dx, mut dy) = chart.apply(0, 0);
        if !chart.is_upright() {
            let turn = chart.then(Chart::shift(-dx, -dy));
            root.id = self.turned(root.level, root.id, turn, &mut FxHashMap::default());
            // A tree turns about a corner of the cell at the origin, and a chart about its middle.
            let (x, y) = turn.apply(1, 1);
            (dx, dy) = (dx + i64::from(x < 0), dy + i64::from(y < 0));
        }
        if (dx, dy) == (0, 0) {
            return Ok(root);
        }
        let farthest = dx.unsigned_abs().max(dy.unsigned_abs());
        let level = root.level.max(farthest.ilog2() as usize + 2) + 1;
        let around = self.raised(root, level + 1);
        let [left, top] = [dx, dy].map(|by| (1u64 << (level - 1)).wrapping_sub(by as u64));
        let four = self.quarters(around.level, around.id);
        let id = self.cut(level, four, (left, top), &mut Cuts::default(), meter)?;
        Ok(self.trimmed(Root { level, id }))
    }

    /// The node whose corner is at this place in a square of four of its level. Only the place's
    /// bits below that level count.
    fn cut(
        &mut self,
        level: usize,
        mut four: [Id; 4],
        (left, top): (u64, u64),
        known: &mut Cuts,
        meter: &mut Meter,
    ) -> Result<Id, Halt> {
        // A shift along one axis reads only two of them.
        let [is_west, is_north] = [left, top].map(|place| place.trailing_zeros() as usize >= level);
        if is_west {
            (four[1], four[3]) = (0, 0);
        }
        if is_north {
            (four[2], four[3]) = (0, 0);
        }
        if four == [0; 4] || is_west && is_north {
            return Ok(four[0]);
        }
        if let Some(&id) = known.get(&(level as u8, four)) {
            return Ok(id);
        }
        meter.spend(NODE_WORK, || self.bytes() + map_bytes(known))?;
        let id = if level == self.leaf_level() {
            let [left, top] = [left, top].map(|place| place as usize % self.packing.side());
            self.add_leaf(&self.packing.cut(self.leaves(four), left, top))
        } else {
            let (grid, mut quarters) = (self.sixteenths(level, four), [0; 4]);
            let [x, y] = [left, top].map(|place| (place >> (level - 1) & 1) as usize);
            for (index, quarter) in quarters.iter_mut().enumerate() {
                let four = two_by_two(&grid, x + index % 2, y + index / 2);
                *quarter = self.cut(level - 1, four, (left, top), known, meter)?;
            }
            self.join(level, quarters)
        };
        known.insert((level as u8, four), id);
        Ok(id)
    }

    /// A node turned about its middle.
    fn turned(
        &mut self,
        level: usize,
        id: Id,
        turn: Chart,
        known: &mut FxHashMap<(u8, Id), Id>,
    ) -> Id {
        if id == 0 {
            return 0;
        }
        if let Some(&turned) = known.get(&(level as u8, id)) {
            return turned;
        }
        let place = |x: usize, y: usize, side: usize| {
            let last = side as i64 - 1;
            let (x, y) = turn.apply(2 * x as i64 - last, 2 * y as i64 - last);
            ((x + last) as usize / 2, (y + last) as usize / 2)
        };
        let turned = if level == self.leaf_level() {
            let mut leaf = [0; 256];
            for (x, y, state) in self.packing.cells(self.leaf(id)) {
                let (x, y) = place(x, y, self.packing.side());
                self.packing.set(&mut leaf, y, 1 << x, state);
            }
            self.add_leaf(&leaf)
        } else {
            let mut quarters = [0; 4];
            for (index, quarter) in self.quarters(level, id).into_iter().enumerate() {
                let (x, y) = place(index % 2, index / 2, 2);
                quarters[2 * y + x] = self.turned(level - 1, quarter, turn, known);
            }
            self.join(level, quarters)
        };
        known.insert((level as u8, id), turned);
        turned
    }
}
