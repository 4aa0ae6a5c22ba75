//! Taking out of a policy whatever it plays as well without.

use super::moves::shortened;
use super::pace::{FINALISTS, luck};
use super::{Hunt, changed};
use crate::play::{Entrant, Playable, Runner};
use engine::moves::Move;
use engine::params::Kind;
use engine::scenario::Built;
use rayon::prelude::*;

/// The most steps, should the effort not run out first.
const STEPS: usize = 40;
/// The most of a game's own moves that are tried because they drop something.
const DROPS: usize = 12;

struct Plainer {
    change: Move,
    built: Built,
    saves: usize,
}

impl Entrant for Plainer {
    fn game(&self, _: usize) -> Option<Playable> {
        Some(self.built.game.clone())
    }
}

impl Hunt<'_> {
    /// The plainest policy found that is within luck of `best`. Each step is set against `best`
    /// itself, so that small losses cannot add up.
    pub(super) fn simplified(&self, best: Built, effort: u64) -> Built {
        let (goal, base) = (&self.search.goal, self.search.base(&best));
        // Laid over the base, it keeps that policy's notes and comments wherever it was grown from.
        let best =
            changed(base, self.search.side, &self.search.difference(base, &best)).unwrap_or(best);
        let (mut plainest, mut spoilt) = (best.clone(), Vec::new());
        let is_level = |Runner { played, held, .. }: &Runner<Plainer>, doubt: f64, lost: f64| {
            let gain = goal.gain(&played[0]);
            let [ours, theirs] = [(&played[0], 1.0 - 2.0 * doubt), (held, 1.0)]
                .map(|(it, caution)| goal.demerit(&it.metrics, caution).breach);
            // What earlier steps have `lost` must not bar one that loses next to nothing more.
            let luck = luck(held, goal.metric);
            ours <= theirs
                && gain.mean + doubt * gain.half_width()
                    >= -(lost + luck / 4.0).clamp(luck, 2.0 * luck)
        };
        for _ in 0..STEPS {
            let mut field = self.plainer(base, &plainest, &spoilt);
            if field.is_empty() || self.lab.spent() > effort + effort / 10 {
                break;
            }
            let screened = self.heat(&best, std::mem::take(&mut field), self.pace.longest / 16);
            let (mut runners, worse): (Vec<_>, _) =
                screened.into_iter().partition(|it| is_level(it, 1.0, 0.0));
            // The least harmful for what it saves comes first.
            let harm = |it: &Runner<Plainer>| {
                let gain = goal.gain(&it.played[0]);
                (luck(&it.held, goal.metric) + gain.half_width() / 2.0 - gain.mean)
                    / it.entrant.saves as f64
            };
            runners.sort_by(|a, b| harm(a).total_cmp(&harm(b)));
            field.extend(runners.into_iter().take(FINALISTS - 1).map(|it| it.entrant));
            if !field.is_empty() {
                field.push(Plainer {
                    change: Move::default(),
                    built: plainest.clone(),
                    saves: 0,
                });
            }
            let mut last = self.heat(&best, field, self.pace.last);
            let so_far = last.pop().map_or(0.0, |it| -goal.gain(&it.played[0]).mean);
            let (level, lost): (Vec<_>, Vec<_>) =
                last.into_iter().partition(|it| is_level(it, 0.0, so_far));
            spoilt.extend(worse.into_iter().chain(lost).map(|it| it.entrant.change));
            if let Some(runner) = level.into_iter().next() {
                plainest = runner.entrant.built;
            } else if self.lab.watch.stopped() {
                break;
            }
        }
        let idle = plainest
            .params
            .iter()
            .filter(|param| param.idle)
            .map(|param| param.key.clone());
        changed(
            &plainest,
            self.search.side,
            &Move {
                drop: idle.collect(),
                set: Vec::new(),
            },
        )
        .unwrap_or(plainest)
    }

    /// `here` with a part put back as `base` has it, a test left out, or a name in place of a list.
    fn plainer(&self, base: &Built, here: &Built, spoilt: &[Move]) -> Vec<Plainer> {
        let search = self.search;
        let mut moves: Vec<Move> = search.parts(base, here).into_values().collect();
        let offered = here.game.moves(search.side, &here.params);
        moves.extend(
            offered
                .iter()
                .filter(|it| !it.drop.is_empty())
                .take(DROPS)
                .cloned(),
        );
        for (key, value) in search.difference(base, here).set {
            match here.params.get(&key).map(|param| &param.kind) {
                Some(Kind::Condition) => {
                    moves.extend(
                        shortened(&value.to_string())
                            .into_iter()
                            .map(|text| Move::set(&key, text)),
                    );
                }
                Some(Kind::Other) => {
                    let is_brief = |it: &&Move| matches!(&it.set[..], [(same, to)] if *same == key && to.to_string().len() * 2 < value.to_string().len());
                    moves.extend(offered.iter().filter(is_brief).cloned());
                }
                _ => {}
            }
        }
        moves.retain(|change| search.allows(change) && !spoilt.contains(change));
        let bulk = search.bulk(base, here);
        let plainer = |change: Move| {
            let built = changed(here, search.side, &change)?;
            let saves = bulk
                .checked_sub(search.bulk(base, &built))
                .filter(|saves| *saves > 0)?;
            Some(Plainer {
                change,
                built,
                saves,
            })
        };
        moves.into_par_iter().filter_map(plainer).collect()
    }
}
