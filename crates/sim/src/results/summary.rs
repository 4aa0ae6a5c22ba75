//! A run in a few sentences, and the table of what the men are lost to.

use super::row::{FACE, FIXED, HISTORY, OFFICER_SURVIVES, SURVIVAL, WIN};
use super::tally::{Blocks, Losses, cause_names};
use super::{board, charts, men_a_game};
use crate::policy::Plan;
use crate::rules::events::weakens;
use crate::rules::{Setup, label};
use engine::estimate::{Estimate, Unit};
use engine::game::{Description, Layout, Totals};
use engine::table::{Cell, Table};
use engine::words::{capital, listed};

/// The fates after arriving.
const LOST: [&str; 6] = [
    "are killed",
    "kill themselves",
    "drown",
    "are left wounded",
    "starve",
    "are stranded",
];

pub(crate) fn describe(
    setup: &Setup,
    plan: &Plan,
    at: &Blocks,
    layout: &Layout,
    totals: &Totals,
    weaker: &[Totals],
) -> Description {
    let estimates = totals.estimates(layout);
    let causes = causes(setup, at, totals);
    let mut sentences = vec![arrivals(setup, &estimates)];
    sentences.extend(losses(&estimates, &causes));
    sentences.push(score(&estimates));
    let levels = setup.scoring.levels.iter().zip(&estimates[FIXED..]);
    let levels: Vec<_> = levels
        .map(|(level, share)| {
            format!(
                "{} {}",
                level.name.replace('_', " "),
                share.spoken(Unit::Share)
            )
        })
        .collect();
    sentences
        .extend((!levels.is_empty()).then(|| format!("By victory level: {}.", levels.join(", "))));

    let row = |(cause, lost): &(String, Estimate)| {
        vec![Cell::text(label(cause)), Cell::estimate(*lost, Unit::Plain)]
    };
    let mut table = Table {
        rows: causes.iter().map(row).collect(),
        notes: vec![
            "A stretcher case who is left or kills himself counts against what wounded him."
                .to_owned(),
        ],
        ..Table::new(
            "causes",
            "What the men are lost to",
            &["Cause", "Men a game"],
        )
    };
    for (event, &times) in setup.events.all.iter().zip(at.events.all(&totals.counts)) {
        if event.is_printed && weakens(event) && times > 0 {
            table.notes.push(format!(
                "The rule “{}” comes into play on {:.1} days a game and weakens the platoon. The men whom that costs are counted \
                 under other causes: to see how many, compare with `events.{}.chance = 0`.",
                event.title,
                times as f64 / totals.games as f64,
                event.name,
            ));
        }
    }
    Description {
        sentences,
        tables: vec![table],
        figures: vec![
            charts::survival(setup, at, totals),
            charts::face(setup, at, totals),
            charts::drowning(setup, at, layout, totals, weaker),
        ],
        extras: vec![
            charts::fates(setup, at, totals),
            board::routes(setup, plan),
            board::losses(setup, plan, at, totals),
        ],
    }
}

/// Heaviest first, without the printed causes that cost nobody. An event that weakens men is never shown as costing none.
fn causes(setup: &Setup, at: &Blocks, totals: &Totals) -> Vec<(String, Estimate)> {
    let mut causes = Vec::new();
    for (number, (name, listed)) in cause_names(setup).enumerate() {
        let [men, squares] = Losses::ALL.map(|sum| at.causes.get(&totals.counts, number, sum));
        causes.extend(
            (listed || men > 0).then(|| (name, men_a_game(setup, totals.games, men, squares))),
        );
    }
    causes.sort_by(|a, b| b.1.mean.total_cmp(&a.1.mean));
    causes
}

fn arrivals(setup: &Setup, estimates: &[Estimate]) -> String {
    let survival = estimates[SURVIVAL];
    let arrived = estimates[SURVIVAL + 1];
    let history = match (survival.low - HISTORY, survival.high - HISTORY) {
        (low, _) if low > 0.03 => ", which is kinder than the 48% of 1945",
        (_, high) if high < -0.03 => ", which is harsher than the 48% of 1945",
        (low, high) if low > -0.05 && high < 0.05 => ", which is close to the 48% of 1945",
        _ => "",
    };
    let share = capital(&survival.about(Unit::Share));
    let men = setup.rules.men;
    format!(
        "{share} of the men arrive, or {:.1} of the {men}{history}.",
        arrived.mean
    )
}

fn losses(estimates: &[Estimate], causes: &[(String, Estimate)]) -> Option<String> {
    let (cause, heaviest) = causes.first().filter(|(_, lost)| lost.mean > 0.0)?;
    let mut fates: Vec<_> = estimates[SURVIVAL + 2..]
        .iter()
        .zip(LOST)
        .filter(|(men, _)| men.mean >= 0.05)
        .collect();
    fates.sort_by(|a, b| b.0.mean.total_cmp(&a.0.mean));
    let fates: Vec<_> = fates
        .iter()
        .map(|(men, words)| format!("{:.1} {words}", men.mean))
        .collect();
    let rest = if fates.is_empty() {
        String::new()
    } else {
        format!("Of the rest, {}. ", listed(&fates))
    };
    Some(format!(
        "{rest}The heaviest cause of loss is {cause}, at {} men a game.",
        heaviest.spoken(Unit::Plain)
    ))
}

fn score(estimates: &[Estimate]) -> String {
    let [win, officer] =
        [WIN, OFFICER_SURVIVES].map(|metric| estimates[metric].spoken(Unit::Share));
    let face = estimates[FACE].spoken(Unit::Plain);
    format!(
        "The player wins {win} of games, the officer arrives in {officer}, and face averages {face}."
    )
}
