//! The tools: what is in hand, what is selected, and what a press or a drag on a cell means.

use super::App;
use super::action::Action;
use super::command::Command;
use super::messages::Message;
use crate::analysis::decode_apgcode;
use crate::catalog::Entry;
use crate::formats::{self, Format, Opened, ReadOptions};
use crate::history::{Edit, Gesture};
use crate::render::BACKGROUND;
use crate::rule::Rule;
use crate::text::printable;
use crate::world::{Blend, Pattern, Rect, Turn, WorldError};

type Place = (i64, i64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Select,
    Pan,
}

impl Tool {
    pub fn action(self) -> Action {
        match self {
            Self::Draw => Action::DrawTool,
            Self::Select => Action::SelectTool,
            Self::Pan => Action::PanTool,
        }
    }
}

/// A pattern in hand.
#[derive(Clone)]
pub struct Stamp {
    pub name: String,
    pub pattern: Pattern,
    /// The rule that it was made for, if it says.
    rule: Option<Rule>,
}

impl Stamp {
    pub fn from_catalog(entry: &Entry) -> Self {
        Self { name: entry.title.clone(), pattern: entry.pattern.clone(), rule: Some(entry.rule) }
    }

    pub fn from_file(opened: Opened, fallback_name: String) -> Result<Self, WorldError> {
        let (world, name) = (&opened.document.world, opened.document.info.name);
        Ok(Self {
            name: if name.is_empty() { fallback_name } else { printable(&name) },
            pattern: Pattern::from_world(world)?,
            rule: opened.names_rule.then(|| world.rule()),
        })
    }

    /// The block that it covers when held by its middle over a cell.
    pub fn block_at(&self, (x, y): Place) -> Rect {
        let (width, height) = (self.pattern.width(), self.pattern.height());
        Rect::new(x - width as i64 / 2, y - height as i64 / 2, width, height)
    }
}

#[derive(Clone, Copy)]
pub enum Drag {
    Stroke { last: Place, alive: bool, gesture: Gesture },
    Select { anchor: Place },
    Move { from: Place, to: Place },
}

#[derive(Default)]
pub struct Editor {
    pub tool: Tool,
    pub stamp: Option<Stamp>,
    /// On a torus it may run over an edge, and goes on at the opposite one.
    pub selection: Option<Rect>,
    pub blend: Blend,
    pub drag: Option<Drag>,
    /// Cells drawn (true) or erased that no frame shows yet.
    pub wet: Vec<(Place, bool)>,
}

/// The cells on the line from `from` (left out) to `to`, each touching the last.
fn line(from: Place, to: Place) -> Vec<Place> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    // A pan or a zoom in the middle of a stroke can put its ends any distance apart.
    let steps = dx.abs().max(dy.abs()).min(1 << 16);
    let along = |delta: i64, step: i64| (delta as f64 * step as f64 / steps as f64).round() as i64;
    (1..=steps).map(|step| (from.0 + along(dx, step), from.1 + along(dy, step))).collect()
}

impl App {
    pub(super) fn take(&mut self, stamp: Stamp) {
        self.messages.withdraw("rule");
        if stamp.pattern.population() == 0 {
            return self
                .messages
                .add(Message::notice(format!("There are no live cells in {}.", stamp.name)));
        }
        if let Some(rule) = stamp.rule.filter(|&rule| rule != self.frame.rule) {
            let text = format!(
                "This pattern is made for {rule}, and the world follows {}.",
                self.frame.rule
            );
            let offer = Message::notice(text)
                .offering(format!("Switch to {rule}"), Command::SetRule(rule, None));
            self.messages.add(offer.about("rule"));
        }
        self.editor.stamp = Some(stamp);
    }

    pub(super) fn paste(&mut self, text: String) {
        let options = self.read_options();
        self.jobs.spawn("Pasting", move |progress| {
            if let Some(pattern) = decode_apgcode(text.trim()) {
                let name = printable(text.trim());
                return Ok(Command::Take(Stamp { name, pattern: pattern?, rule: None }));
            }
            let options = ReadOptions { progress: progress.clone(), ..options };
            let opened = formats::read(text.as_bytes(), "the clipboard", &options)?;
            Ok(Command::Take(Stamp::from_file(opened, "The pasted pattern".to_owned())?))
        });
    }

