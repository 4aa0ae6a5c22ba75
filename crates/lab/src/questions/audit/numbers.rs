//! Rules and numbers that do not matter, and those that the score takes the wrong way.

use super::group_testing::{Suspect, culprits};
use super::{FEWEST_GAMES, Inquiry, Setup, firings};
use crate::findings::audit::{Idle, Numbers};
use crate::findings::{Measured, Setting};
use crate::input::vary::Vary;
use crate::play::{Lab, Stopping};
use crate::questions::levels;
use engine::estimate::Unit;
use engine::game::{Firing, Layout};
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
    let all = Vec::from_iter(&mut probes);
    let harms = try_alone(inquiry, inquiry.tried[0], inquiry.lab.searching(4), all);
    // Whatever is seen to matter under one policy need not be tried under the rest.
    for (setup, number) in inquiry.tried.iter().zip(0..) {
        probes.retain(|probe| !probe.matters);
        let lab = inquiry.lab.searching(4).fresh(number);
        let (mut live, dormant): (Vec<_>, Vec<_>) =
            probes.iter_mut().partition(|it| it.idle.changes_a_game);
        if number == 0 {
            live.clear();
        }
        live.extend(awakened(inquiry, setup, lab, dormant, number as usize));
        try_alone(inquiry, setup, lab, live);
    }
    probes.retain(|probe| !probe.matters);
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

/// Plays each edit of the `probes`, and forgets any that the game refuses. Gives the moves that do harm unpunished, with how much.
fn try_alone(
    inquiry: &Inquiry,
    setup: &Setup,
    lab: Lab,
    probes: Vec<&mut Probe>,
) -> Vec<(f64, Setting)> {
    if probes.is_empty() {
        return Vec::new();
    }
    let mut edits = vec![Vec::new()];
    edits.extend(probes.iter().flat_map(|it| it.edits.clone()));
    let is_settled = |all: &[Measured], arm: usize| is_settled(inquiry, &all[arm]);
    let lab = lab.stopping(Stopping {
        fewest: (inquiry.glance() / 8).max(FEWEST_GAMES),
        is_settled: &is_settled,
    });
    let mut played = setup
        .versus(&lab, &edits, inquiry.glance())
        .into_iter()
        .skip(1);
    let mut harms = Vec::new();
    for probe in probes {
        let mut fewest = None;
        for (edit, played) in std::mem::take(&mut probe.edits)
            .into_iter()
            .zip(&mut played)
        {
            let Some(played) = played else { continue };
            probe.record(inquiry, &played);
            fewest = Some(played.games.min(fewest.unwrap_or(u64::MAX)));
            let harm = unpunished(inquiry, &played).filter(|_| probe.idle.moved.is_some());
            harms.extend(harm.map(|harm| (harm, edit[0].clone())));
            probe.edits.push(edit);
        }
        probe.idle.games += fewest.unwrap_or(0);
    }
    harms
}

/// Whether it is plain by now that an edit matters or that it does not, and that the score does not take it the wrong way.
fn is_settled(inquiry: &Inquiry, played: &Measured) -> bool {
    let part_played = played.games as f64 / inquiry.glance() as f64;
    let reach = |metric: usize| {
        let by = played.difference(metric);
        by.high.max(-by.low) / inquiry.slight[metric]
    };
    // Even if no later game differed, the interval would shrink only in proportion.
    // That is not so of one that is wide only because nothing has yet been seen.
    let cannot_be_idle = |&metric: &usize| {
        played.difference(metric).mean != 0.0 && reach(metric) * part_played >= 1.5
    };
    let is_clear = |&metric: &usize| inquiry.is_clear(played, metric);
    let headline = || inquiry.headline.iter();
    let is_idle = headline().all(|&metric| reach(metric) < 1.0);
    let matters = headline().any(cannot_be_idle) || headline().any(is_clear);

    let Layout { outcome, score, .. } = *inquiry.layout;
    let good = |metric| inquiry.good(played.difference(metric), metric, 0);
    let is_harmless = good(outcome).low > -inquiry.slight[outcome];
    let is_punished = outcome == score || good(score).high < 0.0;
    is_idle || (matters && (is_harmless || is_punished))
}

/// Those of the `dormant` probes, which have yet to change a game, that do so under this `setup`. With a different `shuffle`
/// the ends of their ranges are put together differently, lest one edit always hide another.
fn awakened<'p>(
    inquiry: &Inquiry,
    setup: &Setup,
    lab: Lab,
    dormant: Vec<&'p mut Probe>,
    shuffle: usize,
) -> Vec<&'p mut Probe> {
    let games = inquiry.glance().div_ceil(3);
    let rounds = dormant.iter().map(|it| it.edits.len()).max().unwrap_or(0);
    let mut groups = Vec::new();
    for round in 0..rounds {
        let has_an_edit = |(_, probe): &(usize, &&mut Probe)| round < probe.edits.len();
        let suspects = dormant
            .iter()
            .enumerate()
            .filter(has_an_edit)
            .map(|(place, probe)| {
                let turn = round + (place >> (shuffle % 4));
                let edit = &probe.edits[turn % probe.edits.len()];
                Suspect { place, edit }
            });
        groups.push(suspects.collect());
    }
    let culprits = culprits(setup, lab, groups, games);
    let mut awakened = Vec::new();
    for (place, probe) in dormant.into_iter().enumerate() {
        match culprits.contains(&place) {
            true => awakened.push(probe),
            false => probe.idle.games += games,
        }
    }
    awakened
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
