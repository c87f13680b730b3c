//! Larger than Life's sliders, and the picture of its neighbourhood.

use std::ops::RangeInclusive;

use eframe::egui::{
    Color32, ColorImage, ComboBox, DragValue, Grid, Image, Slider, Stroke, TextureHandle,
    TextureOptions, Ui, Vec2,
};

use super::counts::NewRule;
use crate::app::ui::theme;
use crate::app::ui::widgets::{GestureTracker, labelled};
use crate::history::Gesture;
use crate::rule::{FarRule, FarShape, Rule};
use crate::world::Rect;

/// Sliders whose drags are each one step of Undo.
pub struct Sliders<'a> {
    pub gestures: &'a mut GestureTracker,
    /// Set if one was changed.
    pub gesture: &'a mut Option<Gesture>,
}

impl Sliders<'_> {
    /// A slider with its number. A logarithmic one gives most of its length to the small values.
    fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        value: &mut u32,
        range: RangeInclusive<u32>,
        logarithmic: bool,
    ) {
        ui.spacing_mut().slider_width = 104.0;
        let slider = Slider::new(value, range.clone()).logarithmic(logarithmic).show_value(false);
        let slider = ui.add(slider.smart_aim(false)).accessible_name(name);
        let number = DragValue::new(value).range(range).update_while_editing(false);
        let number = ui.add(number).accessible_name(format!("{name}, as a number"));
        for control in [slider, number] {
            let gesture = self.gestures.of(&control);
            if control.on_hover_text(name).changed() {
                *self.gesture = Some(gesture);
            }
        }
    }

    /// Gives the number of states, if it was changed.
    pub fn states(&mut self, ui: &mut Ui, before: u16) -> Option<u16> {
        let mut states = before.into();
        ui.horizontal(|ui| {
            ui.label("States");
            self.show(ui, "Number of states", &mut states, 2..=256, true);
        });
        Some(states as u16).filter(|&states| states != before)
    }

    /// The lowest and the highest count of all. Gaps between them stay.
    fn ends(
        &mut self,
        ui: &mut Ui,
        half: &str,
        counts: &mut Vec<RangeInclusive<u32>>,
        possible: &RangeInclusive<u32>,
    ) {
        let first = counts.first().map_or(*possible.start(), |first| *first.start());
        let last = counts.last().map_or(first, |last| *last.end());
        let (mut lowest, mut highest) = (first, last);
        labelled(ui, &format!("{half} from"), |ui| {
            self.show(ui, &format!("{half} lowest"), &mut lowest, possible.clone(), false);
        });
        labelled(ui, "to", |ui| {
            self.show(ui, &format!("{half} highest"), &mut highest, possible.clone(), false);
        });
        if lowest != first {
            *counts = with_ends(counts, lowest, highest.max(lowest));
        } else if highest != last {
            *counts = with_ends(counts, lowest.min(highest), highest);
        }
    }
}

fn with_ends(
    counts: &[RangeInclusive<u32>],
    lowest: u32,
    highest: u32,
) -> Vec<RangeInclusive<u32>> {
    let gaps = counts.windows(2).map(|pair| (*pair[0].end(), *pair[1].start()));
    let (mut kept, mut start) = (Vec::new(), lowest);
    for (end, next) in gaps.filter(|&(end, next)| lowest <= end && next <= highest) {
        kept.push(std::mem::replace(&mut start, next)..=end);
    }
    kept.push(start..=highest);
    kept
}

/// The counts that a rule allows for birth, and for survival.
fn possible(far: &FarRule) -> [RangeInclusive<u32>; 2] {
    // A cell that counts itself cannot have none, and Golly has no B0 beside that or decay.
    let own = u32::from(far.counts_itself);
    [u32::from(far.counts_itself || far.states > 2)..=far.most(), own..=far.most()]
}

/// After a change of neighbourhood, the counts keep their shares of it.
fn rescale(new: &mut FarRule, old: &FarRule) {
    let (most, possible) = (u64::from(new.most()), possible(new));
    for (counts, possible) in [&mut new.birth, &mut new.survival].into_iter().zip(possible) {
        let scaled = |count: u32| {
            let share = (2 * u64::from(count) * most / u64::from(old.most().max(1))).div_ceil(2);
            (share as u32).clamp(*possible.start(), *possible.end())
        };
        *counts =
            counts.iter().map(|range| scaled(*range.start())..=scaled(*range.end())).collect();
    }
}