    fn copy(&mut self, cut: bool) {
        let cleared = self.editor.selection.filter(|_| cut);
        if let Some(document) = self.selected_document() {
            self.jobs.spawn("Copying", move |progress| {
                let mut text = Vec::new();
                formats::write(&document()?, Format::Rle, &mut text, progress)?;
                Ok(Command::Copied(String::from_utf8(text)?, cleared))
            });
        }
    }

    fn edit(&mut self, edit: Edit) {
        self.queue.push_back(Command::Edit(edit, None));
    }

    pub(super) fn act_on_cells(&mut self, action: Action) {
        match (action, self.editor.selection) {
            (Action::DrawTool, _) => self.choose(Tool::Draw),
            (Action::SelectTool, _) => self.choose(Tool::Select),
            (Action::PanTool, _) => self.choose(Tool::Pan),
            (Action::AddOnPaste, _) => {
                self.editor.blend =
                    if self.editor.blend == Blend::Add { Blend::Replace } else { Blend::Add };
            }
            (Action::Cancel, _) if self.editor.stamp.is_some() => self.choose(self.editor.tool),
            (Action::Cancel, _) => {
                (self.editor.selection, self.editor.drag, self.canvas.cursor) = (None, None, None);
            }
            (Action::SelectAll, _) => {
                self.choose(Tool::Select);
                self.editor.selection = self.frame.scene.bounds.or(self.frame.edges.area());
            }
            (Action::UseTool, _) => self.use_tool_by_key(),
            (Action::Copy | Action::Cut, _) => self.copy(action == Action::Cut),
            (Action::RotateRight, _) => self.turn(Turn::Clockwise),
            (Action::RotateLeft, _) => self.turn(Turn::Anticlockwise),
            (Action::FlipX, _) => self.turn(Turn::FlipX),
            (Action::FlipY, _) => self.turn(Turn::FlipY),
            (Action::ClearInside, Some(rect)) => self.edit(Edit::Clear(rect)),
            (Action::ClearOutside, Some(rect)) => self.edit(Edit::ClearOutside(rect)),
            (Action::Invert, Some(rect)) => self.edit(Edit::Invert(rect)),
            (Action::FillSelection, Some(rect)) => {
                let soup = self.next_soup();
                self.edit(Edit::Fill(rect, soup));
            }
            _ => {}
        }
    }

    fn choose(&mut self, tool: Tool) {
        (self.editor.tool, self.editor.stamp, self.editor.drag) = (tool, None, None);
        self.messages.withdraw("rule");
    }

    fn turn(&mut self, turn: Turn) {
        if let Some(stamp) = &mut self.editor.stamp {
            match stamp.pattern.turned(turn) {
                Ok(pattern) => stamp.pattern = pattern,
                Err(error) => self.messages.add(Message::error(error)),
            }
        } else if let Some(from) = self.editor.selection {
            // Rounding towards zero brings a block back to where it was after four turns.
            let shift = (from.width as i64 - from.height as i64) / 2;
            let to = match turn {
                Turn::FlipX | Turn::FlipY => from,
                _ => Rect::new(from.x + shift, from.y - shift, from.height, from.width),
            };
            self.move_selection(from, to, Some(turn));
        }
    }

    fn move_selection(&mut self, from: Rect, to: Rect, turn: Option<Turn>) {
        let room =
            self.frame.edges.pieces(to).iter().map(|(piece, _)| piece.cell_count()).sum::<u128>();
        if room < to.cell_count() {
            return self
                .messages
                .add(Message::notice("The selection would not fit in the world that way."));
        }
        self.edit(Edit::Move { from, turn, x: to.x, y: to.y, blend: self.editor.blend });
        self.editor.selection = Some(to);
    }

