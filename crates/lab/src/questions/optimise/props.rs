//! Does a piece of advice rest on an assumed rule? Each such rule is put at the ends of its plausible range.

use crate::findings::{Measured, Prop};
use crate::input::vary::{Vary, has_range};
use crate::play::{Entrant, Lab, Playable, edited, playable};
use engine::params::{Param, Source, Value};
use engine::scenario::Built;
use std::ops::ControlFlow::{Break, Continue};

/// What the games are divided by in the first heat, which every doubt runs.
const FIRST_PART: u64 = 100;
/// The places of each later heat, and what its games are divided by.
const HEATS: [(usize, u64); 2] = [(12, 12), (3, 3)];
/// A piece that keeps this much of its worth does not rest on the rule.
const MOSTLY_KEPT: f64 = 0.75;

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
    let mut first_heat = picking.run_once(like, None, doubts(&players), games.div_ceil(FIRST_PART));

    let prop = |(piece, version): (&Piece, usize)| {
        let kept = |played: &[Measured], version: usize| {
            (played[0].metrics[metric].mean - played[version].metrics[metric].mean) / piece.worth
        };
        first_heat.sort_by(|a, b| kept(&a.played, version).total_cmp(&kept(&b.played, version)));
        let players = &[found, piece.without];
        let field = first_heat.iter().take(HEATS[0].0).map(|it| Doubt {
            players,
            ..it.entrant.clone()
        });
        let heats = HEATS.map(|(places, parts)| picking.heat(places, games.div_ceil(parts)));
        let standings = lab.race(like, None, field.collect(), &heats, |runners| {
            runners.sort_by(|a, b| kept(&a.played, 1).total_cmp(&kept(&b.played, 1)));
            // The worst of many has been unlucky, so if even that keeps most of the worth, all do.
            match kept(&runners[0].played, 1) >= MOSTLY_KEPT {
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

fn confirmed(lab: &Lab, metric: usize, doubt: &Doubt, worth: f64, games: u64) -> Option<Prop> {
    let like = doubt.players[0].game.layout();
    let arms = [&*doubt.game(1)?, &*doubt.game(0)?];
    let left = lab.confirming().alike(like, &arms, 0..games)[1].difference(metric);
    let share = left.times(1.0 / worth);
    (share.mean < 0.5 && share.high < 1.0 && !lab.watch.stopped()).then(|| Prop {
        param: doubt.param.clone(),
        value: doubt.value.clone(),
        worth: left,
    })
}
