//! Rules that are tables of blocks: MAP's, and Wolfram's.

use eframe::egui::{Button, DragValue, Grid, Ui, Vec2, vec2};

use super::counts::NewRule;
use super::picture::{bit_at, block_button};
use crate::rule::{CENTRE, Rule};

const PLACES: [[&str; 3]; 3] = [
    ["North-west", "North", "North-east"],
    ["West", "The cell", "East"],
    ["South-west", "South", "South-east"],
];

/// Its 512 entries are too many to show, so one is chosen by drawing its block.
#[derive(Default)]
pub struct MapControls {
    block: u16,
}

impl MapControls {
    pub fn show(&mut self, ui: &mut Ui, rule: Rule) -> NewRule {
        let read = rule.neighbourhood().mask() | CENTRE;
        self.block &= read;
        ui.label("Draw a block, then choose its outcome");
        let shown = ui.horizontal(|ui| {
            Grid::new("block")
                .min_col_width(0.0)
                .spacing([2.0, 2.0])
                .show(ui, |ui| self.cells(ui, read));
            let tip = "Whether the middle cell of this block is alive in the next generation";
            ui.checkbox(&mut rule.next(self.block), "The middle is alive next")
                .on_hover_text(tip)
                .changed()
        });
        shown.inner.then(|| rule.with_flipped(self.block))
    }

    fn cells(&mut self, ui: &mut Ui, read: u16) {
        for (row, places) in (0..).zip(PLACES) {
            for (column, place) in (0..).zip(places) {
                let bit = bit_at(row, column);
                let mut button = Button::new("").min_size(Vec2::splat(22.0));
                if self.block & bit != 0 {
                    button = button.selected(true).fill(ui.visuals().text_color());
                }
                let button = ui.add_visible(read & bit != 0, button).accessible_name(place);
                self.block ^= if button.on_hover_text(place).clicked() { bit } else { 0 };
            }
            ui.end_row();
        }
    }
}

pub fn wolfram(ui: &mut Ui, rule: Rule) -> NewRule {
    let before = rule.wolfram_number()?;
    let mut number = before;
    ui.label("Birth: the three cells above");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for above in (1..8).rev() {
            let (name, is_on) = (format!("Birth under {above:03b}"), before >> above & 1 == 1);
            let button = block_button(ui, above << 6, 0b111 << 6 | CENTRE, &name, is_on);
            number ^= u8::from(button.on_hover_text(name).clicked()) << above;
        }
    });
    ui.horizontal(|ui| {
        ui.label("Number");
        let field = DragValue::new(&mut number).range(0..=254).speed(2).update_while_editing(false);
        ui.add(field)
            .accessible_name("Wolfram's number")
            .on_hover_text("An even number, from 0 to 254");
    });
    (number & !1 != before).then(|| Rule::wolfram(number & !1))
}
