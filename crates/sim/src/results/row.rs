//! A game's row of numbers, and the layout that names them.

use crate::energy::POINT;
use crate::play::Breakout;
use crate::play::lanes::Lanes;
use crate::play::note::Observer;
use crate::play::platoon::{Cause, Fate, Platoon};
use crate::policy::Plan;
use crate::rules::Setup;
use crate::rules::characters::End;
use crate::rules::events::weakens;
use engine::dice::Dice;
use engine::figure::Mark;
use engine::game::{Detail, DetailForm, Law, Layout, Metric, NOTHING};
use engine::house::Verdict;

/// Columns of a row. The fates follow survival, in their order.
pub(super) const SURVIVAL: usize = 0;
pub(super) const FACE: usize = 8;
pub(super) const WIN: usize = 9;
pub(super) const OFFICER_SURVIVES: usize = 10;
const ROLLS: usize = 12;
/// The victory levels come next, then the events that cost men, the counters and the characters.
pub(super) const FIXED: usize = 13;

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

const DETAILS: usize = 14;

/// Of the 31,000 who set out, the article counts 14,800 in.
pub(super) const HISTORY: f64 = 14_800.0 / 31_000.0;

pub(crate) fn layout(setup: &Setup, counters: usize) -> Layout {
    let Setup {
        rules,
        events,
        scoring,
        ..
    } = setup;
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
        Metric::share("officer_survives", "Officer arrives", 1)
            .good(true)
            .main(),
        Metric::count("days", "Days", rules.calendar.days.into()),
        Metric::rolls(),
    ]);
    metrics.extend(scoring.level_metrics());
    for event in setup.costly.iter().map(|&number| &events.all[number]) {
        let label = format!(
            "Men lost {}to {}",
            if weakens(event) { "directly " } else { "" },
            event.called()
        );
        metrics.push(Metric::count(&format!("lost_to_{}", event.name), &label, men).good(false));
    }
    metrics.extend(events.metrics());
    let mut own_details = Vec::new();
    for character in rules.characters.iter() {
        let label = |end: End| format!("{} {}", character.title, end.record().label);
        let arrives = Metric::share(&character.word_for(End::Arrived), &label(End::Arrived), 1);
        metrics.push(arrives.good(true));
        own_details.extend(
            losing_ends().map(|end| Detail::count(&character.word_for(end), &label(end), 1)),
        );
    }
    own_details.extend(events.details());
    let mut verdict = [
        "survival",
        "arrived",
        "face",
        "win",
        "officer_survives",
        "days",
    ]
    .map(String::from)
    .to_vec();
    verdict.extend(["wounded", "lmg", "launcher"].map(|what| format!("{what}_brought_in")));
    verdict.extend(scoring.level_metrics().map(|level| level.name));
    Layout {
        win: metrics.iter().position(|metric| metric.name == "win"),
        details: own_details.into_iter().chain(details(setup)).collect(),
        metrics,
        verdict,
        laws: laws(men),
        counters,
        outcome: SURVIVAL,
        score: FACE,
        rank: FACE,
        points: None,
        on_time: None,
        rolls: Some(ROLLS),
        prices: scoring.prices.clone(),
        history: Some(Mark {
            at: HISTORY,
            label: "History: 48%".to_owned(),
        }),
        noun: ("breakout", "breakouts"),
        year: 1945,
    }
}

fn losing_ends() -> impl Iterator<Item = End> {
    End::ALL.into_iter().filter(|&end| end != End::Arrived)
}

fn details(Setup { rules, .. }: &Setup) -> [Detail; DETAILS] {
    let men = i64::from(rules.men);
    let days = rules.calendar.days;
    let dates = rules.calendar.date(1)..=rules.calendar.date(days);
    let date = |name, label| Detail::new(name, label, DetailForm::Date, dates.clone());
    // House rules can bring any number of fights, and any energy that its integers hold.
    let many = i64::from(days) * 1000;
    let energy = i64::from(i32::MAX);
    let hundredths = energy / i64::from(POINT / 100);
    [
        date("road_date", "Day at the road")
            .of_event("the road is reached", "the road is never reached"),
        date("crossing_date", "Day of the crossing")
            .of_event("the river is reached", "the river is never reached"),
        Detail::count("reached_bank", "Men who reach the bank", men),
        Detail::new(
            "burned",
            "Energy burned",
            DetailForm::Fraction(POINT.into()),
            0..=energy,
        ),
        Detail::count("left_behind", "Men left behind", men + 1),
        Detail::count("wounded_brought_in", "Wounded brought in", men.max(2)),
        Detail::count("lmg_brought_in", "LMG brought in", 1),
        Detail::count("launcher_brought_in", "Launcher brought in", 1),
        Detail::count("deeds", "Deeds", many),
        Detail::count("fights", "Fights", many),
        Detail::count("rest_days", "Days of rest", days.max(2).into()),
        date("officer_fell_date", "Day the officer fell")
            .of_event("the officer falls", "the officer does not fall"),
        Detail::count("worst_day_losses", "Men lost on the worst day", men.max(2)),
        Detail::new(
            "energy_at_bank",
            "Energy at the bank",
            DetailForm::Fraction(100),
            -hundredths..=hundredths,
        )
        .of_event("some men walk to the bank", "no man walks to the bank"),
    ]
}

