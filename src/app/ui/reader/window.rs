//! The reader, which lays out only the rows in view.

use std::sync::Arc;

use eframe::egui::{
    Align, Align2, Button, Context, Hyperlink, Id, Key, Layout, RichText, ScrollArea, TextEdit,
    TextStyle, TextWrapMode, Ui, Vec2, Window, vec2,
};

use super::text::{Piece, ReadableText};
use crate::app::command::Command;
use crate::formats::Info;
use crate::text::{counted, grouped, printable};

pub struct Reader {
    /// What `page` was made from.
    info: Arc<Info>,
    page: ReadableText,
    sought: String,
    /// The number of the match that is shown.
    current: usize,
    scroll_to: Option<usize>,
}

impl Reader {
    pub fn new(info: &Arc<Info>) -> Self {
        let (info, page) = (Arc::clone(info), ReadableText::new(info));
        Self { info, page, sought: String::new(), current: 0, scroll_to: Some(0) }
    }

    /// Whether it is still open. It follows the world on show.
    pub fn show(&mut self, ctx: &Context, info: &Arc<Info>, commands: &mut Vec<Command>) -> bool {
        if !Arc::ptr_eq(&self.info, info) {
            *self = Self::new(info);
        }
        let name: String = info.name.chars().take(50).collect();
        let title = if name.is_empty() {
            "Comments".to_owned()
        } else {
            format!("Comments: {}", printable(&name))
        };
        let (screen, mut is_open) = (ctx.content_rect(), true);
        Window::new(title)
            .id(Id::unique("the reader of comments"))
            .open(&mut is_open)
            .collapsible(false)
            .pivot(Align2::RIGHT_CENTER)
            .default_pos(screen.right_center() - vec2(12.0, 0.0))
            .default_size(vec2(680.0, 640.0).min(screen.size() * 0.72))
            .min_size([400.0, 140.0])
            .show(ctx, |ui| {
                ui.horizontal(|ui| self.bar(ui, commands));
                ui.separator();
                self.rows(ui);
            });
        is_open
    }

    fn bar(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let field = TextEdit::singleline(&mut self.sought).hint_text("Find").return_key(None);
        let field = ui.add(field.desired_width(120.0)).accessible_name("Find in the comments");
        if field.changed() {
            self.page.find(&self.sought);
            (self.current, self.scroll_to) = (0, self.page.row_of_match(0));
        }
        let count = self.page.matches();
        let (enter, shift) =
            ui.input(|input| (input.key_pressed(Key::Enter), input.modifiers.shift));
        if !self.sought.is_empty() {
            for (label, tip, is_back) in
                [("Previous", "Shift+Enter", true), ("Next", "Enter", false)]
            {
                let button = ui.add_enabled(count > 0, Button::new(label)).on_hover_text(tip);
                if count > 0 && (button.clicked() || field.has_focus() && enter && shift == is_back)
                {
                    self.current = (self.current + if is_back { count - 1 } else { 1 }) % count;
                    self.scroll_to = self.page.row_of_match(self.current);
                }
            }
        }
        ui.weak(match count as u64 {
            _ if self.sought.is_empty() => counted(self.info.comments.len() as u64, "line"),
            0 => "Not found".to_owned(),
            count => format!("{} of {}", grouped(self.current as u64 + 1), grouped(count)),
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Copy all").clicked() {
                let said = vec![Command::notice("Copied the comments.")];
                commands.push(Command::CopyText(self.page.text().to_owned(), said));
            }
        });
    }

    fn rows(&mut self, ui: &mut Ui) {
        let font = TextStyle::Monospace.resolve(ui.style());
        let (width, height) = ui.fonts_mut(|fonts| {
            (fonts.glyph_width(&font, 'm'), fonts.row_height(&font).ceil() + 2.0)
        });
        let room = ui.available_width() - ui.spacing().scroll.allocated_width();
        self.page.wrap(((room / width) as usize).max(20) - 1);
        let style = ui.style_mut();
        (style.spacing.item_spacing, style.spacing.interact_size.y) = (Vec2::ZERO, height);
        (style.interaction.selectable_labels, style.url_in_tooltip) = (true, true);
        style.wrap_mode = Some(TextWrapMode::Extend);
        // Letters from other fonts may be wider than their columns.
        let mut area = ScrollArea::both().auto_shrink(false);
        if let Some(row) = self.scroll_to.take() {
            let top = row as f32 * height - ui.available_height() / 3.0;
            area = area.vertical_scroll_offset(top.max(0.0));
        }
        area.show_rows(ui, height, self.page.rows(), |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| self.page.pieces(row).for_each(|piece| self.piece(ui, &piece)));
            }
        });
    }

    fn piece(&self, ui: &mut Ui, piece: &Piece) {
        let (mut text, visuals) = (RichText::new(piece.text).monospace(), ui.visuals());
        if let Some(number) = piece.found {
            let strength = if number == self.current { 0.55 } else { 0.2 };
            text = text.background_color(visuals.warn_fg_color.gamma_multiply(strength));
        }
        match piece.link {
            Some(address) => ui.add(Hyperlink::from_label_and_url(text.underline(), address)),
            None => ui.label(text),
        };
    }
}
