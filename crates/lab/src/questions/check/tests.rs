//! Logs are simulated from known values, to see how often the answers about them are right.

use super::fit::{Fit, middle};
use super::ordinary::{Ordinary, admits};
use super::regression::Regression;
use crate::findings::Subject;
use crate::input::log::Log;
use crate::play::Lab;
use crate::toy::sittang;
use engine::dice::{Dice, Draw, Streams};
use engine::game::NOTHING;
use engine::scenario::Built;
use engine::testing::rows;
use std::sync::atomic::AtomicU64;

const FEW_COLUMNS: [&str; 5] = ["survival", "killed", "drowned", "face", "win"];

fn lab(played: &AtomicU64) -> Lab<'_> {
    Lab::new(1, &(), played)
}

/// With none named, all that are never empty.
fn places(built: &Built, names: &[&str]) -> Vec<usize> {
    let columns = Subject::from(built).columns();
    let is_wanted = |&at: &usize| {
        names.contains(&&*columns[at].name) || (names.is_empty() && !columns[at].may_be_empty())
    };
    (0..columns.len()).filter(is_wanted).collect()
}

fn logs(built: &Built, columns: &[usize], count: usize, games: usize, seed: u64) -> Vec<Log> {
    let game = |row: &Vec<i64>| {
        columns
            .iter()
            .map(|&at| (row[at] != NOTHING).then_some(row[at] as f64))
            .collect()
    };
    let log = |rows: &[Vec<i64>]| Log {
        columns: columns.into(),
        games: rows.iter().map(game).collect(),
        ..Log::default()
    };
    rows(&*built.game, seed, (count * games) as u64)
        .chunks(games)
        .map(log)
        .collect()
}

fn is_rejected(ordinary: &Ordinary, log: &Log) -> bool {
    !log.means()
        .into_iter()
        .zip(&ordinary.expected)
        .all(|(mean, expected)| admits(expected.unwrap(), mean))
}

/// The share of logs played with `truth` that a check against the built-in rules rejects.
fn rejected(truth: &[&str], names: &[&str], games: usize) -> f64 {
    let built = sittang(&[]);
    let played = AtomicU64::new(0);
    let columns = places(&built, names);
    let logs = logs(&sittang(truth), &columns, 4000, games, 77);
    let ordinary = Ordinary::new(
        &lab(&played).rows(&*built.game, 200_000, &columns),
        &logs[0],
        5,
    );
    let share = logs
        .iter()
        .filter(|log| is_rejected(&ordinary, log))
        .count() as f64
        / logs.len() as f64;
    println!(
        "rejected: {share} of logs of {games} games and {} columns, played with {truth:?}",
        columns.len()
    );
    share
}

#[test]
fn one_true_log_in_twenty_is_rejected_however_many_columns_it_has() {
    for (names, games) in [
        (&FEW_COLUMNS[..], 9),
        (&[], 9),
        (&FEW_COLUMNS, 30),
        (&[], 30),
        (&["face"], 30),
    ] {
        assert!((0.035..0.065).contains(&rejected(&[], names, games)));
    }
}

#[test]
fn the_same_holds_with_gaps_and_things_that_never_happened() {
    let built = sittang(&[]);
    let played = AtomicU64::new(0);
    let columns = places(
        &built,
        &["survival", "killed", "crossing_date", "officer_fell_date"],
    );
    let simulated = lab(&played).rows(&*built.game, 50_000, &columns);
    let mut logs = logs(&built, &columns, 150, 12, 78);
    logs.iter_mut().for_each(|log| {
        log.games
            .iter_mut()
            .step_by(2)
            .for_each(|game| game[1] = None)
    });
    logs.retain(|log| log.values(3).count() > 0);
    let rejected = logs
        .iter()
        .filter(|log| is_rejected(&Ordinary::new(&simulated, log, 5), log))
        .count();
    println!("rejected: {rejected} of {} logs with gaps", logs.len());
    assert!(logs.len() > 100 && (1..=14).contains(&rejected));
}

#[test]
fn thirty_games_expose_doubled_lethality_and_nine_less_often() {
    let doubled = ["combat.lethality=200"];
    let [nine, thirty] = [9, 30].map(|games| rejected(&doubled, &FEW_COLUMNS, games));
    assert!(thirty > 0.9 && nine < thirty && rejected(&doubled, &[], 30) > 0.9);
}

