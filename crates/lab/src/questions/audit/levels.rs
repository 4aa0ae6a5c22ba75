//! Whether the victory levels agree with the win: some edge between two of them should divide the won games from the lost.

use super::{Inquiry, SLIGHT_SHARE, Setup};
use crate::findings::playable::{Disagreement, LevelResults};
use crate::questions::levels::TABLE;
use engine::estimate::Estimate;

/// The games that earn one level.
#[derive(Clone, Default)]
struct Earned {
    name: Option<String>,
    won: u64,
    lost: u64,
}

/// Under the players that were set, or else under the first others with whom they disagree.
pub(super) fn examine(inquiry: &Inquiry) -> Option<Disagreement> {
    let levels = levels(inquiry);
    if levels.is_empty() || !inquiry.layout.metrics[inquiry.layout.victory()].is_yes_or_no() {
        return None;
    }
    let mut setups = inquiry.tried.iter();
    setups.find_map(|setup| disagreement(inquiry, setup, &levels))
}

/// Each level's metric and its name, lowest first.
fn levels<'i>(inquiry: &Inquiry<'i>) -> Vec<(usize, &'i str)> {
    let params = inquiry.built.params.iter();
    let names = params.filter_map(|param| param.key.strip_prefix(TABLE));
    let metric = |name| inquiry.layout.metric(&format!("level_{name}")).ok();
    let mut levels: Vec<_> = names
        .filter_map(|name| Some((metric(name)?, name)))
        .collect();
    levels.sort_unstable();
    levels
}

/// The games below every level, if there are any, and then those of each level.
fn play(inquiry: &Inquiry, setup: &Setup, levels: &[(usize, &str)]) -> Vec<Earned> {
    let win = inquiry.layout.victory();
    // A result is twice the level's place, and one more for a win.
    let result = |row: &[i64]| {
        let level = levels.iter().position(|&(metric, _)| row[metric] == 1);
        2 * level.map_or(0, |level| level as i64 + 1) + row[win]
    };
    // The players that were set matter most, and so have a whole experiment to themselves.
    let games = if std::ptr::eq(setup, inquiry.tried[0]) {
        inquiry.games * inquiry.tried.len() as u64
    } else {
        inquiry.games
    };
    let lab = inquiry.lab.confirming();
    let results = lab.results(&*setup.built.game, games, result);
    let games = |result: i64| results.get(&result).map_or(0, |&(games, _)| games);
    let names = levels.iter().map(|&(_, name)| Some(name.to_owned()));
    let earned = |(name, place): (Option<String>, i64)| Earned {
        name,
        won: games(2 * place + 1),
        lost: games(2 * place),
    };
    let all = [None].into_iter().chain(names).zip(0..).map(earned);
    all.filter(|it| it.name.is_some() || it.won + it.lost > 0)
        .collect()
}

fn disagreement(
    inquiry: &Inquiry,
    setup: &Setup,
    levels: &[(usize, &str)],
) -> Option<Disagreement> {
    let earned = play(inquiry, setup, levels);
    let won = |levels: &[Earned]| levels.iter().map(|it| it.won).sum::<u64>();
    let lost = |levels: &[Earned]| levels.iter().map(|it| it.lost).sum::<u64>();
    let games = won(&earned) + lost(&earned);
    let share = |part: u64| Estimate::wilson(part, games);
    let misplaced = |edge: usize| won(&earned[..edge]) + lost(&earned[edge..]);
    let edge = (1..earned.len()).min_by_key(|&edge| misplaced(edge))?;
    if games == 0 || share(misplaced(edge)).low <= SLIGHT_SHARE {
        return None;
    }
    let (below, above) = earned.split_at(edge);
    let results = |level: &Earned| LevelResults {
        name: level.name.clone(),
        won: share(level.won),
        lost: share(level.lost),
    };
    Some(Disagreement {
        setup: setup.name(),
        games,
        win: inquiry.layout.victory(),
        levels: earned.iter().map(results).collect(),
        edge,
        won: share(won(&earned)),
        at_or_above: share(won(above) + lost(above)),
        lost_above: share(lost(above)),
        won_below: share(won(below)),
    })
}
