//! A window in a harness, and the ways of working it.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Ui};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use tempfile::TempDir;

use crate::app::application::App;
use crate::app::command::Answer;
use crate::app::picker::Picker;
use crate::app::settings::{Home, Settings};
use crate::channel::{Sender, channel};
use crate::formats::Document;
use crate::launch::{Launch, Pace};
use crate::rule::Rule;
use crate::simulation::{Frame, Playback, Request};
use crate::world::{Edges, Soup, Symmetry, World};

pub const SAMPLE: &str = include_str!("../../../tests/data/cases/sample.ca");
pub const BLINKER: [(i64, i64); 3] = [(4, 5), (5, 5), (6, 5)];
pub const CTRL: Modifiers = Modifiers::COMMAND;

/// A paused 20 x 30 torus with these cells.
pub fn launch_with(cells: &[(i64, i64)]) -> Launch {
    let mut world = World::new(Rule::LIFE, Edges::Torus { rows: 20, cols: 30 }).unwrap();
    for &(x, y) in cells {
        world.set_age(x, y, 1).unwrap();
    }
    Launch {
        document: Document::new(world),
        timeline: None,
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
        engine: None,
        scale: None,
        history_budget: 1 << 20,
        rule_folders: Vec::new(),
    }
}

/// Stands in for the system's file dialogs, which fail unless a test wants them.
#[derive(Default)]
struct Dialogs {
    work: bool,
    open: Vec<Box<dyn FnOnce(Answer) + Send>>,
}

fn picker(dialogs: Rc<RefCell<Dialogs>>) -> Picker {
    Box::new(move |_, _, reply| match &mut *dialogs.borrow_mut() {
        Dialogs { work: true, open } => open.push(reply),
        Dialogs { .. } => reply(Answer::DialogFailed("There is no dialog.")),
    })
}

pub struct Window {
    pub harness: Harness<'static, Option<App>>,
    /// Holds its settings, its recovery files and whatever the test saves.
    pub folder: Rc<TempDir>,
    dialogs: Rc<RefCell<Dialogs>>,
    hold: Option<Sender<()>>,
}

impl Window {
    pub fn with(cells: &[(i64, i64)]) -> Self {
        Self::open(launch_with(cells), &Rc::new(TempDir::new().unwrap()))
    }

    pub fn open(mut launch: Launch, folder: &Rc<TempDir>) -> Self {
        let place = |name| folder.path().join(name);
        let home = Home {
            settings: place("settings.json"),
            recovery: place("recovery"),
            rules: place("own rules"),
        };
        launch.rule_folders.push(home.rules.clone());
        let dialogs = Rc::default();
        let mut start = Some((launch, home, picker(Rc::clone(&dialogs))));
        let show = move |ui: &mut Ui, app: &mut Option<App>| {
            if let Some((launch, home, picker)) = start.take() {
                let settings = Settings::load(&home.settings);
                *app = Some(App::new(launch, settings, Some(home), picker, ui.ctx()));
                // Hinting is much of the cost of opening a window, and no test looks at a glyph.
                ui.ctx().all_styles_mut(|style| style.visuals.text_options.font_hinting = false);
                return;
            }
            let app = app.as_mut().unwrap();
            app.logic();
            app.ui(ui);
        };
        let builder = Harness::builder().with_size([1280.0, 1500.0]).with_step_dt(1.0 / 60.0);
        let mut window = Self {
            harness: builder.build_ui_state(show, None),
            folder: folder.clone(),
            dialogs,
            hold: None,
        };
        window.settle();
        window
    }

