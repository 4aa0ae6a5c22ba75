//! A policy as a few pieces of advice, each weighed by taking it away.

use super::props::{Piece, props};
use crate::findings::{Advice, Measured};
use crate::play::Lab;
use crate::search::{Search, changed};
use engine::expr::Clause;
use engine::game::Game;
use engine::params::{Kind, Param};
use engine::scenario::Built;

/// What a sidebar has room for.
const PIECES: usize = 5;

/// About the most that [`advice`] plays.
pub(super) fn games(games: u64) -> u64 {
    games.saturating_mul(8 * PIECES as u64)
}

/// The ways in which `found` differs from `base` that are worth most, and clearly worth something.
/// They are picked on one lot of dice, and then weighed with so many `games` on the confirming lot.
pub(super) fn advice(
    lab: &Lab,
    search: &Search,
    base: &Built,
    found: &Built,
    games: u64,
) -> Vec<Advice> {
    let goal = &search.goal;
    let like = found.game.layout();
    let parts = search.reversals(base, found).into_iter();
    let parts: Vec<_> = parts
        .filter_map(|(topic, back)| Some((topic, changed(found, search.side, &back)?)))
        .collect();
    let weighed = |lab: Lab, parts: Vec<(String, Built)>, games: u64| {
        let arms: Vec<&dyn Game> = [found]
            .into_iter()
            .chain(parts.iter().map(|it| &it.1))
            .map(|it| &*it.game)
            .collect();
        let played = lab.alike(like, &arms, 0..games).split_off(1);
        let mut all: Vec<(_, Measured)> = parts.into_iter().zip(played).collect();
        all.sort_by(|a, b| goal.gain(&a.1).mean.total_cmp(&goal.gain(&b.1).mean));
        all
    };
    let mut picked = parts;
    if picked.len() > PIECES {
        picked = weighed(lab.fresh(u64::MAX), picked, games.div_ceil(4))
            .into_iter()
            .take(PIECES)
            .map(|it| it.0)
            .collect();
    }
    let mut pieces = weighed(lab.confirming(), picked, games);
    pieces.retain(|(_, played)| goal.gain(played).high < 0.0);
    let worth = |played: &Measured| played.difference(goal.metric).times(-1.0);
    let doubted = pieces.iter().map(|((_, without), played)| Piece {
        without,
        worth: worth(played).mean,
    });
    let props = props(lab, goal.metric, found, &Vec::from_iter(doubted), games);
    let mut all = Vec::new();
    for (((topic, _), played), rests_on) in pieces.into_iter().zip(props) {
        let worth = worth(&played);
        if !lab.watch.stopped() {
            let told = found
                .game
                .advice(&topic, &found.params)
                .unwrap_or_else(|| plainly(&topic, found, base));
            all.push(Advice {
                gain: found.game.gain(goal.metric, worth.mean),
                rests_on,
                topic,
                title: told.title,
                words: told.words,
                worth,
            });
        }
    }
    all
}

/// For a game that has no words of its own.
fn plainly(key: &str, found: &Built, base: &Built) -> engine::moves::Advice {
    let param = found
        .params
        .get(key)
        .or(base.params.get(key))
        .filter(|param| param.description != key);
    let about = param.map_or(
        key.rsplit('.').next().unwrap_or(key).replace('_', " "),
        |it| it.description.clone(),
    );
    let answer = match (found.params.get(key), found.params.spelt_out(key)) {
        (
            Some(Param {
                kind: Kind::Condition,
                ..
            }),
            Some(text),
        ) => {
            let clause = Clause::parse(&text);
            format!(
                "{}{}",
                if clause.tests().is_empty() {
                    ""
                } else {
                    "when "
                },
                clause.words(&|_, _| None)
            )
        }
        (Some(param), _) => param.show(&param.value),
        (None, _) => "leave it out".to_owned(),
    };
    let words = format!("{}: {answer}", engine::words::capital(&about));
    engine::moves::Advice {
        topic: key.to_owned(),
        title: about.to_lowercase(),
        words,
    }
}
