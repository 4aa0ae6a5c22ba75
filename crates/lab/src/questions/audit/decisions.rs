//! Decisions with one right answer, or none that matters. Each is made every way under every policy.

use super::{FEWEST_GAMES, Inquiry, Setup};
use crate::findings::audit::{Choice, Decision, Verdict};
use crate::findings::{Measured, Setting};
use crate::input::vary::Vary;
use crate::play::{EARLY_WIDENING, Lab, Sequential, Stopping, looks};
use engine::estimate::Estimate;
use engine::game::Layout;
use engine::params::{Kind, Param};
use indexmap::IndexMap;
use rayon::prelude::*;

/// A cost or an exception counts once it is this part of a slight change.
const TRACE: f64 = 0.25;
/// How many answers go on from the first look.
const FINALISTS: usize = 3;
/// The finalists are first looked at after this part of their games.
const FIRST_LOOK_PART: u64 = 8;
/// A verdict is given up once it would need an average to move by more than this part of its early half-width.
const HOPE: f64 = 0.5;

/// Each setup, and how some edits play under it.
type Played<'i> = Vec<(&'i Setup, Vec<Measured>)>;

/// A decision, and the answers that a player might give.
pub(super) struct Open<'o> {
    param: &'o Param,
    side: usize,
    /// Each choice; or always, never, and each condition that a ready-made policy goes by.
    pub(super) answers: Vec<Choice>,
}

/// Every switch, choice and condition that no setting holds, and that at least half the setups have.
/// A route or a position has too many answers to try: those are for a search.
pub(super) fn all<'s>(setups: &[&'s Setup]) -> Vec<Open<'s>> {
    let mut all = IndexMap::new();
    let scenario = &setups[0].built.scenario;
    for (setup, param) in setups
        .iter()
        .flat_map(|&setup| setup.built.params.iter().map(move |it| (setup, it)))
    {
        let holders = setups
            .iter()
            .filter(|setup| setup.built.params.get(&param.key).is_some())
            .count();
        let is_open = 2 * holders >= setups.len() && !scenario.is_set(&param.key);
        let (plain, own) = match param.kind {
            Kind::Condition => (
                Some(vec!["never".into(), "always".into()]),
                setup.built.spelt_out(&param.key),
            ),
            Kind::Switch | Kind::Choice(_) => {
                (Vary::bare(param).ok().map(|vary| vary.values), None)
            }
            _ => continue,
        };
        let Some((side, plain)) = scenario.side_of(&param.key).zip(plain).filter(|_| is_open)
        else {
            continue;
        };
        let answers = plain
            .into_iter()
            .map(|value| Choice {
                value,
                lender: None,
            })
            .collect();
        let Open { answers, .. } = all.entry(&param.key).or_insert(Open {
            param,
            side,
            answers,
        });
        let own = own.filter(|own| answers.iter().all(|answer| answer.value != *own));
        answers.extend(own.map(|value| Choice {
            value,
            lender: Some(setup.names[side].clone()),
        }));
    }
    all.into_values().collect()
}

pub(super) fn examine(inquiry: &Inquiry) -> Vec<Decision> {
    all(&inquiry.tried)
        .iter()
        .filter_map(|open| open.weigh(inquiry))
        .collect()
}

/// Under one setup, a rival answer needs no more games once it has changed none. Nor does one that clearly moves
/// the score, if it is also plain whether the best answer is free.
fn is_settled(inquiry: &Inquiry, side: usize, played: &Measured) -> bool {
    let Layout { outcome, score, .. } = *inquiry.layout;
    let moves_score = inquiry.is_clear(played, score);
    let cost = |metric| inquiry.good(played.difference(metric), metric, side);
    let is_guarded = |&metric: &usize| {
        let it = &inquiry.layout.metrics[metric];
        it.main && it.good.is_some()
    };
    let mut guarded = (0..inquiry.layout.metrics.len()).filter(is_guarded);
    let is_free = cost(outcome).high < TRACE * inquiry.slight[outcome]
        && guarded.all(|metric| cost(metric).high < inquiry.slight[metric]);
    let moves_story = inquiry.is_clear(played, outcome);
    played.is_unchanged() || (moves_score && (moves_story || is_free))
}

/// The mean of estimates from unrelated dice.
fn pooled(estimates: impl Iterator<Item = Estimate>) -> Estimate {
    let mut count = 0.0;
    let mut sum = 0.0;
    let mut below = 0.0_f64;
    let mut above = 0.0_f64;
    for estimate in estimates {
        count += 1.0;
        sum += estimate.mean;
        below = below.hypot(estimate.mean - estimate.low);
        above = above.hypot(estimate.high - estimate.mean);
    }
    Estimate {
        mean: sum / count,
        low: (sum - below) / count,
        high: (sum + above) / count,
    }
}

