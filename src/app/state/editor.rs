//! The tools: what is in hand, what is selected, and what a press or a drag on a cell means.

use super::figure::{Figure, Place, line};
use crate::analysis::advanced;
use crate::app::command::{Command, DocumentCommand, Question, Stamp, new_gesture};
use crate::app::toasts::Toast;
use crate::formats::RuleSpec;
use crate::history::{Edit, Gesture};
use crate::rule::{Neighbourhood, Rule};
use crate::simulation::Frame;
use crate::text::shortened;
use crate::world::{Blend, Edges, MOST_CELLS_WITH_AGES, Pattern, Rect, Turn, World};

/// The topic of the offer to take a stamp's rule.
const STAMP_RULE: &str = "stamp's rule";
/// A stamp with more cells would hold the window up while it ran.
const MOST_CELLS_RUN: u128 = 1_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Figure(Figure),
    Pick,
    Select,
    Pan,
}

#[derive(Clone, Copy)]
pub struct Stroke {
    last: Place,
    state: u8,
    gesture: Gesture,
    /// One that has been in the world goes on across its seams.
    has_entered: bool,
}

#[derive(Clone, Copy)]
pub enum Drag {
    Stroke(Stroke),
    Figure {
        figure: Figure,
        from: Place,
        to: Place,
        state: u8,
    },
    /// `side` is the cells along a pixel, all of which a selection takes or leaves together.
    Select {
        anchor: Place,
        side: u64,
    },
    Move {
        from: Place,
        to: Place,
    },
}

/// Each method that can lead to an edit or a message gives the command for it.
#[derive(Default)]
pub struct Editor {
    pub tool: Tool,
    pub stamp: Option<Stamp>,
    /// Those that the stamp has been through since it was taken or turned.
    pub earlier_phases: Vec<Pattern>,
    /// Whether a place for the stamp is being typed.
    pub asks_place: bool,
    /// It may run over a seam, and goes on at the edge that is joined there.
    pub selection: Option<Rect>,
    pub blend: Blend,
    pub drag: Option<Drag>,
    /// The state that was last chosen to draw with, under whatever rule.
    chosen_state: Option<u8>,
    /// Cells drawn or erased, with their states, that no frame shows yet.
    pub pending_cells: Vec<(Place, u8)>,
}

fn is_inside(edges: Edges, (x, y): Place) -> bool {
    edges.region().contains(x, y)
}

impl Editor {
    /// Forgets all that belongs to one world.
    pub fn let_go(&mut self) {
        (self.selection, self.drag) = (None, None);
        self.pending_cells.clear();
    }

    pub fn take(&mut self, stamp: Stamp, frame: &Frame) -> Command {
        if stamp.pattern.occupied() == 0 {
            return Command::notice(format!("There are no live cells in {}.", stamp.name));
        }
        self.earlier_phases.clear();
        let stamp = self.stamp.insert(stamp);
        let rule = stamp.rule.unwrap_or(frame.rule);
        let lacks_plane =
            (stamp.needs_plane && frame.edges.area().is_some()) || !frame.edges.supports(rule);
        let (wanted, present) = if lacks_plane {
            (
                format!("{} on the plane", shortened(rule)),
                format!("{}, {}", shortened(frame.rule), frame.edges),
            )
        } else if rule == frame.rule {
            return Command::Unsay(STAMP_RULE);
        } else {
            (shortened(rule), shortened(frame.rule))
        };
        let toast = Toast::notice(format!(
            "This pattern is made for {wanted}, and the world follows {present}."
        ));
        let switch = DocumentCommand::SetRuleSpec(RuleSpec {
            rule,
            edges: lacks_plane.then_some(Edges::Plane),
        });
        Command::Say(toast.offering(format!("Switch to {wanted}"), switch).about(STAMP_RULE))
    }

    pub fn drawing_state(&self, rule: Rule) -> u8 {
        let is_on_palette = |&state: &u8| rule.states() > 2 && u16::from(state) < rule.states();
        self.chosen_state.filter(is_on_palette).unwrap_or(1)
    }

    pub fn draw_with(&mut self, state: u8) -> Command {
        self.chosen_state = Some(state);
        self.choose(Tool::Draw)
    }

    /// Draws with the state that is `by` further round the rule's.
    pub fn shift_state(&mut self, by: i32, rule: Rule) -> Command {
        let state = (i32::from(self.drawing_state(rule)) + by).rem_euclid(rule.states().into());
        self.draw_with(state as u8)
    }

