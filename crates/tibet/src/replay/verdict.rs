//! Who won and why, and the other phrases that the dice and the story share.

use crate::plan::Setup;
use crate::play::{Ending, Field, WonBy};
use crate::rules::brief::{Goal, Line, in_a_sentence};
use crate::rules::ground::{Changes, Fate, Piece};
use engine::house::points;
use engine::words::capital;

/// "1 figure", "2 figures".
pub(super) fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn verdict(setup: &Setup, field: &Field, ending: Ending) -> String {
    let turn = field.turn;
    let score = setup.scoring.as_ref().map(|score| {
        let level = score
            .level(field.points)
            .map(|level| format!(": {}", level.replace('_', " ")));
        format!(
            " {} scored {} victory points{}.",
            capital(&setup.sides[setup.scorer].the),
            points(field.points),
            level.unwrap_or_default()
        )
    });
    let winners = &setup.sides[ending.winner()].the;
    let losers = &setup.sides[ending.winner().enemy()].the;
    let why = reason(setup, field, ending);
    let verdict = match ending.won_by() {
        WonBy::Points => format!("On turn {turn} {losers} {why}, but {winners} won on points."),
        WonBy::Time => format!("Time ran out on turn {turn} with {why}, so {winners} won."),
        _ => capital(&format!("{winners} won on turn {turn}: {why}.")),
    };
    verdict + &score.unwrap_or_default()
}

/// The part of the verdict that depends on the goals.
fn reason(setup: &Setup, field: &Field, ending: Ending) -> String {
    let loser = ending.winner().enemy();
    let beaten = &setup.sides[loser].adjective;
    let briefs = &setup.under(field.memory.modifiers.into()).briefs;
    let met = briefs[ending.winner()].goal.as_ref();
    match (ending.won_by(), met, &briefs[loser].goal) {
        (WonBy::Points, ..) if field.is_undecided => "had more of their figures left".to_owned(),
        (WonBy::Points, ..) => "held the field".to_owned(),
        (WonBy::Goal, Some(Goal::Take(region)), _) => format!("they had taken {}", region.name),
        (WonBy::Goal, Some(Goal::Exit { edge, .. }), _) => {
            let figures = counted(field.tolls[ending.winner()].marched_off, "figure");
            format!("{figures} had marched off the {} edge", edge.key())
        }
        (WonBy::Goal, Some(Goal::Clear { zone, line }), _) => {
            let crossed = match line {
                Some(line) => format!("passed {}", line_called(setup, line)),
                None => format!("entered {}", zone.name),
            };
            format!("they had {crossed}, and no {beaten} unit was left fit to fight")
        }
        (WonBy::Goal | WonBy::Rout, ..) => format!("no {beaten} infantry was left in the fight"),
        (WonBy::Time, ..) if field.is_undecided => {
            format!("nothing settled, and {beaten} losses no lighter for their numbers")
        }
        (WonBy::Time, Some(_), _) => format!("no {beaten} unit fit to hold"),
        (WonBy::Time, None, Some(Goal::Take(region))) => format!("{} not taken", region.name),
        (WonBy::Time, None, Some(Goal::Exit { .. })) => format!("too few {beaten} figures away"),
        (WonBy::Time, None, Some(Goal::Clear { zone, line })) if !field.crossed[loser] => {
            let there = match line {
                Some(line) => format!("past {}", line_called(setup, line)),
                None => format!("in {}", zone.name),
            };
            format!("no {beaten} unit fit to fight {there}")
        }
        (WonBy::Time, None, Some(Goal::Clear { zone, .. })) => format!("{} still held", zone.name),
        (WonBy::Time, None, None) => "the field still held".to_owned(),
    }
}

/// What has become of each piece of terrain: "the gate was opened".
pub(super) fn news(setup: &Setup, changes: Changes) -> Vec<String> {
    let terrain = &setup.ground.terrain;
    let mut news = Vec::new();
    for (change, nth) in terrain.changes.iter().zip(0..) {
        let name = in_a_sentence(&terrain.pieces[change.piece].name);
        let fate = match change.fate {
            Fate::Opened => "opened",
            Fate::Breached => "breached",
            Fate::Removed => "gone",
        };
        if changes >> nth & 1 == 1 {
            news.push(format!("{name} was {fate}"));
        }
    }
    news.dedup();
    news
}

/// "the line of the wall", where it runs along one.
pub(super) fn line_called(setup: &Setup, line: &Line) -> String {
    let lies_on_it = |piece: &&Piece| {
        let mut stretches = piece.walls.iter();
        stretches.any(|wall| {
            wall.ends()
                .iter()
                .all(|&end| line.ahead_of(end).abs() < 0.1)
        })
    };
    match setup.ground.terrain.standing(0).find(lies_on_it) {
        Some(wall) => format!("the line of {}", in_a_sentence(&wall.name)),
        None => "the line".to_owned(),
    }
}
