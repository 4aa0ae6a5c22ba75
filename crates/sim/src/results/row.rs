//! A game's row of numbers, and the layout that names them.

use crate::energy::POINT;
use crate::play::Breakout;
use crate::play::lanes::Lanes;
use crate::play::note::Observer;
use crate::play::platoon::{Cause, Fate, Platoon};
use crate::rules::Setup;
use crate::rules::events::weakens;
use engine::dice::Dice;
use engine::figure::Mark;
use engine::game::{Detail, DetailForm, Layout, Metric, NOTHING};
use engine::house::Counter;

/// Columns of a row. The fates follow survival, in their order.
pub(super) const SURVIVAL: usize = 0;
pub(super) const FACE: usize = 8;
pub(super) const WIN: usize = 9;
pub(super) const OFFICER_SURVIVES: usize = 10;
/// The victory levels come next, then the events that cost men, then the counters.
pub(super) const FIXED: usize = 12;

/// Each fate's metric and its label.
const FATES: [(&str, &str); Fate::ALL.len()] = [
    ("arrived", "Men who arrive"),
    ("killed", "Men killed"),
    ("suicides", "Suicides"),
    ("drowned", "Men drowned"),
    ("left_wounded", "Men left wounded"),
    ("starved", "Men starved"),
    ("stranded", "Men stranded"),
];

const DETAILS: [(&str, DetailForm); 11] = [
    ("road_date", DetailForm::Date),
    ("crossing_date", DetailForm::Date),
    ("reached_bank", DetailForm::Whole),
    ("burned", DetailForm::Fraction(POINT as i64)),
    ("left_behind", DetailForm::Whole),
    ("wounded_brought_in", DetailForm::Whole),
    ("lmg_brought_in", DetailForm::Whole),
    ("launcher_brought_in", DetailForm::Whole),
    ("deeds", DetailForm::Whole),
    ("fights", DetailForm::Whole),
    ("rest_days", DetailForm::Whole),
];

/// Of the 31,000 who set out, the article counts 14,800 in.
pub(super) const HISTORY: f64 = 14_800.0 / 31_000.0;

pub(crate) fn layout(setup: &Setup, counters: usize) -> Layout {
    let Setup { rules, events, scoring, .. } = setup;
    let men = i64::from(rules.men);
    let mut metrics = vec![Metric::share("survival", "Survival", men).good(true).main()];
    for (name, label) in FATES {
        metrics.push(Metric {
            main: name == "drowned",
            ..Metric::count(name, label, men).good(name == "arrived")
        });
    }
    metrics.extend([
        scoring.metric("face", "Face"),
        Metric::share("win", "Games won", 1).good(true).main(),
        Metric::share("officer_survives", "Officer arrives", 1).good(true).main(),
        Metric::count("days", "Days", rules.calendar.days.into()),
    ]);
    metrics.extend(scoring.level_metrics());
    for event in setup.costly.iter().map(|&number| &events.all[number]) {
        let label =
            format!("Men lost {}to {}", if weakens(event) { "directly " } else { "" }, event.called());
        metrics.push(Metric::count(&format!("lost_to_{}", event.name), &label, men).good(false));
    }
    metrics.extend(events.counters.iter().map(Counter::metric));
    Layout {
        metrics,
        details: DETAILS.map(|(name, form)| Detail { name: name.to_owned(), form }).into(),
        counters,
        story: SURVIVAL,
        score: FACE,
        rank: FACE,
        prices: scoring.prices.clone(),
        history: Some(Mark { at: HISTORY, label: "History: 48%".to_owned() }),
        noun: ("breakout", "breakouts"),
        year: 1945,
    }
}

/// Plays games `first`, `first + 1` ..., one for each of `rows`.
pub(crate) fn play_rows<'r>(
    setup: &Setup,
    lanes: impl Lanes,
    seed: u64,
    first: u64,
    rows: impl Iterator<Item = &'r mut [i64]>,
    observer: &mut impl Observer,
) {
    lanes.apart(
        #[inline(always)]
        || {
            for (row, game) in rows.zip(0..) {
                let mut breakout =
                    Breakout::new(setup, Dice::new(seed, first.wrapping_add(game)), lanes, observer);
                let (face, win) = breakout.play();
                write_row(setup, &breakout.platoon, face, win, row);
            }
        },
    );
}

#[inline(always)]
fn write_row(setup: &Setup, platoon: &Platoon, face: i64, win: bool, row: &mut [i64]) {
    let (fixed, rest) = row.split_at_mut(FIXED);
    let (own, details) = rest.split_at_mut(rest.len() - DETAILS.len());
    fixed[SURVIVAL] = platoon.men_who(Fate::Arrived).into();
    fixed[SURVIVAL + 1..FACE].iter_mut().zip(platoon.fates).for_each(|(cell, men)| *cell = men.into());
    fixed[FACE..].copy_from_slice(&[
        face,
        win.into(),
        platoon.officer_met(Fate::Arrived).into(),
        platoon.day.into(),
    ]);

    if !own.is_empty() {
        let losses = setup.costly.iter().map(|&event| platoon.lost_to[Cause::PRINTED + event].into());
        let cells = setup
            .scoring
            .level_cells(face)
            .chain(losses)
            .chain(platoon.memory.counters.iter().map(|&it| it.into()));
        own.iter_mut().zip(cells).for_each(|(cell, value)| *cell = value);
    }

    let date = |day: u32| if day == 0 { NOTHING } else { setup.rules.calendar.date(day) };
    details.copy_from_slice(&[
        date(platoon.road_day),
        date(platoon.river_day),
        platoon.reached_bank.into(),
        platoon.burned.into(),
        platoon.left_behind.into(),
        platoon.wounded_brought_in().into(),
        (platoon.linked_up && platoon.has_lmg).into(),
        (platoon.linked_up && platoon.has_launcher).into(),
        platoon.deeds.into(),
        platoon.fights.into(),
        platoon.rest_days.into(),
    ]);
}
