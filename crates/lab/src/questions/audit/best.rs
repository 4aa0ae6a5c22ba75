//! The best play that a search finds, beside the ready-made ways of playing.

use super::{Audit, SLIGHT_SHARE};
use crate::findings::audit::{Best, BestSide, Rival};
use crate::findings::{Goal, Measured};
use crate::play::{Lab, Stopping, playable};
use crate::search::both::fitted;
use crate::search::{BEST, EXPERT, Search};
use engine::estimate::Unit;
use engine::scenario::{Built, Scenario};

/// In half-widths of the interval of its gap.
const WELL_BEHIND: f64 = 4.0;

impl Audit {
    /// The scenario with every side playing the best that is found.
    fn searched(&self, lab: &Lab) -> Option<Scenario> {
        let Built { scenario, game, .. } = &self.players[0][0].1;
        if self.players.len() == 1 {
            let search = Search::new(scenario, 0, |layout| {
                Goal::of(game.layout().victory(), 0, layout)
            })?;
            return Some(search.run(lab, &[], self.effort).scenario);
        }
        fitted(lab, scenario, self.effort)
    }

    /// Adds each side's best play to its `players`, unless it is there already.
    pub(super) fn best(&self, lab: &Lab, players: &mut [Vec<(String, Built)>]) -> Option<Best> {
        let best = self
            .searched(&lab.fresh(u64::MAX))
            .filter(|_| !lab.watch.stopped())?
            .build()
            .ok()?;
        let layout = best.game.layout();
        let metric = best.game.layout().victory();
        let fresh = lab.confirming();
        let mut sides = Vec::new();
        let mut result: Option<Measured> = None;
        for (side, players) in players.iter_mut().enumerate() {
            let known = players
                .iter()
                .find(|(_, built)| built.choices(side) == best.choices(side));
            let (name, is_new) =
                known.map_or((BEST.to_owned(), true), |(name, _)| (name.clone(), false));
            let arms: Vec<_> = [&best]
                .into_iter()
                .chain(players.iter().map(|it| &it.1))
                .collect();
            let game = |built: &&Built| {
                playable(&best.scenario.with_policy(side, built.scenario.policy(side)))
            };
            let goal = Goal::of(metric, side, layout);
            // The best play is measured in full once. A rival need only be shown to be well behind it.
            let is_measured = result.is_some();
            let is_settled = |all: &[Measured], arm: usize| match arm {
                0 => is_measured,
                _ => {
                    let gain = goal.gain(&all[arm]);
                    -gain.mean > WELL_BEHIND * gain.half_width()
                }
            };
            let lab = fresh.stopping(Stopping {
                fewest: self.games / 8,
                is_settled: &is_settled,
            });
            let mut played = lab.play(layout, &arms, game, 0..self.games).into_iter();
            result = result.or(played.next()?);
            let rivals = players
                .iter()
                .zip(played)
                .filter_map(|((name, _), played)| {
                    let played = played?;
                    Some(Rival {
                        name: name.clone(),
                        result: played.metrics[metric],
                        lead: goal.gain(&played).times(-1.0),
                    })
                });
            let rivals: Vec<_> = rivals.collect();
            let usual = rivals
                .iter()
                .find(|it| it.name == best.scenario.default_policy(side))
                .or(rivals.first())?
                .clone();
            // An earlier search's find is the same way of playing, and no rival to it.
            let others = rivals
                .into_iter()
                .filter(|it| it.name != name && it.name != EXPERT);
            let next = others
                .min_by(|a, b| a.lead.mean.total_cmp(&b.lead.mean))
                .unwrap_or(usual.clone());
            let slight = if layout.metrics[metric].unit == Unit::Share {
                SLIGHT_SHARE
            } else {
                0.0
            };
            let file = best.policy_toml(
                side,
                &format!("Found by the audit of {}.", best.scenario.title),
            );
            if is_new {
                players.push((name.clone(), best.clone()));
            }
            sides.push(BestSide {
                beats_all: next.lead.low > slight,
                name,
                usual,
                next,
                file,
            });
        }
        Some(Best {
            metric,
            played: result?,
            sides,
        })
        .filter(|_| !lab.watch.stopped())
    }
}
