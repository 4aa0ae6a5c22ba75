//! What the printed rules need to know of one battle: its names, its briefs, and which rules it uses.

use super::muster::{Muster, kinds_of};
use crate::plan::Setup;
use crate::play::Field;
use crate::rules::Side;
use crate::rules::brief::{Goal, Line, Region};
use engine::params::Params;
use engine::table::Cell;
use engine::words::{capital, listed, listed_with};
use std::collections::HashMap;

/// By the names that `book.txt` uses. A rule that the battle has no use for has no phrase.
pub(super) fn phrases(setup: &Setup, muster: &Muster, params: &Params) -> HashMap<String, Cell> {
    let mut phrases = HashMap::new();
    for (side, word) in Side::BOTH.into_iter().zip(["first", "second"]) {
        for (name, phrase) in of_side(setup, side, params) {
            phrases.insert(format!("{word}.{name}"), phrase);
        }
    }
    phrases.extend(
        muster
            .features
            .iter()
            .map(|&name| (name.to_owned(), Cell::default())),
    );
    let mut kinds = Side::BOTH
        .into_iter()
        .flat_map(|side| kinds_of(setup, side));
    let is_indian = |kind: usize| {
        params
            .get(&format!("units.{}.indian_weapon", setup.kinds[kind].key))
            .is_some()
    };
    if kinds.any(is_indian) {
        phrases.insert("indian".to_owned(), Cell::default());
    }
    let said = lists(muster).into_iter().chain(of_units(setup, muster));
    let said = said.filter(|(_, words)| !words.is_empty());
    phrases.extend(said.map(|(name, words)| (name.to_owned(), Cell::text(words))));
    phrases
}

/// Lists of those things that the battle has, out of all that a rule could name.
fn lists(muster: &Muster) -> Vec<(&'static str, String)> {
    let those = |things: &[(&str, &str)]| {
        let there = things
            .iter()
            .filter(|(feature, _)| feature.is_empty() || muster.has(feature));
        Vec::from_iter(there.map(|&(_, words)| words.to_owned()))
    };
    let and = |things: &[(&str, &str)]| listed(&those(things));
    let or = |things: &[(&str, &str)]| listed_with(&those(things), "or");
    let all_round = or(&[("sangar", "a sangar"), ("building", "a building")]);
    let works = [
        ("building", "in a building"),
        ("entrenchment", "in an entrenchment"),
        ("sangar", "in its own sangar"),
    ];
    let leaders = [
        ("officer", "an officer"),
        ("", "a leader"),
        ("commander", "a commander"),
    ];
    vec![
        ("foot", or(&[("", "foot"), ("horse", "horse")])),
        ("all_round", all_round),
        (
            "key_figures",
            and(&[("lamas", "lamas"), ("jingal", "a jingal’s crew")]),
        ),
        (
            "always_slowed",
            and(&[("lone_gun", "guns"), ("horse", "horse")]),
        ),
        (
            "also_rough",
            capital(&and(&[("wood", "woods"), ("ford", "fords")])),
        ),
        (
            "tall",
            capital(&or(&[
                ("hill", "a hill"),
                ("wood", "a wood"),
                ("building", "a building"),
            ])),
        ),
        ("leaders_in_order", those(&leaders).join(", or else ")),
        (
            "class_ii",
            capital(&or(&[("", "in open order"), ("gun", "a gun on its own")])),
        ),
        (
            "class_iii",
            capital(&or(&[("", "prone"), ("rough", "in rough ground")])),
        ),
        (
            "class_iv",
            capital(&or(&[&[("wall", "behind a wall")], &works[..]].concat())),
        ),
    ]
}

fn of_units(setup: &Setup, muster: &Muster) -> [(&'static str, String); 3] {
    let sleepers = Field::new(setup, setup.armies()).asleep;
    let sleepers: Vec<_> = sleepers.map(|id| setup.unit(id).name.clone()).collect();
    let batterers = muster.charts.weapons.iter().filter(|weapon| weapon.batters);
    let batterers: Vec<_> = batterers.map(|weapon| weapon.name.clone()).collect();
    let ranks = [("officer", "officers"), ("commander", "commanders")];
    let ranks = ranks.into_iter().filter(|(rank, _)| muster.has(rank));
    let ranks = listed(&Vec::from_iter(ranks.map(|(_, them)| them.to_owned())));
    let sidearms = match ranks.is_empty() {
        true => String::new(),
        false => format!(
            "{} fire only the sidearm that is listed for their unit, if there is one.",
            capital(&ranks)
        ),
    };
    [
        ("asleep", listed(&sleepers)),
        ("batterers", listed(&batterers)),
        ("sidearms", sidearms),
    ]
}

/// "north of a line across the table 12 inches from the north edge".
fn beyond(line: &Line) -> String {
    let Line { back, inches } = *line;
    let (way, from, along) = match (back.x.abs() > 0.9999, back.y.abs() > 0.9999) {
        (true, _) => (if back.x > 0.0 { "west" } else { "east" }, "west", back.x),
        (_, true) => (
            if back.y > 0.0 { "north" } else { "south" },
            "north",
            back.y,
        ),
        _ => return "beyond the line that is marked on the map".to_owned(),
    };
    let inches = (inches / along * 100.0).round() / 100.0 + 0.0;
    format!("{way} of a line drawn across the table {inches} inches from the {from} edge")
}

fn of_side(setup: &Setup, side: Side, params: &Params) -> Vec<(&'static str, Cell)> {
    let named = &setup.sides[side];
    let brief = &setup.briefs[side];
    let region = |region: &Region, depth: &str| match region.strip {
        Some(strip) => {
            let inches = params.cell(depth);
            let words = format!(
                "within {} inches of the {} edge",
                inches.show(),
                strip.edge.key()
            );
            Cell {
                changed: inches.changed,
                ..Cell::text(words)
            }
        }
        None => Cell::text(format!("in {}", region.name)),
    };
    let mut phrases = vec![
        ("The", Cell::text(capital(&named.the))),
        ("the", Cell::text(&named.the)),
        ("adjective", Cell::text(&named.adjective)),
    ];
    phrases.extend(
        brief
            .zone
            .iter()
            .map(|it| ("zone", region(it, "table.setup"))),
    );
    if !brief.edges.is_empty() {
        let edges: Vec<_> = brief.edges.iter().map(|edge| edge.key()).collect();
        phrases.push(("edges", Cell::text(edges.join(" or "))));
    }
    if brief.zone.is_some() || !brief.runs_the_way_it_came || brief.edges.len() == 1 {
        phrases.push(("home", Cell::text(brief.home.key())));
    }
    if setup.forces[side].has_lamas() {
        phrases.push(("lamas", Cell::default()));
    }
    match &brief.goal {
        Some(Goal::Take(zone)) => phrases.push(("take", region(zone, "victory.zone"))),
        Some(Goal::Exit { edge, .. }) => {
            phrases.push(("exit", Cell::text(edge.key())));
            phrases.push((
                "share",
                params.cell(&format!("sides.{}.goal.share", named.key)),
            ));
        }
        Some(Goal::Clear { zone, line }) => {
            let zone = region(zone, "victory.zone");
            let crossed = match line {
                Some(line) => beyond(line),
                None => zone.show(),
            };
            phrases.extend([("clear", zone), ("crossed", Cell::text(crossed))]);
        }
        None => phrases.push(("holds", Cell::default())),
    }
    phrases
}