    pub fn choose(&mut self, tool: Tool) -> Command {
        (self.tool, self.stamp, self.drag) = (tool, None, None);
        (self.earlier_phases, self.asks_place) = (Vec::new(), false);
        Command::Unsay(STAMP_RULE)
    }

    pub fn next_phase(&mut self, frame: &Frame) -> Command {
        let Some(Stamp { pattern, .. }) = &mut self.stamp else { return Command::Nothing };
        if pattern.occupied() > MOST_CELLS_RUN {
            return Command::notice("This stamp is too large to be run in hand.");
        }
        let mut world = World::holder(frame.rule);
        world.set_generation(frame.generation);
        match advanced(pattern, &world, 1) {
            Ok(next) if next.occupied() == 0 => return Command::notice("The stamp would die."),
            Ok(next) => self.earlier_phases.push(std::mem::replace(pattern, next)),
            Err(error) => return Command::error(error),
        }
        Command::Nothing
    }

    pub fn previous_phase(&mut self) -> Command {
        if let Some((stamp, earlier)) = self.stamp.as_mut().zip(self.earlier_phases.pop()) {
            stamp.pattern = earlier;
        }
        Command::Nothing
    }

    pub fn nudge_selection(&mut self, dx: i64, dy: i64, edges: Edges) -> Option<Command> {
        let from = self.selection.filter(|_| self.tool == Tool::Select)?;
        Some(self.move_selection(from, from.moved(dx, dy), None, edges))
    }

    pub fn turn(&mut self, turn: Turn, frame: &Frame) -> Command {
        let (edges, is_hexagonal) =
            (frame.edges, frame.rule.neighbourhood() == Neighbourhood::Hexagonal);
        if let Some(Stamp { pattern, .. }) = &mut self.stamp {
            if is_hexagonal && pattern.occupied() > MOST_CELLS_WITH_AGES.into() {
                return Command::notice("Hexagons are turned one by one, and these are too many.");
            }
            let turned =
                if is_hexagonal { pattern.turned_on_hexagons(turn) } else { pattern.turned(turn) };
            self.earlier_phases.clear();
            let turned = turned.map(|turned| *pattern = turned);
            return turned.map_or_else(Command::error, |()| Command::Nothing);
        }
        let Some(from) = self.selection else {
            return Command::Nothing;
        };
        if is_hexagonal {
            return Command::notice(
                "A block of hexagons changes its shape as it turns. Cut it and paste it, and turn it in hand.",
            );
        }
        // Rounding towards zero brings a block back to where it was after four turns.
        let shift = (from.width as i64 - from.height as i64) / 2;
        let to = match turn {
            Turn::FlipX | Turn::FlipY => from,
            Turn::Clockwise | Turn::Anticlockwise => {
                Rect::new(from.x + shift, from.y - shift, from.height, from.width)
            }
        };
        self.move_selection(from, to, Some(turn), edges)
    }

    fn move_selection(
        &mut self,
        from: Rect,
        to: Rect,
        turn: Option<Turn>,
        edges: Edges,
    ) -> Command {
        let room: u128 = edges.pieces(to).iter().map(|piece| piece.rect.cell_count()).sum();
        if room < to.cell_count() {
            return Command::notice("The selection would not fit in the world that way.");
        }
        self.selection = Some(to);
        // Its empty margin must not erase what it is moved beside.
        Command::edit(Edit::Move { from, turn, x: to.x, y: to.y, blend: Blend::Add })
    }

    /// A key is a press and a release in one, except that a selection or a figure takes two.
    pub fn use_by_key(&mut self, cell: Place, frame: &Frame) -> Command {
        if self.drag.is_some() {
            return self.release(frame.edges);
        }
        let command = self.press(cell, frame);
        self.drag.take_if(|_| self.tool == Tool::Draw);
        command
    }

    pub fn is_selected(&self, (x, y): Place, edges: Edges) -> bool {
        let mut pieces = self.selection.into_iter().flat_map(|selection| edges.pieces(selection));
        pieces.any(|piece| piece.rect.contains(x, y))
    }