    fn use_tool_by_key(&mut self) {
        let cell = self.canvas.pointed_cell().unwrap_or(self.canvas.camera.middle());
        self.canvas.cursor = Some(cell);
        if self.editor.drag.is_none() {
            self.press(cell);
            if self.editor.tool == Tool::Select {
                return;
            }
        }
        self.release();
    }

    pub(super) fn is_selected(&self, (x, y): Place) -> bool {
        let pieces = self
            .editor
            .selection
            .into_iter()
            .flat_map(|selection| self.frame.edges.pieces(selection));
        pieces.into_iter().any(|(piece, _)| piece.contains(x, y))
    }

    fn is_inside(&self, (x, y): Place) -> bool {
        self.frame.edges.area().is_none_or(|area| area.contains(x, y))
    }

    fn looks_alive(&self, (x, y): Place) -> bool {
        let (picture, negative) = (&self.frame.scene.picture, self.frame.scene.negative);
        picture.index_of(x, y).is_some_and(|index| (picture.inks[index] != BACKGROUND) != negative)
    }

    pub(super) fn press(&mut self, cell: Place) {
        if let Some(stamp) = &self.editor.stamp {
            if self.is_inside(cell) {
                let Rect { x, y, .. } = stamp.block_at(cell);
                self.edit(Edit::Place {
                    pattern: stamp.pattern.clone(),
                    x,
                    y,
                    blend: self.editor.blend,
                });
            }
            return;
        }
        self.editor.drag = match self.editor.tool {
            Tool::Draw if self.canvas.camera.shrink > 0 => {
                self.messages
                    .add(Message::notice("Zoom in to draw: a pixel here is more than one cell."));
                None
            }
            Tool::Draw => {
                let (alive, gesture) = (!self.looks_alive(cell), self.new_gesture());
                self.paint(vec![cell], alive, gesture);
                Some(Drag::Stroke { last: cell, alive, gesture })
            }
            Tool::Select if self.is_selected(cell) => Some(Drag::Move { from: cell, to: cell }),
            Tool::Select => {
                self.editor.selection = None;
                Some(Drag::Select { anchor: cell })
            }
            Tool::Pan => None,
        };
    }

    pub(super) fn drag_to(&mut self, cell: Place) {
        match &mut self.editor.drag {
            Some(Drag::Stroke { last, alive, gesture }) => {
                let (cells, alive, gesture) =
                    (line(std::mem::replace(last, cell), cell), *alive, *gesture);
                self.paint(cells, alive, gesture);
            }
            Some(Drag::Select { anchor }) if *anchor != cell || self.editor.selection.is_some() => {
                let (anchor, dragged) = (*anchor, Rect::spanning(*anchor, cell));
                self.editor.selection = match self.frame.edges.area() {
                    // A drag from inside a torus may go over its edge, as far as once round.
                    Some(area) if self.frame.edges.wraps() && self.is_inside(anchor) => {
                        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
                        let reach = Rect::spanning(
                            (anchor.0 - right, anchor.1 - bottom),
                            (anchor.0 + right, anchor.1 + bottom),
                        );
                        dragged.intersection(reach)
                    }
                    area => dragged.intersection(area.unwrap_or(Rect::EVERYWHERE)),
                };
            }
            Some(Drag::Move { to, .. }) => *to = cell,
            _ => {}
        }
    }

    pub(super) fn release(&mut self) {
        if let (Some(Drag::Move { from, to }), Some(rect)) =
            (self.editor.drag.take(), self.editor.selection)
            && from != to
        {
            self.move_selection(rect, rect.moved(to.0 - from.0, to.1 - from.1), None);
        }
    }

    fn paint(&mut self, mut cells: Vec<Place>, alive: bool, gesture: Gesture) {
        cells.retain(|&cell| self.is_inside(cell));
        if !cells.is_empty() {
            self.editor.wet.extend(cells.iter().map(|&cell| (cell, alive)));
            self.queue.push_back(Command::Edit(Edit::Paint { cells, alive }, Some(gesture)));
        }
    }
}
