//! What the printed rules need to know of one battle: its names, its briefs, and which rules it uses.

use crate::plan::Setup;
use crate::play::Field;
use crate::rules::Side;
use crate::rules::brief::{Goal, Region};
use crate::rules::ground::{Height, Kind};
use crate::rules::reading::LARGEST;
use engine::params::Params;
use engine::table::Cell;
use engine::words::{capital, listed};
use std::collections::HashMap;

/// By the names that `book.txt` uses. A rule that the battle has no use for has no phrase.
pub(super) fn phrases(setup: &Setup, params: &Params) -> HashMap<String, Cell> {
    let mut phrases = HashMap::new();
    for (side, word) in Side::BOTH.into_iter().zip(["first", "second"]) {
        for (name, phrase) in of_side(setup, side, params) {
            phrases.insert(format!("{word}.{name}"), phrase);
        }
    }
    let ground = &setup.ground;
    let has = |kind| ground.areas.iter().any(|area| area.kind == kind);
    let has_wall = |wanted: fn(Height) -> bool| ground.walls.iter().any(|it| wanted(it.height));
    let goals = setup.briefs.iter().flat_map(|brief| &brief.goal).count();
    let modifies_sight = |key: &str| key.starts_with("modifiers.") && key.contains("sight");
    let uses = [
        ("wood", has(Kind::Wood)),
        ("road", has(Kind::Road)),
        ("ford", has(Kind::Ford)),
        ("impassable", has(Kind::Water) || has(Kind::Cliff)),
        ("high", has_wall(|height| height != Height::Low)),
        ("gate", has_wall(|height| matches!(height, Height::Gate(_)))),
        ("weak", !ground.weak_spots.is_empty()),
        ("lamas", setup.forces.iter().any(|it| it.has_lamas())),
        ("level", goals != 1),
        (
            "sight",
            f64::from(setup.rules.sight) < LARGEST
                || params.iter().any(|it| modifies_sight(&it.key)),
        ),
    ];
    for (name, _) in uses.into_iter().filter(|(_, is_used)| *is_used) {
        phrases.insert(name.to_owned(), Cell::default());
    }
    let sleepers = Field::new(setup, setup.armies()).asleep;
    let sleepers: Vec<_> = sleepers.map(|id| setup.unit(id).name.clone()).collect();
    if !sleepers.is_empty() {
        phrases.insert("asleep".to_owned(), Cell::text(listed(&sleepers)));
    }
    let weapons = setup.charts.weapons.iter().enumerate();
    let is_carried = |row| setup.units().any(|it| it.profile.arms.contains(&Some(row)));
    let guns = weapons.filter(|(row, weapon)| weapon.batters && is_carried(*row));
    let guns: Vec<_> = guns.map(|(_, it)| it.name.to_lowercase()).collect();
    if !guns.is_empty() {
        phrases.insert("guns".to_owned(), Cell::text(listed(&guns)));
    }
    let scorer = &setup.sides[setup.scorer].adjective;
    phrases.insert("scorer".to_owned(), Cell::text(scorer));
    phrases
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
                Some(_) => "passed the line on the map".to_owned(),
                None => format!("been {}", zone.show()),
            };
            phrases.extend([("clear", zone), ("crossed", Cell::text(crossed))]);
        }
        None => phrases.push(("holds", Cell::default())),
    }
    phrases
}
