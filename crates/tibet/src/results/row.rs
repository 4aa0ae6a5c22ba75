//! One battle as a row of numbers.

use crate::plan::Setup;
use crate::play::{Ending, Field, Observer, Position};
use crate::rules::charts::Cause;
use crate::rules::{Rulebook, Side};
use engine::dice::Dice;
use engine::game::{Detail, DetailForm, Law, Layout, Metric, NOTHING};
use engine::house::Counter;
use fearless_simd::{Fallback, Simd};

type Rows<'r> = std::slice::ChunksExactMut<'r, i64>;

pub(super) const BRITISH_WIN: usize = 0;
pub(super) const TURNS: usize = 3;
/// The British, then the Tibetans.
pub(super) const LOSSES: usize = 4;
pub(super) const FLED: usize = 6;
pub(crate) const TURN_LIMIT: usize = 8;
const MARGIN: usize = 9;
/// Where there are house rules, their metrics come next: the victory points first.
pub(crate) const FIXED: usize = 18;
const ROLLS: usize = FIXED - 1;
const DETAILS: usize = 9;

pub(crate) fn layout(setup: &Rulebook, counters: usize) -> Layout {
    let [british, tibetan] = Side::BOTH.map(|side| setup.forces[side].most_figures as i64);
    let on_time = if setup.scoring.is_some() {
        "Tibetan wins on time or points"
    } else {
        "Tibetan wins on time"
    };
    let mut metrics = vec![
        Metric::share("british_win", "British wins", 1)
            .good(true)
            .main(),
        Metric::share("tibetan_win_by_rout", "Tibetan wins by rout", 1)
            .good(false)
            .main(),
        Metric::share("tibetan_win_on_time", on_time, 1)
            .good(false)
            .main(),
        Metric::count("turns", "Turns played", setup.rules.turns.max(2).into()).main(),
        Metric::count("british_losses", "British killed and wounded", british)
            .good(false)
            .main(),
        Metric::count("tibetan_losses", "Tibetans killed and wounded", tibetan)
            .good(true)
            .main(),
        Metric::count("british_fled", "British fled", british).good(false),
        Metric::count("tibetan_fled", "Tibetans fled", tibetan).good(true),
        Metric::share("turn_limit", "Decided by the turn limit", 1),
        Metric {
            range: -100..=100,
            ..Metric::count("margin", "British margin: % of army left, less Tibetan", 0)
        }
        .good(true),
        Metric::count("wounded_abandoned", "Wounded abandoned", british + tibetan).good(false),
    ];
    metrics.extend(Cause::ALL.map(|(key, cause)| {
        Metric::count(
            &format!("losses_to_{key}"),
            &format!("Lost to {}", cause.name()),
            british + tibetan,
        )
    }));
    metrics.push(Metric::rolls());
    if let Some(score) = &setup.scoring {
        metrics.push(score.metric("victory_points", "British victory points"));
        metrics
            .push(Metric::share("tibetan_win_on_points", "Tibetan wins on points", 1).good(false));
        metrics.extend(score.level_metrics());
    }
    metrics.extend(setup.house.events.counters.iter().map(Counter::metric));
    metrics.extend(
        setup
            .house
            .hits()
            .then(|| Metric::count("losses_to_events", "Lost to events", british + tibetan)),
    );
    let turns = 1..=*metrics[TURNS].range.end();
    let turn = |name, label| Detail::new(name, label, DetailForm::Whole, turns.clone());
    let details: [_; DETAILS] = [
        Detail::count("lamas", "Lamas", 3),
        Detail::count("british_killed", "British killed", british),
        Detail::count("tibetan_killed", "Tibetans killed", tibetan),
        Detail::count("british_left", "British left on the table", british),
        Detail::count("tibetan_left", "Tibetans left on the table", tibetan),
        turn("maxim_lost_turn", "Turn the Maxim was lost")
            .of_event("the Maxim is lost", "the Maxim is not lost"),
        turn("first_melee_turn", "Turn of the first close combat")
            .of_event("men fall in close combat", "nobody falls in close combat"),
        turn("line_passed_turn", "Turn the line was passed")
            .of_event("the line is passed", "the line is never passed"),
        Detail::count(
            "worst_turn_losses",
            "British lost in their worst turn",
            british,
        ),
    ];
    let judged = metrics[..=TURNS]
        .iter()
        .chain(&metrics[TURN_LIMIT..=MARGIN]);
    let scored = setup
        .scoring
        .iter()
        .flat_map(|score| &metrics[FIXED..FIXED + 2 + score.level_metrics().count()]);
    let mut verdict: Vec<_> = judged
        .chain(scored)
        .map(|metric| metric.name.clone())
        .collect();
    verdict.extend(
        [
            "british_left",
            "tibetan_left",
            "british_fled",
            "tibetan_fled",
        ]
        .map(String::from),
    );
    Layout {
        metrics,
        details: details.into(),
        verdict,
        laws: laws([british, tibetan]),
        counters,
        outcome: BRITISH_WIN,
        score: BRITISH_WIN,
        rank: if setup.scoring.is_some() {
            FIXED
        } else {
            MARGIN
        },
        points: setup.scoring.is_some().then_some(FIXED),
        on_time: Some(TURN_LIMIT),
        rolls: Some(ROLLS),
        noun: ("battle", "battles"),
        year: 1904,
        ..Layout::default()
    }
}

