//! Decisions with one right answer, or none that matters. Each is made every way under every policy.

mod told;

use super::finding::Report;
use super::{Inquiry, Setup};
use crate::gap::{self, scaled};
use crate::range::Vary;
use crate::search::Setting;
use crate::variants::Measured;
use engine::estimate::Estimate;
use engine::params::{Kind, Param, Value};
use indexmap::IndexMap;

/// A cost or an exception counts once it is this part of a slight change.
const TRACE: f64 = 0.25;

pub(super) struct Decision<'d> {
    param: &'d Param,
    side: usize,
    /// The answers that need no judgement: always and never, or each choice.
    answers: Vec<Value>,
}

/// A decision's best answer on average, and what it gains over the next best.
struct Weighed<'w> {
    decision: &'w Decision<'w>,
    best: &'w Value,
    next: &'w Value,
    /// For each metric, averaged over the setups.
    gains: Vec<Estimate>,
    verdict: Verdict<'w>,
}

enum Verdict<'v> {
    /// No answer moves the story or the score.
    Idle,
    /// Under this setup something else does better.
    Depends(&'v Setup),
    /// The best two answers are nearly as good as each other.
    Close,
    OneAnswer,
    /// One answer, which costs nothing and earns this price.
    Free(&'v Param),
}

/// Every switch, choice and condition that no setting holds, and that at least half the setups have.
/// A route or a position has too many answers to try: those are for a search.
pub(super) fn all<'s>(setups: &[&'s Setup]) -> Vec<Decision<'s>> {
    let (mut all, scenario) = (IndexMap::new(), &setups[0].built.scenario);
    for param in setups.iter().flat_map(|setup| setup.built.params.iter()) {
        let holders = setups.iter().filter(|setup| setup.built.params.get(&param.key).is_some()).count();
        let is_open = 2 * holders >= setups.len() && !scenario.is_set(&param.key);
        let answers = match param.kind {
            Kind::Condition => Some(vec!["never".into(), "always".into()]),
            Kind::Switch | Kind::Choice(_) => Vary::bare(param).ok().map(|vary| vary.values),
            _ => None,
        };
        if let Some((side, answers)) = scenario.side_of(&param.key).zip(answers).filter(|_| is_open) {
            all.entry(&param.key).or_insert(Decision { param, side, answers });
        }
    }
    all.into_values().collect()
}

pub(super) fn examine(inquiry: &Inquiry) -> Report {
    let decisions = all(&inquiry.tried);
    let weighed: Vec<_> = decisions.iter().filter_map(|decision| decision.weigh(inquiry)).collect();
    told::report(inquiry, &weighed)
}

/// The mean of estimates from unrelated dice.
fn pooled(estimates: impl Iterator<Item = Estimate>) -> Estimate {
    let add =
        |(count, sum, squares), it: Estimate| (count + 1.0, sum + it.mean, squares + it.half_width().powi(2));
    let (count, sum, squares): (f64, f64, f64) = estimates.fold((0.0, 0.0, 0.0), add);
    let (mean, half) = (sum / count, squares.sqrt() / count);
    Estimate { mean, low: mean - half, high: mean + half }
}

