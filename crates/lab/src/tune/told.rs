//! The edits in words, tables, a chart and a scenario file.

use super::aim::Aim;
use super::players::{Picks, Players};
use super::{Offer, Tune};
use crate::gap::printed;
use crate::search::{self, Setting, named};
use crate::{Answer, Lab, Quote, wording};
use engine::figure::{Axis, Figure, Mark, Plot, Ranking};
use engine::game::Layout;
use engine::params::{Form, Kind, Param};
use engine::table::{Cell, Table};
use engine::words::{capital, listed};
use serde_json::json;

/// An edit of more cells is left to the table.
const MOST_SPOKEN: usize = 3;

pub(super) fn answer(tune: &Tune, lab: &Lab, before: &Offer, offers: &[Offer], is_hopeless: bool) -> Answer {
    let layout = tune.built.game.layout();
    let best = offers.first().unwrap_or(before);
    let names = [if best.reached { "After" } else { "Nearest" }, "Alternative 1", "Alternative 2"];
    let arms: Vec<(&str, &Offer)> =
        [("Before", before)].into_iter().chain(names.into_iter().zip(offers)).collect();
    let columns: Vec<_> = arms.iter().map(|(name, offer)| (*name, &offer.estimates[..])).collect();
    let aimed: Vec<usize> = tune.aims.iter().map(|aim| aim.target.metric).collect();
    let mut tables = vec![search::metrics_table(layout, &aimed, &columns)];
    tables.splice(0..0, (!offers.is_empty()).then(|| edits_table(tune, &arms[1..])));
    let games = arms.iter().map(|(_, offer)| offer.games).min().unwrap_or(0);
    let confirmed = search::confirmed_on(games, layout, lab);
    let quote = |aim: &Aim| {
        let metric = &layout.metrics[aim.target.metric];
        Quote {
            label: format!("{} after tuning", metric.label),
            value: best.estimates[aim.target.metric],
            unit: metric.unit,
        }
    };
    let mut json = offer_json(tune, best);
    json["before"] = wording::metrics_json(layout, &before.estimates);
    json["alternatives"] = offers.iter().skip(1).map(|offer| offer_json(tune, offer)).collect();
    json["games"] = games.into();
    json["fresh_seed"] = lab.confirming().seed.into();
    let files = ["tuned.toml", "alternative-1.toml", "alternative-2.toml"].into_iter();
    let files = files.zip([best].into_iter().chain(offers.iter().skip(1)));
    Answer {
        sentences: sentences(tune, before, offers, is_hopeless, lab.watch.stopped()),
        tables,
        figures: tune
            .aims
            .iter()
            .enumerate()
            .map(|(place, aim)| figure(place, aim, layout, &arms, &confirmed))
            .collect(),
        notes: [confirmed].into_iter().chain(warnings(tune, best)).collect(),
        files: files
            .filter_map(|(name, offer)| Some((name.to_owned(), scenario_file(tune, offer)?)))
            .collect(),
        quotes: tune.aims.iter().map(quote).collect(),
        json,
        ..Answer::default()
    }
}

fn sentences(tune: &Tune, before: &Offer, offers: &[Offer], is_hopeless: bool, stopped: bool) -> Vec<String> {
    let layout = tune.built.game.layout();
    let best = offers.first().unwrap_or(before);
    let result = |aim: &Aim| {
        let (index, metric) = (aim.target.metric, &layout.metrics[aim.target.metric]);
        let [was, is] = [before, best].map(|offer| offer.estimates[index].show_mean(metric.unit));
        let verb = if offers.is_empty() { format!("is {is}") } else { format!("goes from {was} to {is}") };
        format!("{} {verb} (target: {})", named(metric), aim.show(layout))
    };
    let results = listed(&tune.aims.iter().map(result).collect::<Vec<_>>());
    let targets = if tune.aims.len() == 1 { "the target" } else { "the targets together" };
    let missed = if is_hopeless {
        "Unreachable with these keys, as far as the search can tell"
    } else {
        "Not reached with the games allowed"
    };
    let mut sentences = match (best.reached, offers.is_empty()) {
        (true, true) => vec![format!("No edit is needed: {results}.")],
        (true, false) => {
            vec![format!("Change {}.", edit_words(tune, &best.settings)), format!("Then {results}.")]
        }
        (false, _) if stopped => {
            vec![format!("The search was stopped before an edit was confirmed: {results}.")]
        }
        (false, true) => {
            vec![format!("{missed}: no edit comes nearer to {targets}, and {results}.")]
        }
        (false, false) => vec![
            format!(
                "{missed}. The edit that comes nearest to {targets} changes {}.",
                edit_words(tune, &best.settings)
            ),
            format!("Then {results}."),
        ],
    };
    if !best.reached && !stopped {
        sentences.push(match is_hopeless {
            true => {
                "Let more keys move, give them wider ranges or finer steps, or allow a wider --tolerance."
                    .into()
            }
            false => "Raise --effort and --games, or allow a wider --tolerance.".into(),
        });
    }
    if let Players::Best { metric, .. } = tune.players {
        sentences.push(match &best.picks.0[..] {
            [only] => format!(
                "That is with the built-in policy that then does best on {}, which is {}.",
                named(&layout.metrics[metric]),
                only[0].0.name
            ),
            _ => format!("That is with both sides choosing their best plans ({}).", mixes(tune, &best.picks)),
        });
    }
    sentences.extend(
        offers.iter().skip(1).map(|offer| format!("Or change {}.", edit_words(tune, &offer.settings))),
    );
    sentences
}

