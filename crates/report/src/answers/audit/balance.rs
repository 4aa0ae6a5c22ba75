//! How the ready-made ways of playing fare: skill against luck, balance, and plans with no answer.

use super::{Audited, Fault, Kind};
use crate::answers::words::{named, titled};
use engine::estimate::{Unit::Share, in_words};
use lab::findings::Subject;
use lab::findings::audit::Skill;

/// A share of skill whose interval is wider than this could bear any of the verdicts.
const WIDEST_VERDICT: f64 = 0.4;

impl Audited<'_> {
    pub(super) fn balance_faults(&self) -> Vec<Fault> {
        let balance = &self.audit.balance;
        let &Subject {
            ref sides,
            ref one,
            ref many,
            outcome,
            score,
            ..
        } = self.subject;
        let mut faults: Vec<_> = balance
            .skill
            .iter()
            .map(|skill| self.skill(skill))
            .collect();
        faults.extend(balance.clock.map(|share| {
            let setup = self.playing(&self.audit.setups[0]);
            let often = in_words(share.mean, one, many);
            let text =
                format!("With {setup}, the turn limit and not the fighting decides {often}.");
            Fault::new(Kind::DecidedByClock, text).with("Decided by the turn limit", share, Share)
        }));
        faults.extend(balance.lopsided.iter().map(|(side, plan, sure)| {
let name = engine::words::label(&sides[*side].0);
let share = sure.spoken(Share);
            let text = format!(
                "The game is lopsided: with {} the {name} side wins {share} of {many}, even against the best reply found.",
                self.playing(plan)
            );
            Fault::new(Kind::Lopsided, text).with(format!("{name} wins against the best reply"), *sure, Share)
        }));
        faults.extend(balance.dominant.iter().map(|(side, plan)| {
            let text = format!(
                "The {} side has nothing to guess: against each enemy plan tried, none of its own does clearly better than {}.",
                engine::words::label(&sides[*side].0),
                self.playing(plan)
            );
            Fault::new(Kind::DominantPlan, text).about([&sides[*side].0])
        }));
        faults.extend(balance.rivalry.as_ref().map(|(scorer, hero, played)| {
            let [gain, loss] = [score, outcome].map(|at| self.moves(at, played.difference(at)));
            let [scorer, hero] = [scorer, hero].map(|setup| self.playing(setup));
            let text = format!(
                "The best score is not the best story: playing {scorer} rather than {hero} {gain} but {loss}."
            );
            self.changing(Fault::new(Kind::RewardsHarm, text), &[outcome], "playing for the score", |at| {
                played.difference(at)
            })
        }));
        faults
    }

    fn skill(
        &self,
        Skill {
            metric,
            share,
            ends,
        }: &Skill,
    ) -> Fault {
        let metric = &self.subject.metrics[*metric];
        let [least, most] = ends
            .each_ref()
            .map(|(setup, at)| format!("{} with {}", at.spoken(metric.unit), self.playing(setup)));
        let verdict = match share.mean {
            _ if share.high - share.low > WIDEST_VERDICT => {
                "too little played to tell skill from luck"
            }
            ..0.1 => "nearly all luck",
            ..0.4 => "more luck than skill",
            ..0.6 => "about as much skill as luck",
            _ => "more skill than luck",
        };
        let text = format!(
            "{} is {verdict}, and averages from {least} to {most}.",
            named(metric)
        );
        Fault::new(Kind::SkillAndLuck, text).with(
            format!("Share of skill in {}", titled(metric)),
            *share,
            Share,
        )
    }
}