impl Open<'_> {
    /// Each setup that allows all of `edits`, and how they play under it, on dice of its own.
    fn play<'i>(
        &self,
        inquiry: &Inquiry<'i>,
        edits: &[Vec<Setting>],
        lab: Lab,
        games: u64,
    ) -> Played<'i> {
        let under = |(number, setup): (usize, &&'i Setup)| {
            let played = setup.versus(&lab.fresh(number as u64), edits, games);
            Some((*setup, played.into_iter().collect::<Option<_>>()?))
        };
        let setups = inquiry.tried.par_iter().enumerate().with_max_len(1);
        setups.filter_map(under).collect()
    }

    /// The first of the `ranked` answers against the rest, until the verdict is plain. So many of them are `finalists`.
    fn hold_against<'i>(
        &self,
        inquiry: &Inquiry<'i>,
        ranked: &[Vec<Setting>],
        finalists: usize,
    ) -> Played<'i> {
        let built = |(number, &setup): (usize, &&'i Setup)| {
            let arms: Option<Vec<_>> = ranked.iter().map(|edit| setup.with(edit)).collect();
            Some((number, setup, arms?))
        };
        let setups = inquiry.tried.par_iter().enumerate().with_max_len(1);
        let fields: Vec<_> = setups.filter_map(built).collect();
        let mut comparisons = Vec::new();
        for (number, setup, arms) in &fields {
            let lab = inquiry.lab.searching(2).fresh(*number as u64);
            let arms = arms.iter().map(|game| &**game).collect();
            let layout = setup.built.game.layout();
            comparisons.push(Sequential::new(lab, layout, arms, 0..inquiry.games));
        }
        let mut played = Played::new();
        for end in looks(inquiry.games, inquiry.games / FIRST_LOOK_PART) {
            let each = comparisons.par_iter_mut().with_max_len(1);
            each.for_each(|it| it.look(end, |all, arm| is_settled(inquiry, self.side, &all[arm])));
            let setups = fields.iter().map(|(_, setup, _)| *setup);
            played = setups
                .zip(comparisons.iter().map(|it| it.results.clone()))
                .collect();
            let part = end as f64 / inquiry.games as f64;
            if inquiry.lab.watch.stopped() || self.is_no_fault(inquiry, &played, finalists, part) {
                break;
            }
        }
        played
    }

    /// Whether the decision seems sure to end up neither idle, nor with one right answer, nor rewarding harm.
    /// That `part` of its games has been played.
    fn is_no_fault(&self, inquiry: &Inquiry, played: &Played, finalists: usize, part: f64) -> bool {
        let Layout { outcome, score, .. } = *inquiry.layout;
        let slight = inquiry.slight[score];
        let lead = |arm: usize, metric| {
            let each = played.iter().map(|(_, arms)| arms[arm].difference(metric));
            inquiry.good(pooled(each), metric, self.side).times(-1.0)
        };
        // The reach of the last look's interval. That of a rare effect shrinks faster, in proportion to the games.
        let last_reach = |by: Estimate| by.half_width() / EARLY_WIDENING * part.sqrt();
        let least_reach = |by: Estimate| last_reach(by) * part.sqrt();
        let may_lead = |by: Estimate| by.mean + HOPE * by.half_width() - last_reach(by) > slight;
        let may_be_slight = |by: Estimate| {
            (by.mean.abs() - HOPE * by.half_width()).max(0.0) + least_reach(by) < slight
        };
        let leads = || (1..finalists).map(|arm| lead(arm, score));
        let mut arms = played.iter().flat_map(|(_, arms)| arms);
        let matters = arms.any(|arm| inquiry.is_clear(arm, score)) || !leads().all(may_be_slight);
        let is_close = matters && !leads().all(may_lead);

        let upset = self.greatest_upset(inquiry, played);
        let depends = upset.is_some_and(|(_, by)| by > TRACE * slight);
        let may_do_harm = |arm| lead(arm, outcome).low < -inquiry.slight[outcome];
        let is_harmless = outcome == score || !(1..finalists).any(may_do_harm);
        is_harmless && (depends || is_close)
    }

    /// The setup under which another answer most surely beats the first, and by how much at least.
    fn greatest_upset<'i>(
        &self,
        inquiry: &Inquiry,
        played: &Played<'i>,
    ) -> Option<(&'i Setup, f64)> {
        let score = inquiry.layout.score;
        let sure_gain = |arm: &Measured| inquiry.good(arm.difference(score), score, self.side).low;
        let upset = |arms: &[Measured]| arms.iter().map(sure_gain).fold(0.0, f64::max);
        let upsets = played.iter().map(|(setup, arms)| (*setup, upset(arms)));
        upsets.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Ranks the answers at a glance, then holds the best against the next on new dice.
    fn weigh(&self, inquiry: &Inquiry) -> Option<Decision> {
        let layout = inquiry.layout;
        let score = inquiry.layout.score;
        let outcome = inquiry.layout.outcome;
        let good = |by, metric| inquiry.good(by, metric, self.side);
        let edits: Vec<_> = self
            .answers
            .iter()
            .map(|it| vec![(self.param.key.clone(), it.value.clone())])
            .collect();
        let unless_unchanged = Stopping {
            fewest: FEWEST_GAMES,
            is_settled: &|all, arm| all[arm].is_unchanged(),
        };
        let lab = inquiry.lab.searching(1).stopping(unless_unchanged);
        let glanced = self.play(inquiry, &edits, lab, inquiry.glance().div_ceil(2));
        let worth = |at: usize| {
            glanced
                .iter()
                .map(|(_, arms)| good(arms[at].difference(score), score).mean)
                .sum::<f64>()
        };
        // A condition that plays just like an earlier answer is that answer in other words.
        let are_alike = |a: usize, b: usize| {
            glanced
                .iter()
                .all(|(_, arms)| arms[a].differences == arms[b].differences)
        };
        let is_new = |&at: &usize| {
            self.answers[at].lender.is_none() || (0..at).all(|other| !are_alike(other, at))
        };
        let mut order: Vec<usize> = (0..edits.len()).filter(is_new).collect();
        order.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
        order.truncate(FINALISTS);

        // A policy's own condition may suit it better than any of these.
        let own = (self.param.kind == Kind::Condition).then(Vec::new);
        let ranked: Vec<_> = order
            .iter()
            .map(|&at| edits[at].clone())
            .chain(own)
            .collect();
        let played =
            Some(self.hold_against(inquiry, &ranked, order.len())).filter(|it| !it.is_empty())?;
        let gain = |arm: usize, metric| {
            pooled(played.iter().map(|(_, arms)| arms[arm].difference(metric))).times(-1.0)
        };
        let lead = |arm: usize| good(gain(arm, score), score);
        let next = (1..order.len()).min_by(|&a, &b| lead(a).mean.total_cmp(&lead(b).mean))?;
        let gains: Vec<_> = (0..layout.metrics.len())
            .map(|metric| gain(next, metric))
            .collect();

        let is_slight = |metric: usize| {
            let within = |by: Estimate| by.high.max(-by.low) < inquiry.slight[metric];
            let mut each = played.iter().chain(&glanced).flat_map(|(_, arms)| arms);
            (1..ranked.len()).all(|arm| within(gain(arm, metric)))
                && !each.any(|arm| inquiry.is_clear(arm, metric))
        };
        let (exception, by) = self.greatest_upset(inquiry, &played)?;
        let costs_nothing = |(index, gain): (usize, &Estimate)| {
            let metric = &layout.metrics[index];
            let is_guarded = metric.good.is_some() && (metric.main || index == outcome);
            // The next best for the score may already have paid the price that another answer avoids.
            let level = |at: usize| {
                good(
                    pooled(glanced.iter().map(|(_, arms)| arms[at].difference(index))),
                    index,
                )
            };
            let is_paid = (0..edits.len())
                .any(|at| level(at).low - level(order[0]).high > inquiry.slight[index]);
            let good = good(*gain, index);
            let slight = inquiry.slight[index];
            let is_safe = match index == outcome {
                true => good.low > -TRACE * slight,
                false => good.low > -slight && good.high > -TRACE * slight,
            };
            (is_safe && !is_paid) || !is_guarded
        };
        // A score that comes of bettering the outcome has been earned.
        let is_earned = good(gains[outcome], outcome).mean >= inquiry.slight[outcome];
        let verdict = if inquiry.headline.iter().copied().all(is_slight) {
            Verdict::Idle
        } else if by > TRACE * inquiry.slight[score] {
            Verdict::Depends(exception.name())
        } else if lead(next).low < inquiry.slight[score] {
            Verdict::Close
        } else if !is_earned && gains.iter().enumerate().all(costs_nothing) {
            self.paid_by(inquiry, &ranked[0], &ranked[next], gains[score].mean)
                .map_or(Verdict::OneAnswer, |price| {
                    Verdict::Free(Box::new(price.clone()))
                })
        } else {
            Verdict::OneAnswer
        };
        let harms =
            good(gains[outcome], outcome).high < -inquiry.slight[outcome] && lead(next).low > 0.0;
        let [best, next] = [0, next].map(|place| self.answers[order[place]].clone());
        Some(Decision {
            param: self.param.clone(),
            side: self.side,
            best,
            next,
            gains,
            verdict,
            harms,
        })
    }

    /// The price without which the `best` answer would lose most of its `gain` over the `next`.
    fn paid_by<'i>(
        &self,
        inquiry: &'i Inquiry,
        best: &[Setting],
        next: &[Setting],
        gain: f64,
    ) -> Option<&'i Param> {
        let left = inquiry.prices().into_iter().filter_map(|(price, zero)| {
            let [next, unpaid] =
                [next, best].map(|edit| [edit, std::slice::from_ref(&zero)].concat());
            let played = self.play(
                inquiry,
                &[next, unpaid, best.to_vec()],
                inquiry.lab.searching(3),
                inquiry.glance().div_ceil(2),
            );
            let lead = |arm: usize| {
                pooled(
                    played
                        .iter()
                        .map(|(_, arms)| arms[arm].difference(inquiry.layout.score)),
                )
            };
            let [left, paid] = [1, 2].map(|arm| lead(arm).mean / gain);
            // To avoid a penalty is to do as the rules mean, and earns nothing.
            (left < 0.5 && paid > left).then_some((price, left))
        });
        left.min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(price, _)| price)
    }
}