fn laws(men: i64) -> Vec<Law> {
    let fates = FATES.map(|(name, _)| name);
    let too_many = format!("more men than the {men} who set out");
    let misfit = format!("a survival that is not the arrivals' share of {men} men");
    vec![
        Law::new(&fates, &[], men, &too_many),
        Law::new(&[&["survival"], &fates[1..]].concat(), &[], men, too_many),
        Law::new(
            &[],
            &fates,
            -men,
            format!("fates for fewer than the {men} men who set out"),
        ),
        Law::new(&["survival"], &["arrived"], 0, &misfit),
        Law::new(&["arrived"], &["survival"], 0, misfit),
        Law::new(
            &["arrived"],
            &["reached_bank"],
            0,
            "more men arriving than reached the bank",
        ),
        Law::new(
            &["wounded_brought_in"],
            &["arrived"],
            0,
            "more wounded brought in than men who arrive",
        ),
    ]
}

/// Plays games `first`, `first + 1` ..., one for each of `rows`.
pub(crate) fn play_rows<'r>(
    setup: &Setup,
    plan: &Plan,
    lanes: impl Lanes,
    seed: u64,
    first: u64,
    rows: impl Iterator<Item = &'r mut [i64]>,
    observer: &mut impl Observer,
) {
    lanes.apart(
        #[inline(always)]
        || {
            let dice = |game| Dice::new(seed, first.wrapping_add(game));
            let mut breakout = Breakout::new(setup, plan.command(), dice(0), lanes, observer);
            for (row, game) in rows.zip(0..) {
                if game > 0 {
                    breakout.start_again(dice(game));
                }
                let verdict = breakout.play();
                write_row(setup, &breakout.platoon, &verdict, row);
            }
        },
    );
}

#[inline(always)]
pub(crate) fn write_row(setup: &Setup, platoon: &Platoon, verdict: &Verdict, row: &mut [i64]) {
    let face = verdict.score;
    let (fixed, rest) = row.split_at_mut(FIXED);
    let (own, details) = rest.split_at_mut(rest.len() - DETAILS);
    fixed[SURVIVAL] = platoon.men_who(Fate::Arrived).into();
    fixed[SURVIVAL + 1..FACE]
        .iter_mut()
        .zip(Fate::ALL)
        .for_each(|(cell, fate)| *cell = platoon.men_who(fate).into());
    fixed[FACE..].copy_from_slice(&[
        face,
        verdict.is_a_win.into(),
        platoon.officer_met(Fate::Arrived).into(),
        platoon.day.into(),
        platoon.memory.rolls.in_all(platoon.rolls.total()),
    ]);

    if !own.is_empty() {
        write_own_cells(setup, platoon, face, own);
    }

    let date = |day: u32| {
        if day == 0 {
            NOTHING
        } else {
            setup.rules.calendar.date(day)
        }
    };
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
        date(platoon.officer_fell),
        platoon.worst_day_losses.into(),
        match platoon.energy_at_bank {
            (0, _) => NOTHING,
            (men, energy) => energy.div_euclid(i64::from(men) * i64::from(POINT / 100)),
        },
    ]);
}

/// The metrics and then the details that house rules add, in the order of [`layout`].
#[inline(never)]
fn write_own_cells(setup: &Setup, platoon: &Platoon, face: i64, cells: &mut [i64]) {
    let mut cells = cells.iter_mut();
    let mut write = |value: i64| {
        if let Some(cell) = cells.next() {
            *cell = value;
        }
    };
    setup.scoring.level_cells(face).for_each(&mut write);
    for &event in &setup.costly {
        write(platoon.lost_to[Cause::PRINTED + event].into());
    }
    setup
        .events
        .metric_cells(&platoon.memory)
        .for_each(&mut write);
    let characters = 0..setup.rules.characters.len();
    for number in characters.clone() {
        write(platoon.character_met(number, End::Arrived).into());
    }
    for number in characters {
        losing_ends().for_each(|end| write(platoon.character_met(number, end).into()));
    }
    setup.events.detail_cells(&platoon.memory).for_each(write);
}
