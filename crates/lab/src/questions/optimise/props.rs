//! Does a piece of advice rest on an assumed rule? Each such rule is put at the ends of its plausible range.

use crate::findings::{Measured, Prop};
use crate::input::vary::{Vary, has_range};
use crate::play::{Entrant, Lab, Playable, Stopping, edited, playable};
use engine::params::{Param, Source, Value};
use engine::scenario::Built;
use std::ops::ControlFlow::{Break, Continue};

/// What the games are divided by in the first heat, which every doubt runs.
const FIRST_PART: u64 = 100;
/// The places of each later heat, and what its games are divided by.
const HEATS: [(usize, u64); 2] = [(12, 12), (3, 3)];
/// A piece that keeps this much of its worth does not rest on the rule.
const MOSTLY_KEPT: f64 = 0.75;
/// In half-widths. It is many, since the worst of many doubts has been unlucky.
const SURELY: f64 = 1.25;
/// In half-widths of an early look.
const SEEMINGLY: f64 = 0.25;

pub(super) struct Piece<'p> {
    /// The policy that was found, with this piece taken away.
    pub(super) without: &'p Built,
    pub(super) worth: f64,
}

/// Some policies under another value of an assumed rule. The one that was found comes first.
#[derive(Clone)]
struct Doubt<'d> {
    players: &'d [&'d Built],
    param: &'d Param,
    value: Value,
}

impl Entrant for Doubt<'_> {
    fn versions(&self) -> usize {
        self.players.len()
    }

    fn game(&self, version: usize) -> Option<Playable> {
        let setting = (self.param.key.clone(), self.value.clone());
        playable(&edited(&self.players[version].scenario, &[setting]))
    }
}

/// For each of the `pieces` of what was `found`, the rule that takes away over half of its worth.
pub(super) fn props(
    lab: &Lab,
    metric: usize,
    found: &Built,
    pieces: &[Piece],
    games: u64,
) -> Vec<Option<Prop>> {
    if pieces.is_empty() {
        return Vec::new();
    }
    let like = found.game.layout();
    let mut players = vec![found];
    players.extend(pieces.iter().map(|piece| piece.without));
    let picking = lab.fresh(u64::MAX);
    let games_of_first = games.div_ceil(FIRST_PART);
    let doubts = in_play(&picking, doubts(&players), games_of_first);
    let mut first_heat = picking.run_once(like, None, doubts, games_of_first);

    let prop = |(piece, version): (&Piece, usize)| {
        let kept = |played: &[Measured], version: usize| {
            (played[0].metrics[metric].mean - played[version].metrics[metric].mean) / piece.worth
        };
        // Any rule that takes over half will do, so the race is over once one surely does.
        let surely_takes_half = |played: &[Measured], version: usize| {
            let [with, without] = [0, version].map(|it| played[it].metrics[metric].half_width());
            kept(played, version) + SURELY * with.hypot(without) / piece.worth.abs() < 0.5
        };
        first_heat.sort_by(|a, b| kept(&a.played, version).total_cmp(&kept(&b.played, version)));
        let players = &[found, piece.without];
        let field = first_heat.iter().take(HEATS[0].0).map(|it| Doubt {
            players,
            ..it.entrant.clone()
        });
        let field = Vec::from_iter(field);
        if surely_takes_half(&first_heat.first()?.played, version) {
            return confirmed(lab, metric, &field[0], piece.worth, games);
        }
        let heats = HEATS.map(|(places, parts)| picking.heat(places, games.div_ceil(parts)));
        let standings = lab.race(like, None, field, &heats, |runners| {
            runners.sort_by(|a, b| kept(&a.played, 1).total_cmp(&kept(&b.played, 1)));
            let worst = &runners[0].played;
            // The worst of many has been unlucky, so if even that keeps most of the worth, all do.
            match kept(worst, 1) >= MOSTLY_KEPT || surely_takes_half(worst, 1) {
                true => Break(()),
                false => Continue(()),
            }
        });
        let worst = standings
            .first()
            .filter(|it| kept(&it.played, 1) < MOSTLY_KEPT)?;
        confirmed(lab, metric, &worst.entrant, piece.worth, games)
    };
    pieces.iter().zip(1..).map(prop).collect()
}

fn doubts<'d>(players: &'d [&'d Built]) -> Vec<Doubt<'d>> {
    let is_assumed = |param: &&Param| param.source == Source::Assumed && has_range(param);
    let mut doubts = Vec::new();
    for param in players[0].params.iter().filter(is_assumed) {
        let values = Vary::bare(param).map(|it| it.values).unwrap_or_default();
        let ends = [values.first(), values.last()].into_iter().flatten();
        for value in ends.filter(|&value| *value != param.value).cloned() {
            doubts.push(Doubt {
                players,
                param,
                value,
            });
        }
    }
    doubts
}

/// Those of the `doubts` that change any of so many `games` of the policy that was found. No other could take much from a piece of it.
fn in_play<'d>(lab: &Lab, doubts: Vec<Doubt<'d>>, games: u64) -> Vec<Doubt<'d>> {
    let Some(found) = doubts.first().map(|doubt| &doubt.players[0].game) else {
        return doubts;
    };
    let lab = lab.stopping(Stopping {
        fewest: games / 8,
        is_settled: &|all, arm| arm == 0 || !all[arm].is_unchanged(),
    });
    let arms = Vec::from_iter([None].into_iter().chain(doubts.iter().map(Some)));
    let game = |arm: &Option<&Doubt>| arm.map_or(Some(found.clone()), |doubt| doubt.game(0));
    let played = lab.play(found.layout(), &arms, game, 0..games);
    let changes_a_game =
        |played: &Option<Measured>| played.as_ref().is_some_and(|it| !it.is_unchanged());
    let both = doubts.into_iter().zip(&played[1..]);
    both.filter(|(_, played)| changes_a_game(played))
        .map(|(doubt, _)| doubt)
        .collect()
}

fn confirmed(lab: &Lab, metric: usize, doubt: &Doubt, worth: f64, games: u64) -> Option<Prop> {
    let like = doubt.players[0].game.layout();
    let arms = [&*doubt.game(1)?, &*doubt.game(0)?];
    // Most doubts come to nothing, so one is given up as soon as over half of the worth seems to be left.
    let is_settled = |all: &[Measured], arm: usize| {
        let share = all[arm].difference(metric).times(1.0 / worth);
        arm == 0 || share.high < 0.5 || share.mean - SEEMINGLY * share.half_width() > 0.5
    };
    let confirming = lab.confirming().stopping(Stopping {
        fewest: games / 8,
        is_settled: &is_settled,
    });
    let left = confirming.alike(like, &arms, 0..games)[1].difference(metric);
    let share = left.times(1.0 / worth);
    (share.mean < 0.5 && share.high < 1.0 && !lab.watch.stopped()).then(|| Prop {
        param: doubt.param.clone(),
        value: doubt.value.clone(),
        worth: left,
    })
}
