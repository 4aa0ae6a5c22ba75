//! Rules and numbers that do not matter, and those that the score takes the wrong way.

use super::finding::{Finding, Kind, Report, counted, moves, quoted, some_of};
use super::{Inquiry, firings};
use crate::gap::{self, scaled, spoken};
use crate::levels;
use crate::range::Vary;
use crate::search::{Setting, named};
use crate::variants::Measured;
use engine::estimate::Unit;
use engine::game::Firing;
use engine::params::{Form, Kind as ParamKind, Param, Source, Value};
use engine::table::{Cell, Table};
use engine::words::listed;
use indexmap::IndexMap;

/// Versions built at once.
const LOT: usize = 24;

/// Something that may not matter, and the edits that would show that it does.
struct Probe<'p> {
    /// The number that is moved, or `None` for a rule that is struck out.
    param: Option<&'p Param>,
    label: String,
    edits: Vec<Vec<Setting>>,
    /// For each headline metric, the furthest that any interval has reached; empty until it is played.
    reach: Vec<f64>,
    changes_a_game: bool,
    matters: bool,
}

impl<'p> Probe<'p> {
    fn new(param: Option<&'p Param>, label: &str, edits: Vec<Vec<Setting>>) -> Self {
        Self {
            param,
            label: label.to_owned(),
            edits,
            reach: Vec::new(),
            changes_a_game: false,
            matters: false,
        }
    }

    /// Both ends of a number's plausible range or of a list of choices, or a ruling's other readings.
    fn moving(param: &'p Param) -> Option<Self> {
        let mut values = Vary::bare(param).ok()?.values;
        values.retain(|value| *value != param.value);
        let is_number = matches!(param.kind, ParamKind::Number { .. });
        if (is_number || param.source != Source::Ruling) && values.len() > 2 {
            values.drain(1..values.len() - 1);
        }
        let edits = values.into_iter().map(|value| vec![(param.key.clone(), value)]).collect();
        Some(Self::new(Some(param), &param.description, edits))
    }

    /// A rule that does come up, with its own chances at 0.
    fn striking(inquiry: &Inquiry, rule: &Firing) -> Option<Self> {
        let is_chance = |param: &&Param| {
            matches!(param.kind, ParamKind::Number { form: Form::Percent, .. }) && !param.is_blank()
        };
        let chances = rule.keys.iter().filter_map(|key| inquiry.built().params.get(key)).filter(is_chance);
        let edit: Vec<_> = chances.map(|param| (param.key.clone(), Value::from(0))).collect();
        (rule.times > 0 && !edit.is_empty()).then(|| Self::new(None, &rule.label, vec![edit]))
    }

    fn record(&mut self, inquiry: &Inquiry, played: &Measured) {
        let headline = inquiry.headline();
        self.reach.resize(headline.len(), 0.0);
        for (reach, metric) in self.reach.iter_mut().zip(headline) {
            let by = played.difference(metric);
            *reach = reach.max(by.high).max(-by.low);
            self.matters |= *reach >= inquiry.slight[metric];
        }
        for (index, (metric, by)) in inquiry.layout.metrics.iter().zip(&played.differences).enumerate() {
            self.changes_a_game |= by.is_none_or(|by| by.low != 0.0 || by.high != 0.0);
            self.matters |= metric.unit == Unit::Share
                && by.is_none_or(|by| by.low.max(-by.high) > inquiry.slight[index]);
        }
    }

    fn name(&self) -> String {
        self.param.map_or_else(|| format!("“{}”", self.label), quoted)
    }

    fn keys(&self) -> impl Iterator<Item = &String> {
        self.edits[0].iter().map(|(key, _)| key)
    }