fn mixes(tune: &Tune, picks: &Picks) -> String {
    let sides = tune.built.scenario.sides().iter().zip(&picks.0).map(|(side, mix)| {
        let plans = mix.iter().map(|(plan, share)| match mix.len() {
            1 => plan.name.clone(),
            _ => format!("{} in {:.0}% of games", plan.name, share * 100.0),
        });
        format!("{}: {}", capital(side), listed(&plans.collect::<Vec<_>>()))
    });
    sides.collect::<Vec<_>>().join("; ")
}

fn param<'t>(tune: &'t Tune, key: &str) -> &'t Param {
    tune.built.params.get(key).expect("only the scenario's own keys are varied")
}

fn edit_words(tune: &Tune, settings: &[Setting]) -> String {
    if settings.len() > MOST_SPOKEN {
        let size = |(key, value): &Setting| {
            Some((param(tune, key).position(value)? - param(tune, key).number()?).abs())
        };
        let is_chance =
            |(key, _): &Setting| matches!(param(tune, key).kind, Kind::Number { form: Form::Percent, .. });
        let most = settings.iter().filter_map(size).fold(0.0, f64::max);
        let by = if settings.iter().all(is_chance) {
            format!(" by up to {} points", (most * 100.0).round() / 100.0)
        } else {
            String::new()
        };
        return format!("{} cells{by}, as in the table", settings.len());
    }
    let changes = settings.iter().map(|(key, value)| {
        let param = param(tune, key);
        format!("“{}” from {} to {}", param.description, param.cell().show(), printed(param, value))
    });
    listed(&changes.collect::<Vec<_>>())
}

fn edits_table(tune: &Tune, offers: &[(&str, &Offer)]) -> Table {
    let mut table = Table::new("edit", "What to print", &["Rule", "Key", "Before"]);
    table.columns.extend(offers.iter().map(|(name, _)| (*name).to_owned()));
    let keys: indexmap::IndexSet<_> =
        offers.iter().flat_map(|(_, offer)| &offer.settings).map(|(key, _)| key).collect();
    for param in keys.into_iter().map(|key| param(tune, key)) {
        let cell =
            |(_, offer): &(&str, &Offer)| match offer.settings.iter().find(|(key, _)| *key == param.key) {
                Some((_, value)) => Cell { changed: true, ..Cell::text(printed(param, value)) },
                None => Cell::default(),
            };
        let lead = [Cell::text(&param.description), Cell::text(&param.key), param.cell()];
        table.rows.push(lead.into_iter().chain(offers.iter().map(cell)).collect());
    }
    if offers.len() > 1 {
        table.notes.push("Each column is a whole edit by itself; a blank leaves the cell as it was.".into());
    }
    table
}

fn warnings(tune: &Tune, best: &Offer) -> Vec<String> {
    let layout = tune.built.game.layout();
    let doubtful = tune.aims.iter().filter(|aim| {
        let estimate = best.estimates[aim.target.metric];
        aim.is_met(estimate.low) != aim.is_met(estimate.high)
            || estimate.half_width() > 2.0 * aim.scale && aim.tolerance > 0.0
    });
    let mut notes: Vec<String> = doubtful
        .map(|aim| {
            format!(
                "Whether {} is on target is too close to call; more --games would settle it.",
                named(&layout.metrics[aim.target.metric])
            )
        })
        .collect();
    if best.picks.0.iter().any(|mix| mix.len() > 1) {
        notes.push("A scenario file holds one plan a side, so the tuned file has the commonest pair; `playtest compare` on it shows the mix.".into());
    }
    notes
}

fn scenario_file(tune: &Tune, offer: &Offer) -> Option<String> {
    let scenario = &tune.built.scenario;
    let (played, _) = offer.picks.meetings(&search::edited(scenario, &offer.settings)).swap_remove(0);
    Some(played.build().ok()?.changes_toml(&format!("{}, tuned", scenario.title)))
}

fn offer_json(tune: &Tune, offer: &Offer) -> serde_json::Value {
    let mut json = json!({
        "reached": offer.reached,
        "set": search::set_json(&offer.settings),
        "metrics": wording::metrics_json(tune.built.game.layout(), &offer.estimates),
    });
    for (side, mix) in tune.built.scenario.sides().iter().zip(&offer.picks.0) {
        json["against"][side] =
            mix.iter().map(|(policy, share)| (policy.name.clone(), json!(share))).collect();
    }
    json
}

fn figure(place: usize, aim: &Aim, layout: &Layout, arms: &[(&str, &Offer)], confirmed: &str) -> Figure {
    let (target, metric) = (&aim.target, &layout.metrics[aim.target.metric]);
    let ends = match target.point() {
        Some(at) => vec![(at, "Target")],
        None => vec![(target.low, "At least"), (target.high, "At most")],
    };
    let mark = |(at, label): (f64, &str)| Mark {
        at,
        label: format!("{label} {}", crate::target::shown(at, metric)),
    };
    Figure {
        name: if place == 0 { "tune".into() } else { format!("tune-{}", metric.name) },
        title: format!("{}, before and after the edit", metric.label),
        caption: format!("The target is {}. {confirmed}", aim.show(layout)),
        plot: Plot::Ranking(Ranking {
            x: Axis::new(&metric.label, metric.unit.into()),
            rows: arms
                .iter()
                .map(|(name, offer)| ((*name).to_owned(), offer.estimates[target.metric]))
                .collect(),
            marks: ends.into_iter().filter(|(at, _)| at.is_finite()).map(mark).collect(),
        }),
    }
}
