//! A policy as a few pieces of advice, each weighed by taking it away.

use crate::findings::{Advice, Measured, Prop};
use crate::input::vary::{Vary, has_range};
use crate::play::{Entrant, Lab, Playable, Runner, edited, playable};
use crate::search::{Search, changed};
use engine::expr::Clause;
use engine::game::Game;
use engine::params::{Kind, Param, Source, Value};
use engine::scenario::Built;
use std::ops::ControlFlow::Continue;

/// What a sidebar has room for.
const PIECES: usize = 5;
/// Doubts about assumed numbers are raced: the places of each heat, and what its games are divided by.
const DOUBTS: [(usize, u64); 3] = [(usize::MAX, 100), (12, 12), (3, 3)];

/// The policy with and without a piece of advice, under another value of an assumed rule.
struct Doubt<'d> {
    players: [&'d Built; 2],
    param: &'d Param,
    value: Value,
}

impl Entrant for Doubt<'_> {
    fn versions(&self) -> usize {
        2
    }

    fn game(&self, version: usize) -> Option<Playable> {
        playable(&edited(
            &self.players[version].scenario,
            &[(self.param.key.clone(), self.value.clone())],
        ))
    }
}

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
    let mut all = Vec::new();
    for ((topic, without), played) in weighed(lab.confirming(), picked, games) {
        let worth = played.difference(goal.metric).times(-1.0);
        if goal.gain(&played).high < 0.0 && !lab.watch.stopped() {
            let told = found
                .game
                .advice(&topic, &found.params)
                .unwrap_or_else(|| plainly(&topic, found, base));
            all.push(Advice {
                gain: found.game.gain(goal.metric, worth.mean),
                rests_on: prop(lab, search, [found, &without], worth.mean, games),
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

/// The assumed rule that, at one end of its plausible range, takes away over half of a piece's `worth`.
fn prop(lab: &Lab, search: &Search, players: [&Built; 2], worth: f64, games: u64) -> Option<Prop> {
    let metric = search.goal.metric;
    let like = players[0].game.layout();
    let assumed = players[0]
        .params
        .iter()
        .filter(|param| param.source == Source::Assumed && has_range(param));
    let doubts = assumed.flat_map(|param| {
        let values = Vary::bare(param)
            .map(|vary| vary.values)
            .unwrap_or_default();
        let ends = [values.first().cloned(), values.last().cloned()]
            .into_iter()
            .flatten();
        ends.filter(|value| *value != param.value)
            .map(move |value| Doubt {
                players,
                param,
                value,
            })
    });
    let kept = |it: &Runner<Doubt>| {
        (it.played[0].metrics[metric].mean - it.played[1].metrics[metric].mean) / worth
    };
    let picking = lab.fresh(u64::MAX);
    let heats = DOUBTS.map(|(places, parts)| picking.heat(places, games.div_ceil(parts)));
    let standings = lab.race(like, None, doubts.collect(), &heats, |runners| {
        runners.sort_by(|a, b| kept(a).total_cmp(&kept(b)));
        Continue(())
    });
    let Runner { entrant: doubt, .. } =
        standings.into_iter().next().filter(|it| kept(it) < 0.75)?;
    let left = lab
        .confirming()
        .alike(like, &[&*doubt.game(1)?, &*doubt.game(0)?], 0..games)[1]
        .difference(metric);
    let share = left.times(1.0 / worth);
    (share.mean < 0.5 && share.high < 1.0 && !lab.watch.stopped()).then(|| Prop {
        param: doubt.param.clone(),
        value: doubt.value,
        worth: left,
    })
}
