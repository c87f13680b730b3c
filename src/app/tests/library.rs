//! The pattern browser, and the reader of comments.

use std::fs;

use eframe::egui::accesskit::Role;
use eframe::egui::{Key, Modifiers, OutputCommand};
use egui_kittest::kittest::{NodeT, Queryable};

use super::{CTRL, Window};
use crate::formats::fuzzing::pack_zip;

/// A row of this many cells.
fn row(cells: usize) -> Vec<u8> {
    format!("x = {cells}, y = 1\n{cells}o!").into()
}

fn with_mine(files: impl IntoIterator<Item = (impl AsRef<str>, Vec<u8>)>) -> Window {
    let mut window = Window::with(&[]);
    for (name, bytes) in files {
        let path = window.path("mine").join(name.as_ref());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    window.press(CTRL | Modifiers::SHIFT, Key::O);
    window.enter_path(&window.path("mine"));
    window
}

/// Once its thumbnail has come, which changes its label.
fn click_file(window: &mut Window, name: &str, cells: usize) {
    let label = format!("{name}: {cells} × 1, Life");
    window.expect(&label);
    window.click(&label);
}

fn title_after(window: &mut Window, key: Key) -> String {
    window.key(key);
    window.app().title.replace(" - Lichen", "")
}

#[test]
fn the_arrows_step_through_folders_and_zips_and_open_each_file() {
    let zip = pack_zip(&[("in/c.rle", &row(3))]);
    let mut window = with_mine([
        ("guns/a.rle", row(1)),
        ("guns/b.rle", row(2)),
        ("set.zip", zip),
        ("d.rle", row(4)),
    ]);
    assert!(window.shows("4 files") && !window.shows("a.rle"));
    window.click("guns");
    let (up, down, left, right) = (Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight);
    assert_eq!(
        [down, down, up].map(|key| title_after(&mut window, key)),
        ["a.rle", "b.rle", "a.rle"]
    );
    for key in [left, left, down, right, right, right, right] {
        window.key(key);
    }
    assert!(!window.shows("b.rle"));
    assert_eq!(window.cells().len(), 3);
    assert_eq!([down, down].map(|key| title_after(&mut window, key)), ["d.rle"; 2]);

    window.harness.key_press(Key::Enter);
    window.wait_for("a run", |window| window.frame().generation > 0);
}

#[test]
fn the_arrows_go_back_to_the_world_with_a_click_on_it() {
    let mut window = with_mine([("a.rle", row(1)), ("b.rle", row(2))]);
    click_file(&mut window, "a.rle", 1);
    window.key(Key::F4);
    window.click_cell((0, 0));
    assert_eq!(title_after(&mut window, Key::ArrowDown).trim_end_matches(" *"), "a.rle");
}

#[test]
fn a_held_key_ends_on_its_last_file_in_the_same_tab() {
    let mut window = with_mine((1..=60).map(|cells| (format!("p{cells}.rle"), row(cells * 999))));
    window.expect("p1.rle: 999");
    window.click("p1.rle: 999 × 1, Life");
    for _ in 0..49 {
        window.harness.key_press(Key::ArrowDown);
    }
    window.settle();
    assert_eq!(window.app().title, "p50.rle - Lichen");
    assert!(!window.app().tabs.has_several());
    window.expect("p50.rle: ");
}

#[test]
fn stepping_asks_before_it_drops_an_edit() {
    let mut window = with_mine([("a.rle", row(1)), ("b.rle", row(2)), ("c.rle", row(3))]);
    click_file(&mut window, "a.rle", 1);
    window.press(CTRL, Key::K);
    window.key(Key::ArrowDown);
    window.key(Key::ArrowDown);
    window.click("Cancel");
    assert_eq!(window.app().title, "a.rle * - Lichen");
    assert!(window.app().questions.first().is_none());
}

#[test]
fn a_bad_file_is_marked_and_stepped_past_until_it_is_mended() {
    let bad = b"x = 1, y = 1\n?!".to_vec();
    let mut window = with_mine([("a.rle", row(1)), ("b.rle", bad), ("c.rle", row(3))]);
    window.expect("b.rle: Cannot be opened");
    click_file(&mut window, "a.rle", 1);
    assert_eq!(title_after(&mut window, Key::ArrowDown), "a.rle");
    window.expect("line 2");
    assert_eq!(title_after(&mut window, Key::ArrowDown), "c.rle");
    assert!(!window.shows("line 2"));

    fs::write(window.path("mine/b.rle"), row(2)).unwrap();
    window.click("Mine");
    window.expect("b.rle: 2 × 1");
}

#[test]
fn a_save_shows_in_the_folder() {
    let mut window = with_mine([("a.rle", row(1))]);
    window.click_cell((1, 1));
    window.press(CTRL, Key::S);
    window.enter_path(&window.path("mine/new.rle"));
    window.expect("new.rle: 1 × 1");
}

#[test]
fn of_thousands_only_those_in_view_are_read_and_a_search_ranks_names_first() {
    let files = (0..5000).map(|number| (format!("p{number}.rle"), row(2)));
    let mut window = with_mine(files.chain([("p432/other.rle".to_owned(), row(7))]));
    window.expect("5,001 files");
    window.expect("p20.rle: 2 × 1");
    assert!(window.harness.query_all_by_label_contains("Stamp p").count() < 50);
    assert!(window.app().panels.browser.sketches.get(&window.path("mine/p99.rle")).is_none());

    window.enter("Search patterns", "p432");
    window.expect("12 of 5,001 files");
    window.click("Stamp p4321.rle");
    window.click_cell((3, 3));
    assert_eq!(window.cells(), [(2, 3), (3, 3)]);
    window.press(CTRL, Key::Z);
    window.enter("Search patterns", "p43 other");
    window.control("Search patterns").focus();
    window.settle();
    assert_eq!(title_after(&mut window, Key::ArrowDown), "other.rle");
    window.control("Search patterns").focus();
    window.settle();
    window.press(CTRL, Key::A);
    window.key(Key::Backspace);
    window.expect("p0.rle");
    assert!(window.shows("other.rle"));
}

#[test]
fn recent_files_keep_their_order_while_they_are_stepped_through() {
    let mut window = with_mine([("a.rle", row(1)), ("b.rle", row(2)), ("c.rle", row(3))]);
    for (name, cells) in [("a.rle", 1), ("b.rle", 2), ("c.rle", 3)] {
        click_file(&mut window, name, cells);
    }
    window.click("Recent");
    click_file(&mut window, "c.rle", 3);
    assert_eq!([Key::ArrowDown; 2].map(|key| title_after(&mut window, key)), ["b.rle", "a.rle"]);
}

#[test]
fn a_search_puts_the_eater_first_and_a_part_shows_its_lane() {
    let mut window = Window::with(&[]);
    window.enter("Search patterns", "eater");
    let [eater, bee] = ["eater", "worker-bee"].map(|name| window.control(name).rect().min);
    assert!(eater.y < bee.y);
    window.enter("Search patterns", "snark");
    window.control("snark").hover();
    window.expect("Mike Playle, 2013");
    window.expect("Out at (21, 1), 95 generations later");
}

fn reading(comments: &str) -> Window {
    let mut window =
        with_mine([("a.rle", [comments.as_bytes(), &row(1)].concat()), ("b.rle", row(2))]);
    click_file(&mut window, "a.rle", 1);
    window.turn_to("About");
    window.click("Read the comments");
    window
}

#[test]
fn long_comments_are_read_and_searched_and_the_name_can_still_be_changed() {
    let line =
        |number| format!("#C {number}: a line that is long enough to make the whole too long\n");
    let mut window = reading(&(1..=5304).map(line).collect::<String>());
    assert!(window.shows("5,304 lines") && window.shows("1: a line") && !window.shows("5303"));
    window.enter("Find in the comments", "304:");
    assert!(window.shows("2 of 6"));
    window.click("Previous");
    window.click("Previous");
    assert!(window.shows("6 of 6") && window.shows("5303: a line"));
    window.key(Key::Escape);
    assert!(!window.shows("5303"));

    window.enter("Name", "Long");
    assert_eq!((&*window.frame().info.name, window.frame().info.comments.len()), ("Long", 5304));
}

#[test]
fn only_web_addresses_are_links_and_each_leads_where_it_says() {
    let mut window = reading(
        "#C See https://example.org/a?b=1#c. Not file:///etc/passwd, ftp://example.org/x,\n\
         #C javascript:alert(1), a@example.org or <a href=\"HTTP://example.com/real\">this</a>\n",
    );
    let links = window.harness.query_all_by_role(Role::Link);
    let links: Vec<_> = links.filter_map(|link| link.accesskit_node().label()).collect();
    assert_eq!(links, ["https://example.org/a?b=1#c", "HTTP://example.com/real"]);
    window.control(&links[0]).click();
    window.wait_for("the browser", |window| {
        let opens =
            |command: &_| matches!(command, OutputCommand::OpenUrl(open) if open.url == links[0]);
        window.harness.output().platform_output.commands.iter().any(opens)
    });

    click_file(&mut window, "b.rle", 2);
    assert!(window.shows("0 lines") && !window.shows("example.org"));
}
