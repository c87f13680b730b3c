//! A note in the world's corner while a stamp is in hand: its forecast, or a field for its place.

use eframe::egui::{
    Area, Context, Frame, Id, Key, Order, RichText, TextEdit, TextWrapMode, Ui, vec2,
};

use super::view::View;
use super::widgets::error_text;
use crate::app::command::{Action, Command, DocumentCommand, ToolAction};

#[derive(Default)]
pub struct StampNote {
    /// While a place is being typed.
    typed: Option<String>,
    is_refused: bool,
}

impl StampNote {
    pub fn show(&mut self, ctx: &Context, view: &View, commands: &mut Vec<Command>) {
        let (editor, canvas) = (&view.document.editor, view.document.viewport.rect);
        let forecast = view.document.workbench.forecast();
        if !editor.asks_place {
            *self = Self::default();
        }
        if !editor.asks_place && forecast.is_none() {
            return;
        }
        let area = Area::new(Id::unique("stamp"))
            .order(Order::Middle)
            .interactable(editor.asks_place)
            .fade_in(false);
        area.fixed_pos(canvas.left_top() + vec2(6.0, 6.0)).show(ctx, |ui| {
            let style = ui.style_mut();
            (style.wrap_mode, style.interaction.selectable_labels) =
                (Some(TextWrapMode::Extend), false);
            Frame::popup(ui.style()).show(ui, |ui| match forecast {
                Some(forecast) if !editor.asks_place => {
                    ui.label(RichText::new(format!("Placed here: {}", forecast.phrase)).strong());
                    if view.document.workbench.placements.is_none() {
                        let key = |action| Action::Tools(action).main_key(ctx);
                        let (phase, place) = (key(ToolAction::NextPhase), key(ToolAction::PlaceAt));
                        ui.weak(format!(
                            "Arrows nudge, {phase} changes its phase, {place} types a place"
                        ));
                    }
                }
                _ => self.place_field(ui, commands),
            });
        });
    }

    fn place_field(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let (is_new, typed) = (self.typed.is_none(), self.typed.get_or_insert_default());
        let field = ui.horizontal(|ui| {
            ui.label("Top-left at");
            ui.add(TextEdit::singleline(typed).hint_text("x, y").desired_width(130.0))
        });
        let field = field.inner.accessible_name("The stamp's place");
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            let place = place_in(typed);
            commands.extend(place.map(|(x, y)| DocumentCommand::PlaceAt(x, y).into()));
            self.is_refused = place.is_none();
            field.request_focus();
        } else if field.lost_focus() {
            commands.push(Command::action(ToolAction::PlaceAt));
        } else if is_new || ui.is_sizing_pass() || !field.has_focus() {
            field.request_focus();
        }
        if self.is_refused {
            error_text(ui, "Give two whole numbers: 12, -5");
        }
    }
}

/// As the status line shows one, or with a comma or a space between.
fn place_in(text: &str) -> Option<(i64, i64)> {
    let text = text.replace(['(', ')', '\u{2009}'], "");
    let (x, y) = text.split_once(',').or_else(|| text.trim().split_once(' '))?;
    x.trim().parse().ok().zip(y.trim().parse().ok())
}