    pub fn press(&mut self, cell: Place, frame: &Frame) -> Command {
        if let Some(stamp) = &self.stamp {
            let Rect { x, y, .. } = stamp.block_at(cell);
            return if is_inside(frame.edges, cell) {
                self.place(x, y, frame)
            } else {
                Command::Nothing
            };
        }
        self.drag = match self.tool {
            Tool::Draw | Tool::Figure(_) if frame.scene.camera.shrink > 0 => {
                return Command::notice("Zoom in to draw: a pixel here is more than one cell.");
            }
            Tool::Draw => {
                let (drawn, gesture) = (self.drawing_state(frame.rule), new_gesture());
                let state = if frame.scene.state_at(cell) == drawn { 0 } else { drawn };
                let stroke = Stroke { last: cell, state, gesture, has_entered: false };
                return self.paint(stroke, vec![cell], frame.edges);
            }
            Tool::Figure(figure) => Some(Drag::Figure {
                figure,
                from: cell,
                to: cell,
                state: self.drawing_state(frame.rule),
            }),
            Tool::Pick => return self.draw_with(frame.scene.state_at(cell)),
            Tool::Select if self.is_selected(cell, frame.edges) => {
                Some(Drag::Move { from: cell, to: cell })
            }
            Tool::Select => {
                self.selection = None;
                Some(Drag::Select { anchor: cell, side: frame.scene.camera.cells_in_a_pixel() })
            }
            Tool::Pan => None,
        };
        Command::Nothing
    }

    /// Puts the stamp's top-left at (x, y).
    pub fn place(&mut self, x: i64, y: i64, frame: &Frame) -> Command {
        let Some(Stamp { pattern, .. }) = self.stamp.clone() else { return Command::Nothing };
        self.asks_place = false;
        let (lost, population) = (pattern.cut_off_by(frame.edges, x, y), pattern.occupied());
        let place = Edit::Place { pattern, x, y, blend: self.blend };
        if lost == 0 {
            return Command::edit(place);
        }
        let plane_is_possible = Edges::Plane.supports(frame.rule);
        Command::Ask(Question::StampCutOff { place, lost, population, plane_is_possible })
    }

    pub fn drag_to(&mut self, cell: Place, edges: Edges) -> Command {
        match self.drag {
            Some(Drag::Stroke(stroke)) => {
                return self.paint(Stroke { last: cell, ..stroke }, line(stroke.last, cell), edges);
            }
            Some(Drag::Select { anchor, side }) if anchor != cell || self.selection.is_some() => {
                let reach = reach_of_selection(anchor, edges);
                let corners = Rect::spanning(anchor, cell);
                let (width, height) = (corners.width - 1 + side, corners.height - 1 + side);
                self.selection = Rect { width, height, ..corners }.intersection(reach);
            }
            Some(Drag::Move { from, .. }) => self.drag = Some(Drag::Move { from, to: cell }),
            Some(Drag::Figure { ref mut to, .. }) => *to = cell,
            Some(Drag::Select { .. }) | None => {}
        }
        Command::Nothing
    }

    pub fn release(&mut self, edges: Edges) -> Command {
        match (self.drag.take(), self.selection) {
            (Some(Drag::Move { from, to }), Some(rect)) if from != to => {
                self.move_selection(rect, rect.moved(to.0 - from.0, to.1 - from.1), None, edges)
            }
            (Some(Drag::Figure { figure, from, to, state }), _) => {
                let stroke = Stroke { last: to, state, gesture: new_gesture(), has_entered: false };
                let command = self.paint(stroke, figure.cells(from, to), edges);
                self.drag = None;
                command
            }
            _ => Command::Nothing,
        }
    }

    fn paint(&mut self, mut stroke: Stroke, cells: Vec<Place>, edges: Edges) -> Command {
        let locate = |(x, y)| {
            stroke.has_entered |= is_inside(edges, (x, y));
            edges.locate(x, y).filter(|_| stroke.has_entered)
        };
        let cells: Vec<Place> = cells.into_iter().filter_map(locate).collect();
        self.drag = Some(Drag::Stroke(stroke));
        if cells.is_empty() {
            return Command::Nothing;
        }
        self.pending_cells.extend(cells.iter().map(|&cell| (cell, stroke.state)));
        DocumentCommand::Edit(Edit::Paint { cells, state: stroke.state }, Some(stroke.gesture))
            .into()
    }
}

/// A drag from inside the world may go over a seam, as far as once round.
fn reach_of_selection(anchor: Place, edges: Edges) -> Rect {
    let region = edges.region();
    if !edges.wraps() || !is_inside(edges, anchor) {
        return region;
    }
    let (across, down) = (region.width as i64 - 1, region.height as i64 - 1);
    Rect::spanning((anchor.0 - across, anchor.1 - down), (anchor.0 + across, anchor.1 + down))
}