pub fn show(
    ui: &mut Ui,
    old: &'static FarRule,
    mut sliders: Sliders,
    picture: &mut ShapePicture,
) -> NewRule {
    let mut new = old.clone();
    ui.horizontal(|ui| {
        picture.show(ui, old);
        ui.vertical(|ui| {
            let menu =
                ComboBox::from_id_salt("shape").selected_text(old.shape.name()).height(420.0);
            let menu = menu.show_ui(ui, |ui| {
                for shape in FarShape::NAMED {
                    ui.selectable_value(&mut new.shape, shape.clone(), shape.name());
                }
            });
            menu.response
                .accessible_name("Neighbourhood")
                .on_hover_text("The shape of the neighbourhood");
            ui.checkbox(&mut new.counts_itself, "Counts itself")
                .on_hover_text("A live cell is one of its own neighbours");
        });
    });
    Grid::new("far").num_columns(2).spacing([6.0, 2.0]).show(ui, |ui| {
        // A shape that is spelled out cell by cell has the range that it was spelled for.
        if FarShape::NAMED.contains(&old.shape) {
            labelled(ui, "Range", |ui| sliders.show(ui, "Range", &mut new.range, 1..=500, true));
        }
        let [birth, survival] = possible(old);
        sliders.ends(ui, "Birth", &mut new.birth, &birth);
        sliders.ends(ui, "Survival", &mut new.survival, &survival);
        let mut states = new.states.into();
        labelled(ui, "States", |ui| {
            sliders.show(ui, "Number of states", &mut states, 2..=256, true);
        });
        new.states = states as u16;
    });
    if (new.range, &new.shape, new.counts_itself) != (old.range, &old.shape, old.counts_itself) {
        rescale(&mut new, old);
    }
    (new != *old).then(|| Rule::far(new))
}

/// The weights of the cells round one, and the rule that they were drawn for.
#[derive(Default)]
pub struct ShapePicture(Option<(&'static FarRule, TextureHandle)>);

impl ShapePicture {
    fn show(&mut self, ui: &mut Ui, far: &'static FarRule) {
        self.0.take_if(|(drawn, _)| (drawn.range, &drawn.shape) != (far.range, &far.shape));
        let (_, texture) = self.0.get_or_insert_with(|| {
            // A wide one is sampled.
            let reach = i64::from(Rule::far(far.clone()).map_or(far.range, Rule::range));
            let (stride, side) = (reach / 32 + 1, 2 * (reach / (reach / 32 + 1)) as u64 + 1);
            let places = Rect::new(-(side as i64) / 2, -(side as i64) / 2, side, side).places();
            let weights: Vec<i32> =
                places.map(|(dx, dy)| far.weight(dx * stride, dy * stride, false)).collect();
            let heaviest = weights.iter().map(|weight| weight.abs()).max().unwrap_or(1).max(1);
            let pixel =
                |weight: &i32| Color32::WHITE.gamma_multiply(weight.abs() as f32 / heaviest as f32);
            let image = ColorImage::new([side as usize; 2], weights.iter().map(pixel).collect());
            (far, ui.ctx().load_texture("neighbourhood", image, TextureOptions::NEAREST))
        });
        let image = Image::new((texture.id(), Vec2::splat(55.0))).tint(theme::accent(ui));
        let image = image.bg_fill(ui.visuals().extreme_bg_color).alt_text("The neighbourhood");
        let picture = ui.add(image);
        mark_cells(ui, picture.rect, texture.resolution()[0]);
        picture.on_hover_text(format!("The cells that are counted: {} at most", far.most()));
    }
}

/// Lines between the `side` x `side` cells, or every few where they are small, and the middle one.
fn mark_cells(ui: &Ui, rect: eframe::egui::Rect, side: usize) {
    let (painter, ground) = (ui.painter(), ui.visuals().extreme_bg_color);
    let (cell, line) = (rect.width() / side as f32, Stroke::new(0.7, ground));
    let every = (4.0 / cell).ceil() as usize | 1;
    for index in ((side / 2 - every / 2) % every..side).step_by(every) {
        let along = index as f32 * cell;
        painter.vline(rect.left() + along, rect.y_range(), line);
        painter.hline(rect.x_range(), rect.top() + along, line);
    }
    let radius = (0.4 * cell).clamp(2.5, 5.0);
    painter.circle(
        rect.center(),
        radius,
        ui.visuals().strong_text_color(),
        Stroke::new(1.0, ground),
    );
}