    fn row(&self, inquiry: &Inquiry) -> Vec<Cell> {
        let tried = self.param.map_or("a chance of 0".to_owned(), |param| {
            let others: Vec<_> = self.edits.iter().map(|edit| gap::printed(param, &edit[0].1)).collect();
            format!("{} for {}", others.join(" or "), param.cell().show())
        });
        let reach = self.reach.iter().zip(inquiry.headline()).map(|(reach, metric)| {
            let reach = (reach * inquiry.layout.metrics[metric].unit.factor() * 100.0).ceil() / 100.0 + 0.0;
            Cell::number(reach, format!("{reach:.2}"))
        });
        let keys: Vec<_> = self.keys().map(String::as_str).collect();
        [&self.label, &keys.join(" "), &tried].map(Cell::text).into_iter().chain(reach).collect()
    }
}

pub(super) fn examine(inquiry: &Inquiry) -> Report {
    let built = inquiry.built();
    let is_rule = |param: &&Param| {
        built.scenario.side_of(&param.key).is_none()
            && !param.is_blank()
            && !param.key.starts_with(levels::TABLE)
    };
    let struck = firings::most(inquiry).into_iter().filter_map(|(rule, _)| Probe::striking(inquiry, &rule));
    let mut probes: Vec<_> =
        struck.chain(built.params.iter().filter(is_rule).filter_map(Probe::moving)).collect();
    let mut worst: Option<(f64, Setting)> = None;
    // Whatever is seen to matter under one policy need not be tried under the rest.
    for (setup, number) in inquiry.tried.iter().zip(0..) {
        // What has yet to change a game gets a shorter look, since a large game has many spare parts.
        let (mut live, mut dormant): (Vec<_>, Vec<_>) =
            probes.iter_mut().partition(|probe| number == 0 || probe.changes_a_game);
        let live = live.chunks_mut(LOT).map(|lot| (lot, inquiry.glance()));
        for (lot, games) in live.chain(dormant.chunks_mut(LOT).map(|lot| (lot, inquiry.glance().div_ceil(3))))
        {
            let edits: Vec<_> =
                [Vec::new()].into_iter().chain(lot.iter().flat_map(|probe| probe.edits.clone())).collect();
            let mut played =
                setup.versus(&inquiry.lab.searching(4).fresh(number), &edits, games).into_iter().skip(1);
            for probe in lot {
                for (edit, played) in probe.edits.clone().into_iter().zip(played.by_ref()) {
                    let Some(played) = played else { continue };
                    probe.record(inquiry, &played);
                    let harm = unpunished(inquiry, &played).filter(|_| number == 0 && probe.param.is_some());
                    if let Some(harm) = harm.filter(|harm| worst.as_ref().is_none_or(|(most, _)| harm > most))
                    {
                        worst = Some((harm, edit[0].clone()));
                    }
                }
            }
        }
        probes.retain(|probe| !probe.matters);
    }
    probes.retain(|probe| !probe.reach.is_empty());
    let mut report = idle(inquiry, &probes);
    report.findings.extend(worst.and_then(|(_, setting)| perverse(inquiry, setting)));
    report
}

/// How much an edit harms the story, if that is more than slight and the score does not fall.
fn unpunished(inquiry: &Inquiry, played: &Measured) -> Option<f64> {
    let good = |metric| scaled(played.difference(metric), gap::direction(&inquiry.layout.metrics[metric], 0));
    let (story, score) = (inquiry.layout.story, inquiry.layout.score);
    let is_unpunished = good(score).high >= 0.0 && good(score).low > -inquiry.slight[score];
    (good(story).high < -inquiry.slight[story] && is_unpunished).then_some(-good(story).mean)
}

/// The worst such edit, if fresh dice bear it out.
fn perverse(inquiry: &Inquiry, setting: Setting) -> Option<Finding> {
    let (layout, setup, param) = (inquiry.layout, inquiry.tried[0], inquiry.built().params.get(&setting.0)?);
    let change =
        format!("{} from {} to {}", quoted(param), spoken(param, &param.value), spoken(param, &setting.1));
    let played =
        setup.versus(&inquiry.lab.confirming(), &[Vec::new(), vec![setting]], inquiry.games).pop()??;
    unpunished(inquiry, &played)?;
    let [story, score] =
        [layout.story, layout.score].map(|metric| moves(&layout.metrics[metric], played.difference(metric)));
    let text = format!(
        "The score does not follow the story: with {}, changing {change} {story}, yet {score}.",
        setup.name()
    );
    Some(inquiry.headline().into_iter().fold(
        Finding::new(Kind::RewardsHarm, [&param.key], text),
        |finding, index| {
            let metric = &layout.metrics[index];
            finding.with(
                format!("Change in {} from moving {change}", named(metric)),
                played.difference(index),
                metric.unit,
            )
        },
    ))
}

