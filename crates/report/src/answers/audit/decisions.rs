//! What each of a player's decisions is worth, and which are no decision at all.

use super::{Audited, Fault, Kind};
use crate::answers::Answer;
use crate::answers::gap::Gap;
use crate::answers::words::{games, if_share, mark, some, spelt};
use crate::chart::Chart;
use crate::frame::{Frame, Table};
use crate::values;
use engine::figure::{Axis, Scale};
use engine::words::capital;
use lab::findings::audit::{Choice, Decision, Verdict};

/// A condition goes by the policy that it was borrowed from.
fn chosen(Choice { value, lender }: &Choice) -> String {
    lender
        .as_ref()
        .map_or_else(|| value.to_string(), |lender| format!("as {lender}"))
}

impl Audited<'_> {
    /// The decision's name, after its side if there are two.
    fn label(&self, Decision { side, param, .. }: &Decision) -> String {
        let side = engine::words::label(&self.subject.sides[*side].0);
        let description = &param.description;
        if self.is_duel() && !description.starts_with(&side) {
            format!("{side}: {description}")
        } else {
            capital(description)
        }
    }

    /// The same for a sentence: "whether to march by night".
    fn question(&self, Decision { side, param, .. }: &Decision) -> String {
        let side = engine::words::label(&self.subject.sides[*side].0);
        let question = self.subject.nouns.of_decision(param);
        match self.is_duel() && !question.contains(&side) {
            true => format!("{question} on the {side} side"),
            false => question,
        }
    }

    /// The score, and then the outcome if that is another metric.
    fn shown(&self) -> Vec<usize> {
        self.subject.headline().into_iter().rev().collect()
    }

    pub(super) fn decision_faults(&self) -> Vec<Fault> {
        let decisions = &self.audit.decisions;
        let idle: Vec<_> = decisions
            .iter()
            .filter(|it| matches!(it.verdict, Verdict::Idle))
            .collect();
        let text = format!(
            "{} made little or no difference either way, in up to {} under {}: {}.",
            spelt(idle.len(), "decision", "decisions"),
            games(self.audit.games, self.subject),
            self.each_setup(self.audit.tried),
            some(idle.iter().map(|it| self.question(it)))
        );
        let idle = (!idle.is_empty()).then(|| {
            Fault::new(Kind::IdleDecision, text).about(idle.iter().map(|it| &it.param.key))
        });
        decisions
            .iter()
            .filter_map(|it| self.fault(it))
            .chain(idle)
            .collect()
    }

    fn fault(&self, it: &Decision) -> Option<Fault> {
        let name = self.question(it);
        let best = chosen(&it.best);
        let next = chosen(&it.next);
        let [score, outcome] = [self.subject.score, self.subject.outcome];
        let gain = self.moves(score, it.gains[score]);
        let mut keys = vec![&it.param.key];
        let choice = format!("“{best}” rather than “{next}”");
        let (kind, text) = match &it.verdict {
            _ if it.harms => {
                let loss = self.moves(outcome, it.gains[outcome]);
                (
                    Kind::RewardsHarm,
                    format!(
                        "The score rewards the wrong answer to the question of {name}: {choice} {gain} but {loss}."
                    ),
                )
            }
            Verdict::Free(price) => {
                keys.push(&price.key);
                let score = self.subject.metrics[score].label.to_lowercase();
                (
                    Kind::FreeScore,
                    format!(
                        "Deciding {name} brings free {score}: “{best}” {gain} and costs nothing that matters."
                    ),
                )
            }
            Verdict::OneAnswer => {
                let cost = self.cost(it).unwrap_or_default();
                (
                    Kind::OneRightAnswer,
                    format!(
                        "The question of {name} has one right answer for the score: {choice} {gain}{cost}."
                    ),
                )
            }
            _ => return None,
        };
        let from = format!("“{}”: {best}, not {next}", self.label(it));
        Some(self.changing(
            Fault::new(kind, text).about(keys),
            &self.shown(),
            &from,
            |at| it.gains[at],
        ))
    }

    /// A clause on the main result, beyond outcome and score, that the best answer harms most.
    fn cost(&self, it: &Decision) -> Option<String> {
        let metrics = self.subject.metrics.iter().enumerate();
        let others = metrics.filter(|(at, it)| {
            !self.is_duel() && it.main && it.good.is_some() && !self.shown().contains(at)
        });
        let harms = others.map(|(at, metric)| {
            (
                -it.gains[at].times(metric.direction(it.side)).high / self.audit.slight[at],
                at,
            )
        });
        let (_, worst) = harms
            .filter(|(harm, _)| *harm > 1.0)
            .max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(format!(
            ", though it {}",
            self.moves(worst, it.gains[worst])
        ))
    }

    pub(super) fn show_decisions(&self, answer: &mut Answer) {
        let subject = self.subject;
        let title = "What each decision is worth";
        let [score, outcome] = [subject.score, subject.outcome].map(|at| &subject.metrics[at]);
        let rows = self.audit.decisions.iter().map(|it| {
            let verdict = match &it.verdict {
                Verdict::Idle => "hardly matters",
                Verdict::Depends(setup) => {
                    &format!("it depends: {} does better otherwise", self.playing(setup))
                }
                Verdict::Close => "a close choice",
                Verdict::OneAnswer => "one right answer",
                Verdict::Free(_) => "one right answer, and free",
            };
            let change = |at: usize, way| {
                Gap {
                    by: it.gains[at].times(way),
                    unit: subject.metrics[at].unit,
                }
                .printed()
            };
            let label = self.label(it);
            let best = chosen(&it.best);
            let gain = change(subject.score, score.direction(it.side));
            values![
                format!("{label} ({best})"),
                label,
                best,
                chosen(&it.next),
                verdict,
                change(subject.score, 1.0),
                change(subject.outcome, 1.0),
                gain
            ]
        });
        let frame = Frame::new(
            [
                "name", "label", "best", "next", "verdict", "score", "outcome", "gain",
            ],
            rows,
        );
        let changes = [("score", score), ("outcome", outcome)]
            .into_iter()
            .take(self.shown().len());
        let mut table = Table::new("decisions", title)
            .with(
                &frame,
                [
                    ("label", "Decision"),
                    ("best", "Best answer"),
                    ("next", "Next best"),
                ],
            )
            .with(
                &frame,
                changes.map(|(field, it)| {
                    (
                        field,
                        format!("{}, change{}", it.label, if_share(it.unit, " in points")),
                    )
                }),
            )
            .with(&frame, [("verdict", "Verdict")])
            .noted([format!(
                "Each change is from the next best answer to the best, averaged over {}.",
                self.setups(self.audit.tried)
            )]);
        if self
            .audit
            .decisions
            .iter()
            .any(|it| it.best.lender.is_some() || it.next.lender.is_some())
        {
            table.notes.push(
                "“As” and a name means by that ready-made player's own condition.".to_owned(),
            );
        }
        answer.tables.push(table);
        let gained = if self.is_duel() {
            "Gain in the chance of winning".to_owned()
        } else {
            format!("{} gained", score.label)
        };
        let x = Axis::new(gained + if_share(score.unit, ", in points"), Scale::Number);
        let caption = format!(
            "What the best answer, in brackets, gains over the next best on the same dice. {}",
            self.sample()
        );
        let worth = |it: &&Decision| it.gains[subject.score].times(score.direction(it.side));
        let decisions = self.audit.decisions.iter();
        let weightiest =
            decisions.max_by(|one, other| worth(one).mean.total_cmp(&worth(other).mean));
        let title = match weightiest.filter(|it| worth(it).low > 0.0) {
            Some(it) => format!("The right answer gains most on {}", self.question(it)),
            None => title.to_owned(),
        };
        let bars = frame
            .sorted("gain", 1.0)
            .plotted(&[("name", "name"), ("gain", "mean")]);
        answer.charts.extend((frame.height() > 0).then(|| {
            Chart::ranking(bars, x, vec![mark(0.0, "")]).titled("decisions", title, caption)
        }));
    }
}
