//! The shape that ARCHITECTURE.md describes, checked against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module's path within the crate, or that of an item.
type Route = Vec<String>;

/// Each module that is not a test, with its code.
fn modules() -> BTreeMap<Route, String> {
    fn walk(folder: &Path, route: &Route, found: &mut BTreeMap<Route, String>) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let own = match path.file_stem().unwrap().to_str().unwrap() {
                "tests" | "main" => continue,
                "mod" | "lib" => route.clone(),
                name => [&route[..], &[name.to_owned()]].concat(),
            };
            if path.is_dir() {
                walk(&path, &own, found);
                continue;
            }
            let text = std::fs::read_to_string(path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code = lines.filter(|line| !line.trim_start().starts_with("//")).map(|line| {
                // Every re-export is made to look alike.
                let restricted =
                    line.strip_prefix("pub(").and_then(|rest| rest.split_once(") use "));
                restricted.map_or(line.to_owned(), |(_, path)| format!("pub use {path}"))
            });
            found.insert(own, code.collect());
        }
    }
    let mut found = BTreeMap::new();
    walk(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut found);
    found
}

/// The routes that the path at the start of `text` spells, with its braces multiplied out.
fn spelled(text: &str, from: &Route) -> Vec<Route> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let (mut routes, mut open, mut route) = (Vec::new(), Vec::new(), from.clone());
    for piece in text.split_inclusive(|c| !is_name(c)) {
        let name = piece.trim_end_matches(|c| !is_name(c));
        match name {
            "crate" => route.clear(),
            "super" => drop(route.pop()),
            "" | "self" => {}
            _ => route.push(name.to_owned()),
        }
        match &piece[name.len()..] {
            ":" => {}
            " " if !open.is_empty() => {}
            "{" => open.push(route.clone()),
            end => {
                if !name.is_empty() {
                    routes.push(route.clone());
                }
                if end == "}" {
                    open.pop();
                }
                let Some(stem) = open.last() else { break };
                route.clone_from(stem);
            }
        }
    }
    routes
}

/// The module that defines an item, through any re-exports.
fn home_of(item: &Route, modules: &BTreeMap<Route, String>) -> Route {
    let depth = (0..=item.len()).rfind(|&depth| modules.contains_key(&item[..depth])).unwrap();
    let module = item[..depth].to_vec();
    let code = &modules[&module];
    let mut exports = code.split("pub use ").skip(1).flat_map(|text| spelled(text, &module));
    match exports.find(|export| export.last() == item.get(depth) && export != item) {
        Some(export) if export.len() > depth + 1 => home_of(&export, modules),
        _ => module,
    }
}

/// The modules whose items each module uses. To re-export is not to use.
fn imports() -> BTreeMap<Route, BTreeSet<Route>> {
    let modules = modules();
    let used_by = |(module, code): (&Route, &String)| {
        let children =
            modules.keys().filter(|other| other.split_last().is_some_and(|s| s.1 == module));
        let starts =
            children.map(|child| child[child.len() - 1].as_str()).chain(["crate", "super"]);
        let mut used = BTreeSet::new();
        for start in starts {
            for (at, _) in code.match_indices(&format!("{start}::")) {
                let is_inner =
                    code[..at].ends_with(|c: char| c.is_alphanumeric() || "_:".contains(c));
                if !is_inner && !code[..at].ends_with("pub use ") {
                    used.extend(
                        spelled(&code[at..], module).iter().map(|item| home_of(item, &modules)),
                    );
                }
            }
        }
        used.remove(module);
        (module.clone(), used)
    };
    modules.iter().map(used_by).collect()
}

fn names<'a>(routes: impl IntoIterator<Item = &'a Route>) -> Vec<String> {
    routes.into_iter().map(|route| route.join("::")).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = imports();
    assert!(
        names(&left[&vec!["simulation".into(), "client".into()]])
            .contains(&"history::state".into())
    );
    // What is in a circle both uses, and is used by, something that is left.
    loop {
        let before = left.clone();
        left.retain(|module, used| {
            used.retain(|other| before.contains_key(other));
            !used.is_empty() && before.values().any(|others| others.contains(module))
        });
        if left == before {
            break;
        }
    }
    let circles: Vec<_> = left.iter().map(|(from, to)| (from.join("::"), names(to))).collect();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn imports_point_down_the_table_in_the_architecture() {
    let rows =
        include_str!("../ARCHITECTURE.md").lines().filter_map(|line| line.strip_prefix("| `"));
    let rows: Vec<_> = rows.map(|row| format!("`{}", row.split('|').next().unwrap())).collect();
    let row_of = |module: &Route| {
        let name = format!("`{}`", module[0]);
        rows.iter()
            .position(|row| row.contains(&name))
            .unwrap_or_else(|| panic!("{name} has no row"))
    };
    for (module, used) in imports().iter().filter(|(module, _)| !module.is_empty()) {
        let above = used.iter().filter(|other| !other.is_empty() && row_of(other) < row_of(module));
        assert_eq!(names(above), [""; 0], "{}", module.join("::"));
    }
}

#[test]
fn only_the_app_knows_egui_and_only_three_of_its_files_know_the_whole() {
    let modules = modules();
    let with = |text: &str| names(modules.iter().filter(|m| m.1.contains(text)).map(|m| m.0));
    assert!(with("egui").iter().all(|name| name.starts_with("app::")));
    assert_eq!(with("impl App {"), ["app::application", "app::apply", "app::files"]);
}

#[test]
fn only_the_rule_its_kernels_and_its_panel_know_the_families() {
    let homes = ["rule", "engine::grid::kernel", "engine::grid::far", "app::ui::rule"];
    let knows = |code: &str| {
        ["Family::", "rule.kind()", "rule().kind()"].iter().any(|it| code.contains(it))
    };
    let modules = modules();
    let knowing = names(modules.iter().filter(|module| knows(module.1)).map(|module| module.0));
    let strays: Vec<_> =
        knowing.iter().filter(|name| !homes.iter().any(|home| name.starts_with(home))).collect();
    assert!(strays.is_empty() && knowing.len() > 10, "{strays:?}");
}
