//! The rule explorer: the present view, run under each rule that differs by one count.

use std::sync::mpsc::{Receiver, sync_channel};
use std::time::Duration;

use eframe::egui::{Context, Grid, TextureHandle, Ui, Window, vec2};

use super::App;
use super::command::Command;
use super::widgets::{texture, tile};
use crate::history::{History, Revision};
use crate::render::{Picture, Shading};
use crate::rule::Rule;
use crate::world::{Edges, Pattern, Rect, World, WorldError};

/// A preview runs this many generations, then starts again from the world as it is by then.
const GENERATIONS: u64 = 60;
const FRAME: Duration = Duration::from_millis(100);
/// The most cells along a side of what a preview shows, and of a world that it runs whole.
const MOST_SHOWN: u64 = 128;
const MOST_RUN: u64 = 512;

/// The births first, then the survivals.
fn variants(rule: Rule) -> impl Iterator<Item = Rule> {
    (0..18).map(move |bit| {
        Rule::from_masks(
            rule.birth_mask() ^ (1u32 << bit) as u16,
            rule.survival_mask() ^ ((1u32 << bit) >> 9) as u16,
        )
    })
}

/// A world small enough to run eighteen times over, and where `shown` lies in it.
fn excerpt(history: &History, shown: Rect) -> Result<(World, Rect), WorldError> {
    let world = history.world();
    if world.edges().area().is_some_and(|area| area.width.max(area.height) <= MOST_RUN) {
        return Ok((world.clone(), shown));
    }
    // Nothing from further away can reach what is shown in time.
    let near = shown.grown(GENERATIONS);
    let edges = Edges::Bounded { rows: near.height as u32, cols: near.width as u32 };
    let mut excerpt = world.blank(world.rule(), edges)?;
    excerpt.place(&Pattern::from_region(world, near)?, 0, 0)?;
    Ok((excerpt, shown.moved(-near.x, -near.y)))
}

/// What the previews started from, and their frames.
type Film = ((Revision, Shading), Receiver<Vec<Picture>>);

#[derive(Default)]
pub struct Explorer {
    film: Option<Film>,
    textures: Vec<TextureHandle>,
}

impl App {
    fn start_previews(&mut self, ctx: &Context) -> Receiver<Vec<Picture>> {
        let area = self.frame.edges.area().unwrap_or(Rect::EVERYWHERE);
        let visible = self.canvas.camera.visible().intersection(area).unwrap_or(area);
        let (width, height) = (visible.width.min(MOST_SHOWN), visible.height.min(MOST_SHOWN));
        let shown = Rect {
            width,
            height,
            ..visible
                .moved((visible.width - width) as i64 / 2, (visible.height - height) as i64 / 2)
        };
        let start = self.worker.look(move |history| excerpt(history, shown));
        let ((sender, frames), shading, ctx) =
            (sync_channel(1), self.settings.shading, ctx.clone());
        std::thread::spawn(move || {
            let (world, shown) = start.recv().ok()?.ok()?;
            let mut worlds = vec![world.clone(); 18];
            worlds
                .iter_mut()
                .zip(variants(world.rule()))
                .try_for_each(|(world, rule)| world.set_rule(rule))
                .ok()?;
            for _ in 0..=GENERATIONS {
                let draw = |world: &World| {
                    let mut picture = Picture::of(world, shown, 0, shading);
                    if world.rule().is_born(0) {
                        picture.calm();
                    }
                    picture
                };
                sender.send(worlds.iter().map(draw).collect()).ok()?;
                ctx.request_repaint();
                worlds.iter_mut().try_for_each(|world| world.step(1)).ok()?;
                std::thread::sleep(FRAME);
            }
            ctx.request_repaint_after(FRAME);
            Some(())
        });
        frames
    }

    pub(super) fn explorer_window(&mut self, ctx: &Context) {
        let Some(mut explorer) = self.explorer.take() else {
            return;
        };
        let source = (self.frame.revision.clone(), self.settings.shading);
        let current = explorer.film.take().filter(|film| film.0 == source);
        let frames = current.map_or_else(|| self.start_previews(ctx), |film| film.1);
        match frames.try_recv() {
            Err(std::sync::mpsc::TryRecvError::Disconnected) => ctx.request_repaint_after(FRAME),
            received => {
                if let Ok(pictures) = received {
                    let colours = self.settings.shading.colours();
                    explorer.textures = pictures
                        .iter()
                        .map(|picture| texture(ctx, picture, &colours, true))
                        .collect();
                }
                explorer.film = Some((source, frames));
            }
        }
        let mut open = true;
        let window = Window::new("What if?").open(&mut open).collapsible(false).resizable(false);
        window.default_pos(self.canvas.rect.left_top()).show(ctx, |ui| {
            ui.label(format!(
                "The view under each rule that differs from {} by one count. Click one to take it.",
                self.frame.rule
            ));
            Grid::new("variants")
                .spacing([4.0, 4.0])
                .show(ui, |ui| self.previews(ui, &explorer.textures));
        });
        self.explorer = open.then_some(explorer);
    }

    fn previews(&mut self, ui: &mut Ui, textures: &[TextureHandle]) {
        let (present, width) =
            (self.frame.rule, (ui.ctx().content_rect().width() / 9.0).clamp(96.0, 132.0));
        for (index, (rule, texture)) in variants(present).zip(textures).enumerate() {
            let (what, was_on) = match index as u8 {
                count @ 0..9 => (format!("birth on {count}"), present.is_born(count)),
                count => (format!("survival on {}", count - 9), present.survives(count - 9)),
            };
            let change = format!("{} {what}", if was_on { "no" } else { "also" });
            ui.add_enabled_ui(!(rule.is_born(0) && self.frame.edges == Edges::Plane), |ui| {
                let button = tile(
                    ui,
                    texture,
                    self.settings.shading,
                    &change,
                    vec2(width, width * 0.7 + 20.0),
                    false,
                );
                if button
                    .on_hover_text(rule.to_string())
                    .on_disabled_hover_text(super::panels::NO_BIRTH_ZERO)
                    .clicked()
                {
                    self.queue.push_back(Command::SetRule(rule, None));
                }
            });
            if index % 6 == 5 {
                ui.end_row();
            }
        }
    }
}