    pub fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    pub fn app_mut(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    #[track_caller]
    pub fn wait_for(&mut self, what: &str, condition: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        self.harness.step();
        while !condition(self) {
            assert!(started.elapsed() < Duration::from_mins(1), "never happened: {what}");
            std::thread::sleep(Duration::from_millis(1));
            self.harness.step();
        }
    }

    pub fn frame(&self) -> &Frame {
        self.app().document.frame()
    }

    pub fn request(&mut self, request: Request) {
        self.app_mut().document.simulation.request(request);
    }

    pub fn set_playback(&mut self, change: impl FnOnce(&mut Playback)) {
        let mut playback = self.app().document.simulation.playback();
        change(&mut playback);
        self.request(Request::Playback(playback));
    }

    /// Until the worker and the jobs have done all that they were asked, and it is on screen.
    /// While the worker is held, only until the window has taken its input.
    #[track_caller]
    pub fn settle(&mut self) {
        for _ in 0..3 {
            self.wait_for("quiet", |window| {
                let (simulation, jobs) = (&window.app().document.simulation, &window.app().jobs);
                let is_idle = jobs.running().chain(simulation.busy()).next().is_none();
                window.hold.is_some()
                    || (is_idle && simulation.frame().handled == simulation.sent())
            });
        }
    }

    /// Stops the worker, and with it every job that needs the world, until [`Self::release`].
    pub fn hold(&mut self) {
        let (hold, released) = channel::<()>();
        self.app_mut().document.simulation.visit(move |_| _ = released.recv());
        self.hold = Some(hold);
    }

    pub fn release(&mut self) {
        self.hold = None;
        self.settle();
    }

    /// From now on a file dialog stays open until [`Self::answer_dialog`].
    pub fn use_dialogs(&self) {
        self.dialogs.borrow_mut().work = true;
    }

    #[track_caller]
    pub fn answer_dialog(&mut self, answer: Answer) {
        self.dialogs.borrow_mut().open.pop().expect("an open dialog")(answer);
        self.settle();
    }

    pub fn world(&mut self) -> World {
        let copy = self.app_mut().document.simulation.look(|history| history.world().clone());
        self.settle();
        copy.recv().unwrap()
    }

    pub fn saved(&self, name: &str) -> World {
        Document::open(self.path(name)).unwrap().document.world
    }

    pub fn recovery_files(&self) -> Vec<PathBuf> {
        let dirs = std::fs::read_dir(self.path("recovery")).into_iter().flatten().flatten();
        dirs.map(|dir| dir.path().join("unsaved.lichen")).filter(|file| file.exists()).collect()
    }

    /// Until a recovery file holds the world as it is.
    pub fn wait_for_recovery(&mut self) {
        let world = self.world();
        let holds = |file| Document::open(file).is_ok_and(|opened| opened.document.world == world);
        self.wait_for("a recovery file", |window| {
            // It may be a second away, and more frames do not bring it sooner.
            std::thread::sleep(Duration::from_millis(20));
            window.recovery_files().into_iter().any(holds)
        });
    }

    pub fn cells(&mut self) -> Vec<(i64, i64)> {
        self.world().cells().map(|cell| (cell.x, cell.y)).collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) {
        self.wait_for(text, |window| window.shows(text));
    }

    /// The last with this label, which is the one on top.
    #[track_caller]
    pub fn control<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.harness.get_all_by_label(label).next_back().unwrap()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.control(label).click();
        self.settle();
    }

    /// Turns the settings panel to a page.
    #[track_caller]
    pub fn turn_to(&mut self, page: &str) {
        self.click(&format!("{page} tab"));
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    #[track_caller]
    pub fn enter(&mut self, field: &str, text: &str) {
        self.control(field).focus();
        self.settle();
        self.press(CTRL, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.key(Key::Enter);
    }

    /// Answers the field that stands in for the file dialog.
    pub fn enter_path(&mut self, path: &Path) {
        self.enter("Path", path.to_str().unwrap());
    }

    pub fn point_of(&self, cell: (i64, i64)) -> Pos2 {
        self.app().document.viewport.centre_of(cell)
    }

    pub fn hover(&mut self, cell: (i64, i64)) {
        self.harness.hover_at(self.point_of(cell));
        self.settle();
    }

    pub fn drag_through(&mut self, points: &[Pos2]) {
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

    pub fn drag(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.drag_through(&[self.point_of(from), self.point_of(to)]);
    }

    pub fn click_cell(&mut self, cell: (i64, i64)) {
        self.drag_through(&[self.point_of(cell)]);
    }
}
