//! Rules and numbers that do not matter, and those that the score takes the wrong way.

use super::{Inquiry, firings};
use crate::findings::audit::{Idle, Numbers};
use crate::findings::{Measured, Setting};
use crate::input::vary::Vary;
use crate::questions::levels;
use engine::estimate::Unit;
use engine::game::Firing;
use engine::params::{Form, Kind, Param, Source, Value};

/// Something that may not matter, and the edits that would show that it does.
struct Probe {
    /// Its reach is empty until it is played.
    idle: Idle,
    edits: Vec<Vec<Setting>>,
    matters: bool,
}

impl Probe {
    fn new(
        label: &str,
        moved: Option<(Param, Vec<Value>)>,
        edits: Vec<Vec<Setting>>,
    ) -> Option<Self> {
        let label = label.to_owned();
        let keys = edits.first()?.iter().map(|(key, _)| key.clone()).collect();
        Some(Self {
            idle: Idle {
                label,
                keys,
                moved,
                reach: Vec::new(),
                changes_a_game: false,
                games: 0,
            },
            edits,
            matters: false,
        })
    }

    /// Both ends of a number's plausible range or of a list of choices, or a ruling's other readings.
    fn moving(param: &Param) -> Option<Self> {
        let mut values = Vary::bare(param).ok()?.values;
        values.retain(|value| *value != param.value);
        let is_number = matches!(param.kind, Kind::Number { .. });
        if (is_number || param.source != Source::Ruling) && values.len() > 2 {
            values.drain(1..values.len() - 1);
        }
        let edits = values
            .iter()
            .map(|value| vec![(param.key.clone(), value.clone())])
            .collect();
        Self::new(&param.description, Some((param.clone(), values)), edits)
    }

    /// A rule that does come up, with its own chances at 0.
    fn striking(inquiry: &Inquiry, rule: &Firing) -> Option<Self> {
        let is_chance = |param: &&Param| {
            matches!(
                param.kind,
                Kind::Number {
                    form: Form::Percent,
                    ..
                }
            ) && !param.is_blank()
        };
        let chances = rule
            .keys
            .iter()
            .filter_map(|key| inquiry.built.params.get(key))
            .filter(is_chance);
        let edit: Vec<_> = chances
            .map(|param| (param.key.clone(), Value::from(0)))
            .collect();
        (rule.times > 0 && !edit.is_empty()).then(|| Self::new(&rule.label, None, vec![edit]))?
    }

    fn record(&mut self, inquiry: &Inquiry, played: &Measured) {
        self.idle.reach.resize(inquiry.headline.len(), 0.0);
        for (reach, &metric) in self.idle.reach.iter_mut().zip(&inquiry.headline) {
            let by = played.difference(metric);
            *reach = reach.max(by.high).max(-by.low);
            self.matters |= *reach >= inquiry.slight[metric];
        }
        for (index, (metric, by)) in inquiry
            .layout
            .metrics
            .iter()
            .zip(&played.differences)
            .enumerate()
        {
            self.idle.changes_a_game |= by.is_none_or(|by| by.low != 0.0 || by.high != 0.0);
            self.matters |= metric.unit == Unit::Share
                && by.is_none_or(|by| by.low.max(-by.high) > inquiry.slight[index]);
        }
    }
}

pub(super) fn examine(inquiry: &Inquiry) -> Numbers {
    let built = inquiry.built;
    let is_rule = |param: &&Param| {
        built.scenario.side_of(&param.key).is_none()
            && !param.is_blank()
            && !param.key.starts_with(levels::TABLE)
    };
    let struck = firings::examine(inquiry)
        .rules
        .into_iter()
        .filter_map(|(rule, _)| Probe::striking(inquiry, &rule));
    let mut probes: Vec<_> = struck
        .chain(
            built
                .params
                .iter()
                .filter(is_rule)
                .filter_map(Probe::moving),
        )
        .collect();
    let mut harms = Vec::new();
    // Whatever is seen to matter under one policy need not be tried under the rest.
    for (setup, number) in inquiry.tried.iter().zip(0..) {
        // What has yet to change a game gets a shorter look, since a large game has many spare parts.
        let (live, dormant): (Vec<_>, Vec<_>) = probes
            .iter_mut()
            .partition(|it| number == 0 || it.idle.changes_a_game);
        for (lot, games) in [
            (live, inquiry.glance()),
            (dormant, inquiry.glance().div_ceil(3)),
        ] {
            let edits: Vec<_> = [Vec::new()]
                .into_iter()
                .chain(lot.iter().flat_map(|it| it.edits.clone()))
                .collect();
            let played = setup.versus(&inquiry.lab.searching(4).fresh(number), &edits, games);
            let mut played = edits.iter().zip(played).skip(1);
            for probe in lot {
                let mut is_played = false;
                for (edit, played) in played.by_ref().take(probe.edits.len()) {
                    let Some(played) = played else { continue };
                    probe.record(inquiry, &played);
                    is_played = true;
                    let harm = unpunished(inquiry, &played)
                        .filter(|_| number == 0 && probe.idle.moved.is_some());
                    harms.extend(harm.map(|harm| (harm, edit[0].clone())));
                }
                probe.idle.games += games * u64::from(is_played);
            }
        }
        probes.retain(|probe| !probe.matters);
    }
    let worst = harms.into_iter().rev().max_by(|a, b| a.0.total_cmp(&b.0));
    Numbers {
        idle: probes
            .into_iter()
            .map(|probe| probe.idle)
            .filter(|idle| !idle.reach.is_empty())
            .collect(),
        perverse: worst.and_then(|(_, setting)| perverse(inquiry, setting)),
    }
}

/// How much an edit harms the outcome, if that is more than slight and the score does not fall.
fn unpunished(inquiry: &Inquiry, played: &Measured) -> Option<f64> {
    let good = |metric| inquiry.good(played.difference(metric), metric, 0);
    let outcome = inquiry.layout.outcome;
    let score = inquiry.layout.score;
    let is_unpunished = good(score).high >= 0.0 && good(score).low > -inquiry.slight[score];
    (good(outcome).high < -inquiry.slight[outcome] && is_unpunished).then_some(-good(outcome).mean)
}

/// The worst such edit, if fresh dice bear it out.
fn perverse(inquiry: &Inquiry, setting: Setting) -> Option<(Param, Value, Measured)> {
    let edits = [Vec::new(), vec![setting.clone()]];
    let played = inquiry.tried[0]
        .versus(&inquiry.lab.confirming(), &edits, inquiry.games)
        .pop()??;
    unpunished(inquiry, &played)?;
    Some((
        inquiry.built.params.get(&setting.0)?.clone(),
        setting.1,
        played,
    ))
}
