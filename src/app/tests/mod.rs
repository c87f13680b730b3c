//! The window, driven by its labels as a person would drive it.

mod editing;
mod files;
mod robustness;
mod rules;
mod running;
mod teaching;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Ui};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use tempfile::TempDir;

use super::App;
use super::settings::{Home, Settings};
use crate::formats::Document;
use crate::launch::{Launch, Pace};
use crate::rule::Rule;
use crate::world::{Edges, Rect, Soup, Symmetry, World};

const SAMPLE: &str = include_str!("../../../tests/data/cases/sample.ca");
const BLINKER: [(i64, i64); 3] = [(4, 5), (5, 5), (6, 5)];
const CTRL: Modifiers = Modifiers::COMMAND;

/// A paused 20 x 30 torus with these cells.
fn launch_with(cells: &[(i64, i64)]) -> Launch {
    let mut world = World::new(Rule::LIFE, Edges::Torus { rows: 20, cols: 30 }).unwrap();
    for &(x, y) in cells {
        world.set_age(x, y, 1).unwrap();
    }
    Launch {
        document: Document::new(world),
        path: None,
        notices: Vec::new(),
        soup: Soup { density: 0.3, seed: 1, symmetry: Symmetry::None },
        size: (20, 30),
        pace: Pace::Delay(Duration::ZERO),
        paused: true,
        iterations: None,
        output: None,
        force: false,
        quit: false,
        palette: None,
        scale: None,
        history_budget: 1 << 20,
    }
}

struct Window {
    harness: Harness<'static, Option<App>>,
    /// Holds its settings, its recovery files and whatever the test saves.
    folder: Rc<TempDir>,
}

impl Window {
    fn with(cells: &[(i64, i64)]) -> Self {
        Self::open(launch_with(cells), &Rc::new(TempDir::new().unwrap()))
    }

    fn open(launch: Launch, folder: &Rc<TempDir>) -> Self {
        let place = |name| folder.path().join(name);
        let home = Home { settings: place("settings.json"), recovery: place("recovery") };
        let mut start = Some((launch, home));
        let show = move |ui: &mut Ui, app: &mut Option<App>| {
            if let Some((launch, home)) = start.take() {
                let settings = Settings::load(&home.settings);
                app.insert(App::new(launch, settings, Some(home), ui.ctx())).files.system_dialogs =
                    false;
            }
            let app = app.as_mut().unwrap();
            app.logic(ui.ctx());
            app.ui(ui);
        };
        let builder = Harness::builder().with_size([1280.0, 1500.0]).with_step_dt(1.0 / 60.0);
        let mut window =
            Self { harness: builder.build_ui_state(show, None), folder: folder.clone() };
        window.settle();
        window
    }

    fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    fn app_mut(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    #[track_caller]
    fn wait_for(&mut self, what: &str, condition: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        self.harness.step();
        while !condition(self) {
            assert!(started.elapsed() < Duration::from_mins(1), "never happened: {what}");
            std::thread::sleep(Duration::from_millis(1));
            self.harness.step();
        }
    }

    /// Until the worker and the jobs have done all that they were asked, and it is on screen.
    #[track_caller]
    fn settle(&mut self) {
        for _ in 0..3 {
            self.wait_for("quiet", |window| {
                let app = window.app();
                app.frame.handled == app.worker.sent && app.queue.is_empty() && app.jobs.is_idle()
            });
        }
    }

    fn world(&mut self) -> World {
        let world = self.app_mut().worker.copy_world().recv().unwrap();
        self.settle();
        world
    }

    fn cells(&mut self) -> Vec<(i64, i64)> {
        self.world().cells().map(|cell| (cell.x, cell.y)).collect()
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn expect(&mut self, text: &str) {
        self.wait_for(text, |window| window.shows(text));
    }

    /// The last with this label, which is the one on top.
    #[track_caller]
    fn control<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.harness.get_all_by_label(label).next_back().unwrap()
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.control(label).click();
        self.settle();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    #[track_caller]
    fn enter(&mut self, field: &str, text: &str) {
        self.control(field).focus();
        self.settle();
        self.press(CTRL, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.key(Key::Enter);
    }

    /// Answers the field that stands in for the file dialog.
    fn enter_path(&mut self, path: &Path) {
        self.enter("Path", path.to_str().unwrap());
    }

    fn point_of(&self, (x, y): (i64, i64)) -> Pos2 {
        self.app().canvas.rect_of(Rect::new(x, y, 1, 1)).center()
    }

    fn hover(&mut self, cell: (i64, i64)) {
        self.harness.hover_at(self.point_of(cell));
        self.settle();
    }

    fn drag_through(&mut self, points: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.harness.hover_at(points[0]);
        self.harness.event(button(points[0], true));
        for &point in &points[1..] {
            self.harness.hover_at(point);
            self.settle();
        }
        self.harness.event(button(points[points.len() - 1], false));
        self.settle();
    }

    fn drag(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.drag_through(&[self.point_of(from), self.point_of(to)]);
    }

    fn click_cell(&mut self, cell: (i64, i64)) {
        self.drag_through(&[self.point_of(cell)]);
    }
}
