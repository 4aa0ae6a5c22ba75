//! No modules of a crate import each other in a circle. A module and those inside it count as one to their
//! neighbours, and may use each other freely.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The names that lead to a module or an item from the root of its crate.
type Route = Vec<String>;

/// The text of each module in `folder`, tests apart.
fn read(folder: &Path, route: &[String], modules: &mut BTreeMap<Route, String>) {
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let own = [route, &[name.to_owned()]].concat();
        if ["tests", "toy"].contains(&name) {
            continue;
        } else if path.is_dir() {
            read(&path, &own, modules);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let route = if ["lib", "main", "mod"].contains(&name) {
                route.to_vec()
            } else {
                own
            };
            modules.insert(route, fs::read_to_string(&path).unwrap());
        }
    }
}

/// Every path with a `::` in `text`, with its braces spelt out, and the name that a `use` gives it, if any.
fn paths(text: &str) -> Vec<(Route, Option<String>)> {
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    let code = lines
        .map(|line| line.split("//").next().unwrap())
        .collect::<Vec<_>>()
        .join(" ");
    let spaced = |letter: char| match letter {
        _ if letter.is_alphanumeric() || "_:".contains(letter) => letter.to_string(),
        _ => format!(" {letter} "),
    };
    let code: String = code.chars().map(spaced).collect();
    let mut found = Vec::<(Route, Option<String>)>::new();
    let mut leads = Vec::<&str>::new();
    let mut in_use = false;
    let mut before = "";
    for word in code.split_whitespace() {
        match word {
            "use" => in_use = true,
            ";" | "<" | "\"" => (in_use, leads) = (false, Vec::new()),
            "{" if before.ends_with("::") => leads.push(before),
            "}" => drop(leads.pop()),
            _ if in_use && before == "as" => found.last_mut().unwrap().1 = Some(word.to_owned()),
            "," | "as" => {}
            _ if !word.ends_with("::")
                && (word.contains("::") || !leads.is_empty() || before.ends_with("::")) =>
            {
                let glob = if word == "*" && before.ends_with("::") {
                    before
                } else {
                    ""
                };
                let path = leads.concat() + glob + word;
                let route: Route = path
                    .split("::")
                    .filter(|it| *it != "self")
                    .map(str::to_owned)
                    .collect();
                found.push((route.clone(), route.last().cloned().filter(|_| in_use)));
            }
            _ => {}
        }
        before = word;
    }
    found
}

/// The module that `path` ends in when `from` writes it, by way of any re-exports.
fn home(
    paths: &BTreeMap<Route, Vec<(Route, Option<String>)>>,
    from: &[String],
    path: &[String],
) -> Route {
    let Some((name, rest)) = path.split_first() else {
        return from.to_vec();
    };
    let inner = [from, &path[..1]].concat();
    let imported = paths[from]
        .iter()
        .find(|(route, alias)| alias.as_ref() == Some(name) && route[0] != *name);
    match (name.as_str(), imported) {
        ("crate", _) => home(paths, &[], rest),
        ("super", _) => home(paths, &from[..from.len() - 1], rest),
        _ if paths.contains_key(&inner) => home(paths, &inner, rest),
        (_, Some((route, _))) => home(paths, from, &[route, rest].concat()),
        _ => from.to_vec(),
    }
}

/// Each import between neighbours that is part of a circle.
fn circles(modules: &BTreeMap<Route, String>) -> Vec<String> {
    let paths: BTreeMap<_, _> = modules
        .iter()
        .map(|(route, text)| (route.clone(), paths(text)))
        .collect();
    let mut imports = BTreeMap::new();
    for (from, (path, _)) in paths
        .iter()
        .flat_map(|(from, all)| all.iter().map(move |path| (from, path)))
    {
        let to = home(&paths, from, path);
        if let Some(fork) = from
            .iter()
            .zip(&to)
            .position(|(ours, theirs)| ours != theirs)
        {
            let example = format!("{} uses {}", from.join("::"), path.join("::"));
            imports
                .entry((from[..=fork].to_vec(), to[..=fork].to_vec()))
                .or_insert(example);
        }
    }
    let leads_back = |(from, to): &(Route, Route)| {
        let mut reached = BTreeSet::new();
        let mut next = vec![to];
        while let Some(at) = next.pop() {
            next.extend(
                imports
                    .keys()
                    .filter(|(a, b)| a == at && reached.insert(b))
                    .map(|(_, b)| b),
            );
        }
        reached.contains(from)
    };
    imports
        .iter()
        .filter(|(import, _)| leads_back(import))
        .map(|(_, example)| example.clone())
        .collect()
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut found = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
        .unwrap()
        .map(Result::unwrap)
    {
        let mut modules = BTreeMap::new();
        read(&entry.path().join("src"), &[], &mut modules);
        found.extend(
            circles(&modules)
                .iter()
                .map(|import| format!("{}: {import}", entry.file_name().display())),
        );
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_circle_is_seen_through_braces_folders_and_re_exports() {
    let with = |last: &str| {
        let files = [
            ("", "pub use map::Hex as Place;"),
            ("map", "use crate::{play::{self, turn::Turn}};"),
            ("play", "use turn::Turn;"),
            ("play/turn", "fn go() { super::super::rules::check(); }"),
            ("rules", last),
        ];
        let route = |name: &str| name.split_terminator('/').map(str::to_owned).collect();
        circles(
            &files
                .map(|(name, text)| (route(name), text.to_owned()))
                .into(),
        )
    };
    assert_eq!(
        with("use crate::Place;"),
        [
            "map uses crate::play",
            "play::turn uses super::super::rules::check",
            "rules uses crate::Place"
        ]
    );
    assert_eq!(with("// See crate::Place.\nuse std::map::Hex;"), [""; 0]);
}