#[test]
fn the_range_for_a_yes_or_no_is_the_binomials() {
    // Of 20 fair coins, 6 to 14 come up in 95.9% of throws, and 7 to 13 in 88.5%.
    let log = Log {
        columns: vec![0],
        games: vec![vec![Some(1.0)]; 20],
        ..Log::default()
    };
    let expected = Ordinary::new(&[0, 1].repeat(500), &log, 3).expected[0].unwrap();
    assert_eq!(
        (expected.low, expected.mean, expected.high),
        (0.3, 0.5, 0.7)
    );
}

/// For each of the numbers, the share of logs whose range covers the value that they were played with.
fn covered(ranges: &[(&str, f64, f64)], games: usize) -> Vec<f64> {
    const LOGS: u64 = 400;
    let built = sittang(&[]);
    let played = AtomicU64::new(0);
    let columns = places(&built, &FEW_COLUMNS);
    let all = Subject::from(&built).columns();
    let like = &logs(&built, &columns, 1, games, 1)[0];
    let texts: Vec<_> = ranges
        .iter()
        .map(|(key, low, high)| format!("{key}={low}..{high}"))
        .collect();
    let fit = Fit::new(&texts, &built, like, 3_000_000, &mut Default::default()).unwrap();
    let reference = fit.reference(&lab(&played), &built, like).unwrap();
    let mut hits = vec![0.0; ranges.len()];
    let mut widths = vec![0.0; ranges.len()];
    for number in 0..LOGS {
        let mut dice = Dice::new(9, number).stream(0, 0);
        let truths: Vec<_> = ranges
            .iter()
            .map(|(_, low, high)| {
                (low * 100.0 + (high - low) * f64::from(dice.die(101) - 1)) / 100.0
            })
            .collect();
        let set: Vec<_> = ranges
            .iter()
            .zip(&truths)
            .map(|((key, ..), truth)| format!("{key}={truth}"))
            .collect();
        let log = &logs(
            &sittang(&Vec::from_iter(set.iter().map(String::as_str))),
            &columns,
            1,
            games,
            1000 + number,
        )[0];
        let means = log
            .means()
            .into_iter()
            .zip(&columns)
            .map(|(mean, &at)| mean / all[at].denominator as f64);
        let accepted = reference.accepted(&Vec::from_iter(means));
        for (nth, prior) in fit.priors.iter().enumerate() {
            let (first, last) = middle(
                &mut Vec::from_iter(accepted.iter().map(|point| point[nth])),
                prior.values.len(),
            );
            let low = prior.positions[first];
            let high = prior.positions[last];
            hits[nth] += f64::from((low..=high).contains(&truths[nth])) / LOGS as f64;
            widths[nth] += (high - low) / LOGS as f64;
        }
    }
    println!("covered: {hits:.3?} by ranges {widths:.1?} wide, for {texts:?} and {games} games");
    assert!(
        widths[0] < 0.8 * (ranges[0].2 - ranges[0].1),
        "a range that says nothing covers anything"
    );
    hits
}

#[test]
fn the_ranges_cover_the_truth_nineteen_times_in_twenty() {
    let lethality = ("combat.lethality", 50.0, 300.0);
    let three = [
        lethality,
        ("energy.start", 17.0, 22.0),
        ("hazards.chaung.air", 20.0, 90.0),
    ];
    for share in [
        covered(&[lethality], 9),
        covered(&[lethality], 30),
        covered(&three, 30),
    ]
    .concat()
    {
        assert!((0.915..0.99).contains(&share), "{share}");
    }
}

#[test]
fn least_squares_finds_an_exact_sum_among_columns_that_repeat_or_never_change() {
    let row = |nth: i32| {
        vec![
            f64::from(nth % 7),
            f64::from(nth % 5),
            f64::from(nth % 5),
            4.0,
        ]
    };
    let rows: Vec<_> = (0..350).map(row).collect();
    let fitted = Regression::new(
        &rows,
        &Vec::from_iter(rows.iter().map(|row| 2.0 * row[0] - 6.0 * row[1])),
    );
    let [one, other] = [[4.0, 2.0, 2.0, 4.0], [3.0, 3.0, 3.0, 4.0]].map(|row| fitted.guess(&row));
    assert!(
        (other / one + 3.0).abs() < 0.01 && fitted.guess(&[f64::NAN, 2.0, 2.0, 4.0]).abs() < 1e-6
    );
}
