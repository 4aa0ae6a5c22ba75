//! One game's line of winning chances: in words, as a list and as a chart.

use crate::chart::Chart;
use engine::estimate::{Estimate, Unit, grouped};
use engine::figure::{Axis, Curves, Figure, Mark, Plot, Scale, Series, Style};
use engine::game::Course;
use engine::words::capital;
use lab::findings::{Replay, Subject};

/// A period that moves the chance by less than this is no turning point.
const LEAST_SWING: f64 = 0.1;

/// After 0, 1, 2 ... periods. The last is the result itself.
pub(crate) fn estimates(course: &Course) -> Vec<Estimate> {
    let wins = course.wins.iter();
    let imagined = wins.map(|wins| Estimate::wilson(wins.won.into(), wins.played.into()));
    imagined
        .chain([Estimate::exact(course.is_won.into())])
        .collect()
}

/// How often each position was played on from.
fn playouts(course: &Course) -> String {
    grouped(course.wins.first().map_or(0, |wins| wins.played.into()))
}

/// The period on which the game turned, unless it only drifted to its result.
pub(crate) fn turning_point(course: &Course) -> Option<usize> {
    let swing = |period: usize| course.chance_after(period) - course.chance_after(period - 1);
    course
        .turning_point()
        .filter(|&period| swing(period).abs() >= LEAST_SWING)
}

/// "chance of winning", or "British chance of winning".
fn whose_chance(subject: &Subject) -> String {
    match &subject.sides[..] {
        [(first, _), _] => {
            let whose = engine::words::label(first);
            let mark = if whose.ends_with('s') { "’" } else { "" };
            format!("{whose}{mark} chance of winning")
        }
        _ => "chance of winning".to_owned(),
    }
}

/// Imagined games that all went one way do not show that a result is certain.
fn spoken(chance: Estimate) -> String {
    match chance.mean {
        _ if chance.low == chance.high => Unit::Share.show(chance.mean, 0),
        ..0.01 => "under 1%".to_owned(),
        0.995.. => "over 99%".to_owned(),
        _ => Unit::Share.show(chance.mean, 0),
    }
}

/// The game's own story, and then a paragraph on its turning point.
pub fn story(subject: &Subject, replay: &Replay) -> Vec<String> {
    let mut story = replay.account.story.clone();
    story.extend(
        replay
            .course
            .iter()
            .map(|course| turning(subject, replay, course)),
    );
    story
}

fn turning(subject: &Subject, replay: &Replay, course: &Course) -> String {
    let chances = estimates(course);
    let chance = whose_chance(subject);
    let period = &course.period;
    let start = spoken(chances[0]);
    let Some(turning) = turning_point(course) else {
        return format!(
            "There is no turning point: the {chance} is {start} at the start, and no one {period} brings the result {} points nearer.",
            LEAST_SWING * 100.0
        );
    };
    let chapter = replay.turning_chapter.as_ref();
    let heading = chapter.map_or(format!("{period} {turning}"), |it| {
        it.heading.replacen(&capital(period), period, 1)
    });
    let mut text = format!("The turning point is {heading}.");
    if let Some(gist) = chapter.and_then(|it| it.gist.as_ref()) {
        text += &format!(" That {period}, {gist}.");
    }
    let before = spoken(chances[turning - 1]);
    text += &match before == start {
        true => format!(" The {chance}"),
        false => format!(" The {chance}, which was {start} at the start,"),
    };
    let later = &chances[turning..course.periods()];
    let Some(&after) = later.first() else {
        return text + &format!(" still stands at {before} when that last {period} begins.");
    };
    let by_mean = |a: &&Estimate, b: &&Estimate| a.mean.total_cmp(&b.mean);
    let (moves, bound, worst) = match course.is_won {
        true => ("rises", "below", later.iter().min_by(by_mean)),
        false => ("falls", "above", later.iter().max_by(by_mean)),
    };
    text += &format!(" {moves} from {before} to {}", spoken(after));
    match worst
        .map(|&worst| spoken(worst))
        .filter(|worst| *worst != spoken(after))
    {
        Some(worst) => text + &format!(", and is never again {bound} {worst}."),
        None => text + ", and never turns back.",
    }
}

/// A heading, and a line for the start and for the end of each period.
pub(super) fn listing(subject: &Subject, course: &Course) -> (String, Vec<String>) {
    let line = |(periods, chance): (usize, Estimate)| match periods {
        0 => format!("At the start: {}", spoken(chance)),
        _ => format!("After {} {periods}: {}", course.period, spoken(chance)),
    };
    let heading = format!(
        "The {}, from playing on {} times",
        whose_chance(subject),
        playouts(course)
    );
    (
        heading,
        estimates(course)
            .into_iter()
            .enumerate()
            .map(line)
            .collect(),
    )
}

pub(super) fn chart(subject: &Subject, seed: u64, number: u64, course: &Course) -> Chart {
    let chance = whose_chance(subject);
    let period = &course.period;
    let series = Series {
        name: capital(&chance),
        points: (0..).map(f64::from).zip(estimates(course)).collect(),
    };
    let x = Axis::new(format!("{}s played", capital(period)), Scale::Whole);
    let y = Axis::new(capital(&chance), Scale::Share);
    let mut curves = Curves::new(Style::Lines, x, y, vec![series]);
    curves
        .marks
        .extend(turning_point(course).map(|period| Mark {
            at: period as f64,
            label: "Turning point".to_owned(),
        }));
    Chart::from(&Figure {
        name: "chances".to_owned(),
        title: format!("The fortunes of {} {}", subject.one, grouped(number)),
        caption: format!(
            "The {chance}, found by playing on {} times with other dice from the start of each {period}. Seed {seed}; the band is the 95% interval.",
            playouts(course)
        ),
        plot: Plot::Curves(vec![curves]),
    })
}