fn laws(figures: [i64; 2]) -> Vec<Law> {
    let endings = ["british_win", "tibetan_win_by_rout", "tibetan_win_on_time"];
    let mut laws = vec![
        Law::new(&endings, &[], 1, "two endings"),
        Law::new(&[], &endings, -1, "no winner"),
    ];
    for (side, most) in Side::KEYS.into_iter().zip(figures) {
        let [lost, killed, fled, left] =
            ["losses", "killed", "fled", "left"].map(|it| format!("{side}_{it}"));
        let side = engine::words::capital(side);
        let too_many = format!("more {side} figures than the {most} who can take the field");
        laws.push(Law::new(&[&lost, &fled, &left], &[], most, &too_many));
        laws.push(Law::new(&[&killed, &fled, &left], &[], most, too_many));
        laws.push(Law::new(
            &[&killed],
            &[&lost],
            0,
            format!("more {side} killed than killed and wounded"),
        ));
    }
    laws
}

/// With the instructions that every processor has.
pub(crate) fn play_plainly(
    setup: &Setup,
    seed: u64,
    first: u64,
    rows: Rows,
    observer: &mut dyn Observer,
) {
    play_rows(setup, Fallback::new(), seed, first, rows, observer);
}

/// Plays a battle for each row.
pub(crate) fn play_rows(
    setup: &Setup,
    simd: impl Simd,
    seed: u64,
    first: u64,
    rows: Rows,
    observer: impl Observer,
) {
    let dice = Dice::new(seed, first);
    let mut position = Position::between(setup, setup.armies(), simd, dice, observer);
    // A mix of plans asks for its battles one at a time, and so has no need of a copy.
    let opening = (rows.len() > 1).then(|| position.board.clone());
    let players = setup.players();
    for (row, game) in rows.zip(first..) {
        if let Some(opening) = &opening {
            position.start_again(opening, Dice::new(seed, game));
        }
        let ending = position.play_on(&mut players.clone());
        let ending = ending.expect("a written plan gives only legal orders");
        fill(row, setup, &position.board.field, ending);
    }
}

/// Writes the cells in the order of [`layout`].
pub(crate) fn fill(row: &mut [i64], rulebook: &Rulebook, field: &Field, ending: Ending) {
    let (metrics, details) = row.split_at_mut(row.len() - DETAILS);
    let (fixed, of_house_rules) = metrics.split_at_mut(FIXED);
    fill_fixed(&mut fixed[..ROLLS], field, ending);
    fixed[ROLLS] = field.memory.rolls.in_all(field.rolls.each().sum());
    fill_house_rules(of_house_rules, rulebook, field, ending);
    fill_details(details, field);
}

fn fill_fixed(cells: &mut [i64], field: &Field, ending: Ending) {
    let british = &field.tolls[Side::British];
    let tibetan = &field.tolls[Side::Tibetan];
    let ran_out_of_time = matches!(
        field.ending,
        Some(Ending::BritishOnTime | Ending::TibetanOnTime)
    );
    let results = [
        ending.british_win().into(),
        (ending == Ending::BritishRouted).into(),
        matches!(ending, Ending::TibetanOnTime | Ending::TibetanOnPoints).into(),
        field.turn.into(),
        british.lost.into(),
        tibetan.lost.into(),
        british.fled.into(),
        tibetan.fled.into(),
        ran_out_of_time.into(),
        (tibetan.gone() - british.gone()).round() as i64,
        (british.abandoned + tibetan.abandoned).into(),
    ];
    let (first, by_cause) = cells.split_at_mut(results.len());
    first.copy_from_slice(&results);
    for (cause, cell) in by_cause.iter_mut().enumerate() {
        *cell = (british.lost_to[cause] + tibetan.lost_to[cause]).into();
    }
}

/// There is a cell for the losses to events only if some event can cause any.
fn fill_house_rules(cells: &mut [i64], rulebook: &Rulebook, field: &Field, ending: Ending) {
    let scores = rulebook.scoring.iter().flat_map(|score| {
        let points = [field.points, (ending == Ending::TibetanOnPoints).into()];
        points.into_iter().chain(score.level_cells(field.points))
    });
    let counters = &field.memory.counters[..rulebook.house.events.counters.len()];
    let counters = counters.iter().map(|&count| count.into());
    let tolls = field.tolls.iter();
    let to_events: u32 = tolls
        .map(|toll| toll.lost - toll.lost_to.iter().sum::<u32>())
        .sum();
    let values = scores.chain(counters).chain([to_events.into()]);
    for (cell, value) in cells.iter_mut().zip(values) {
        *cell = value;
    }
}

fn fill_details(cells: &mut [i64], field: &Field) {
    let figures = |id: usize| i64::from(field.units[id].figures.total());
    let standing = |side| field.of(side).map(figures).sum();
    let turn_of = |turn: u32| if turn == 0 { NOTHING } else { turn.into() };
    let course = &field.course;
    let details: [i64; DETAILS] = [
        field.lamas.into(),
        field.tolls[Side::British].killed.into(),
        field.tolls[Side::Tibetan].killed.into(),
        standing(Side::British),
        standing(Side::Tibetan),
        turn_of(course.maxim_lost),
        turn_of(course.first_melee),
        turn_of(course.line_passed),
        course.worst_turn_losses.into(),
    ];
    cells.copy_from_slice(&details);
}