fn idle(inquiry: &Inquiry, probes: &[Probe]) -> Report {
    let slight: Vec<_> = inquiry.headline().into_iter().map(|metric| inquiry.slight_words(metric)).collect();
    let (slight, under) = (listed(&slight), inquiry.setups(inquiry.tried.len()));
    let finding = |kind, is_one: &dyn Fn(&Probe) -> bool, nouns: [&str; 2], claim: String| {
        let found: Vec<_> = probes.iter().filter(|probe| is_one(probe)).collect();
        let names = some_of(found.iter().map(|probe| probe.name()).collect());
        let text = format!("{} {claim}: {names}.", counted(found.len(), nouns[0], nouns[1]));
        (!found.is_empty()).then(|| Finding::new(kind, found.iter().flat_map(|probe| probe.keys()), text))
    };
    let findings = [
        finding(
            Kind::IdleRule,
            &|probe| probe.param.is_none(),
            ["rule", "rules"],
            format!(
                "would hardly be missed. With its chance at 0, each makes less difference than {slight}, under all {under}"
            ),
        ),
        finding(
            Kind::IdleNumber,
            &|probe| probe.param.is_some() && !probe.changes_a_game,
            ["number or ruling", "numbers and rulings"],
            format!(
                "changed not one {} of those played, when set to other plausible values",
                inquiry.layout.noun.0
            ),
        ),
        finding(
            Kind::IdleNumber,
            &|probe| probe.param.is_some() && probe.changes_a_game,
            ["number or ruling makes", "numbers and rulings make"],
            "only a slight difference at either end of what is plausible".to_owned(),
        ),
    ];
    let mut table = Table::new("idle", "What hardly matters", &["Rule", "Key", "Tried"]);
    table.columns.extend(inquiry.headline().into_iter().map(|index| {
        let metric = &inquiry.layout.metrics[index];
        format!(
            "{}, most {}",
            metric.label,
            if metric.unit == Unit::Share { "points moved" } else { "moved" }
        )
    }));
    table.rows.extend(
        probes
            .iter()
            .filter(|probe| probe.changes_a_game || probe.param.is_none())
            .map(|probe| probe.row(inquiry)),
    );
    table.notes.push(format!("The far end of the 95% interval, under the worst of {under}. Each was changed alone; together they may matter."));
    let frames = vec![Table {
        name: "idle-in-full".into(),
        rows: probes.iter().map(|probe| probe.row(inquiry)).collect(),
        ..table.clone()
    }];
    Report {
        findings: findings.into_iter().flatten().collect(),
        tables: vec![table, dormant(inquiry, probes)],
        frames,
        ..Report::default()
    }
}

/// The numbers that changed no game, a row for each table of them.
fn dormant(inquiry: &Inquiry, probes: &[Probe]) -> Table {
    let mut groups: IndexMap<&str, Vec<&Param>> = IndexMap::new();
    for param in probes.iter().filter(|probe| !probe.changes_a_game).filter_map(|probe| probe.param) {
        let end = param.key.match_indices('.').nth(1).map_or(param.key.len(), |(dot, _)| dot);
        groups.entry(&param.key[..end]).or_default().push(param);
    }
    let row = |(table, params): (&str, Vec<&Param>)| match params[..] {
        [only] => [&only.description, &only.key].map(Cell::text).into(),
        _ => [format!("{}, and {} more", params[0].description, params.len() - 1), format!("in {table}")]
            .map(Cell::text)
            .into(),
    };
    let title = format!("What changed not one {}", inquiry.layout.noun.0);
    Table { rows: groups.into_iter().map(row).collect(), ..Table::new("unused", &title, &["Rule", "Key"]) }
}