impl Decision<'_> {
    pub(super) fn arms(&self) -> usize {
        self.answers.len()
    }

    fn edit(&self, answer: &Value) -> Vec<Setting> {
        vec![(self.param.key.clone(), answer.clone())]
    }

    /// Each setup that allows all of `edits`, and how they play under it, on dice of its own.
    fn play<'i>(
        &self,
        inquiry: &Inquiry<'i>,
        edits: &[Vec<Setting>],
        stage: u64,
        games: u64,
    ) -> Vec<(&'i Setup, Vec<Measured>)> {
        let under = |(setup, number): (&&'i Setup, u64)| {
            let played = setup.versus(&inquiry.lab.searching(stage).fresh(number), edits, games);
            Some((*setup, played.into_iter().collect::<Option<_>>()?))
        };
        inquiry.tried.iter().zip(0..).filter_map(under).collect()
    }

    /// Ranks the answers at a glance, then holds the best against the rest on new dice.
    fn weigh<'w>(&'w self, inquiry: &'w Inquiry) -> Option<Weighed<'w>> {
        let (layout, score) = (inquiry.layout, inquiry.layout.score);
        let sign = |metric: usize| gap::direction(&layout.metrics[metric], self.side);
        let edits: Vec<_> = self.answers.iter().map(|answer| self.edit(answer)).collect();
        let glanced = self.play(inquiry, &edits, 1, inquiry.glance());
        let worth = |at: usize| {
            glanced.iter().map(|(_, arms)| sign(score) * arms[at].metrics[score].mean).sum::<f64>()
        };
        let mut order: Vec<usize> = (0..edits.len()).collect();
        order.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));

        // A condition of the policy's own may do better than always and never alike.
        let own = (self.param.kind == Kind::Condition).then(Vec::new);
        let ranked: Vec<_> = order.iter().map(|&at| edits[at].clone()).chain(own).collect();
        let played =
            Some(self.play(inquiry, &ranked, 2, inquiry.games)).filter(|played| !played.is_empty())?;
        let gain = |arm: usize, metric| {
            scaled(pooled(played.iter().map(|(_, arms)| arms[arm].difference(metric))), -1.0)
        };
        let lead = |arm: usize| scaled(gain(arm, score), sign(score));
        let next = (1..order.len()).min_by(|&a, &b| lead(a).mean.total_cmp(&lead(b).mean))?;
        let gains: Vec<_> = (0..layout.metrics.len()).map(|metric| gain(next, metric)).collect();

        let is_slight = |metric: usize| {
            let within = |by: Estimate| by.high.max(-by.low) < inquiry.slight[metric];
            let is_clear = |by: Estimate| by.low.max(-by.high) > inquiry.slight[metric];
            let mut each = played.iter().flat_map(|(_, arms)| arms).map(|arm| arm.difference(metric));
            (1..ranked.len()).all(|arm| within(gain(arm, metric))) && !each.any(is_clear)
        };
        let upset = |arms: &[Measured]| {
            arms.iter().map(|arm| scaled(arm.difference(score), sign(score)).low).fold(0.0, f64::max)
        };
        let (exception, by) =
            played.iter().map(|(setup, arms)| (*setup, upset(arms))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        let costs_nothing = |(index, gain): (usize, &Estimate)| {
            let metric = &layout.metrics[index];
            let is_guarded = metric.good.is_some() && (metric.main || index == layout.story);
            let (good, slight) = (scaled(*gain, sign(index)), inquiry.slight[index]);
            let is_safe = match index == layout.story {
                true => good.low > -TRACE * slight,
                false => good.low > -slight && good.high > -TRACE * slight,
            };
            is_safe || !is_guarded
        };
        // A score that comes of bettering the story has been earned.
        let story = layout.story;
        let is_earned = sign(story) * gains[story].mean >= inquiry.slight[story];
        let verdict = if inquiry.headline().into_iter().all(is_slight) {
            Verdict::Idle
        } else if by > TRACE * inquiry.slight[score] {
            Verdict::Depends(exception)
        } else if lead(next).low < inquiry.slight[score] {
            Verdict::Close
        } else if !is_earned && gains.iter().enumerate().all(costs_nothing) {
            self.paid_by(inquiry, &ranked[0], &ranked[next], gains[score].mean)
                .map_or(Verdict::OneAnswer, Verdict::Free)
        } else {
            Verdict::OneAnswer
        };
        Some(Weighed {
            decision: self,
            best: &self.answers[order[0]],
            next: &self.answers[order[next]],
            gains,
            verdict,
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
            let edits = [next, best].map(|edit| [edit, std::slice::from_ref(&zero)].concat());
            let played = self.play(inquiry, &edits, 3, inquiry.glance().div_ceil(2));
            let left =
                pooled(played.iter().map(|(_, arms)| arms[1].difference(inquiry.layout.score))).mean / gain;
            (left < 0.5).then_some((price, left))
        });
        left.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(price, _)| price)
    }
}
