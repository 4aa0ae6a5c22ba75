//! One battle as a row of numbers.

use crate::plan::Setup;
use crate::play::{Ending, Field, Observer, Position};
use crate::rules::brief::Goal;
use crate::rules::charts::Cause;
use crate::rules::{BySide, Rulebook, Side};
use engine::dice::Dice;
use engine::game::{Detail, DetailForm, Law, Layout, Metric, NOTHING};
use fearless_simd::Simd;

pub(crate) type Rows<'r> = std::slice::ChunksExactMut<'r, i64>;

pub(super) const FIRST_WINS: usize = 0;
pub(super) const TURNS: usize = 3;
/// The first side's, then the second's.
pub(super) const LOSSES: usize = 4;
pub(super) const FLED: usize = 6;
pub(crate) const TURN_LIMIT: usize = 8;
const MARGIN: usize = 9;
/// Where there are house rules, their metrics come next: the victory points first.
pub(crate) const FIXED: usize = 18;
const ROLLS: usize = FIXED - 1;
const DETAILS: usize = 9;

pub(crate) fn layout(setup: &Rulebook, counters: usize) -> Layout {
    let most = BySide::new(|side| setup.forces[side].most_figures as i64);
    let everyone = most.iter().sum();
    let first = &setup.sides[Side::First];
    let second = &setup.sides[Side::Second];
    let key = |side: Side, what: &str| format!("{}_{what}", setup.sides[side].key);
    let wins = |side: Side, how: &str, words: &str| {
        let label = format!("{} wins{words}", setup.sides[side].adjective);
        Metric::share(&key(side, &format!("win{how}")), &label, 1).good(side == Side::First)
    };
    let label = |side: Side, words: &str| format!("{} {words}", setup.sides[side].plural);
    let figures = |side: Side, what: &str, words: &str| {
        Metric::count(&key(side, what), &label(side, words), most[side]).good(side == Side::Second)
    };
    let on_time = match setup.scoring {
        Some(_) => " on time or points",
        None => " on time",
    };
    let margin = format!(
        "{} margin: % of army left, less {}",
        first.adjective, second.adjective
    );
    let mut metrics = vec![
        wins(Side::First, "", "").main(),
        wins(Side::Second, "_by_rout", " by rout").main(),
        wins(Side::Second, "_on_time", on_time).main(),
        Metric::count("turns", "Turns played", setup.rules.turns.max(2).into()).main(),
        figures(Side::First, "losses", "killed and wounded").main(),
        figures(Side::Second, "losses", "killed and wounded").main(),
        figures(Side::First, "fled", "fled"),
        figures(Side::Second, "fled", "fled"),
        Metric::share("turn_limit", "Decided by the turn limit", 1),
        Metric {
            range: -100..=100,
            ..Metric::count("margin", &margin, 0)
        }
        .good(true),
        Metric::count("wounded_abandoned", "Wounded abandoned", everyone).good(false),
    ];
    metrics.extend(Cause::ALL.map(|(key, cause)| {
        Metric::count(
            &format!("losses_to_{key}"),
            &format!("Lost to {}", cause.name()),
            everyone,
        )
    }));
    metrics.push(Metric::rolls());
    if let Some(score) = &setup.scoring {
        let label = format!("{} victory points", setup.sides[setup.scorer].adjective);
        metrics.push(
            score
                .metric("victory_points", &label)
                .good(setup.scorer == Side::First),
        );
        metrics.push(wins(Side::Second, "_on_points", " on points"));
        metrics.extend(score.level_metrics());
    }
    metrics.extend(setup.house.events.metrics());
    metrics.extend(
        setup
            .house
            .hits()
            .then(|| Metric::count("losses_to_events", "Lost to events", everyone)),
    );
    let first_of_goals = metrics.len();
    metrics.extend(of_goals(setup).map(|column| match column {
        OfGoals::SecondWins => wins(Side::Second, "", ""),
        OfGoals::SecondWinsByGoal => wins(Side::Second, "_by_goal", " by meeting the goal").main(),
        OfGoals::MarchedOff(side) => {
            figures(side, "marched_off", "marched off").good(side == Side::First)
        }
    }));
    let count = |side: Side, what: &str, words: &str| {
        Detail::count(&key(side, what), &label(side, words), most[side])
    };
    let turns = 1..=*metrics[TURNS].range.end();
    let turn = |name, label| Detail::new(name, label, DetailForm::Whole, turns.clone());
    let details: [_; DETAILS] = [
        Detail::count("lamas", "Lamas", setup.most_lamas() as i64),
        count(Side::First, "killed", "killed"),
        count(Side::Second, "killed", "killed"),
        count(Side::First, "left", "left on the table"),
        count(Side::Second, "left", "left on the table"),
        turn("maxim_lost_turn", "Turn the Maxim was lost")
            .of_event("the Maxim is lost", "the Maxim is not lost"),
        turn("first_melee_turn", "Turn of the first close combat")
            .of_event("men fall in close combat", "nobody falls in close combat"),
        turn("line_passed_turn", "Turn the line was passed")
            .of_event("the line is passed", "the line is never passed"),
        Detail::count(
            "worst_turn_losses",
            &label(Side::First, "lost in their worst turn"),
            most[Side::First],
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
        .chain(&metrics[first_of_goals..])
        .map(|metric| metric.name.clone())
        .collect();
    for what in ["left", "fled"] {
        verdict.extend(Side::BOTH.map(|side| key(side, what)));
    }
    Layout {
        metrics,
        details: setup.house.events.details().chain(details).collect(),
        verdict,
        laws: laws(setup),
        counters,
        outcome: FIRST_WINS,
        score: FIRST_WINS,
        rank: if setup.scoring.is_some() && setup.scorer == Side::First {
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

/// The last of the metrics, which depend on the sides' goals.
enum OfGoals {
    SecondWins,
    SecondWinsByGoal,
    MarchedOff(Side),
}

fn of_goals(rulebook: &Rulebook) -> impl Iterator<Item = OfGoals> {
    let goal = |side: Side| &rulebook.briefs[side].goal;
    let by_goal = goal(Side::Second)
        .as_ref()
        .map(|_| OfGoals::SecondWinsByGoal);
    let exits = move |side: &Side| matches!(goal(*side), Some(Goal::Exit { .. }));
    let exiting = Side::BOTH.into_iter().filter(exits);
    let always = [OfGoals::SecondWins].into_iter();
    always
        .chain(by_goal)
        .chain(exiting.map(OfGoals::MarchedOff))
}

fn laws(rulebook: &Rulebook) -> Vec<Law> {
    let [first, second] = rulebook.sides.keys();
    let mut endings = vec![
        format!("{first}_win"),
        format!("{second}_win_by_rout"),
        format!("{second}_win_on_time"),
    ];
    let goal = rulebook.briefs[Side::Second].goal.as_ref();
    endings.extend(goal.map(|_| format!("{second}_win_by_goal")));
    let endings = Vec::from_iter(endings.iter().map(String::as_str));
    let mut laws = vec![
        Law::new(&endings, &[], 1, "two endings"),
        Law::new(&[], &endings, -1, "no winner"),
    ];
    for (named, forces) in rulebook.sides.iter().zip(rulebook.forces.iter()) {
        let side = &named.key;
        let most = forces.most_figures as i64;
        let [lost, killed, fled, left] =
            ["losses", "killed", "fled", "left"].map(|it| format!("{side}_{it}"));
        let side = &named.adjective;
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
    let first = &field.tolls[Side::First];
    let second = &field.tolls[Side::Second];
    let ran_out_of_time = matches!(
        field.ending,
        Some(Ending::FirstOnTime | Ending::SecondOnTime)
    );
    let results = [
        (ending.winner() == Side::First).into(),
        (ending == Ending::SecondByRout).into(),
        matches!(ending, Ending::SecondOnTime | Ending::SecondOnPoints).into(),
        field.turn.into(),
        first.lost.into(),
        second.lost.into(),
        first.fled.into(),
        second.fled.into(),
        ran_out_of_time.into(),
        (second.gone() - first.gone()).round() as i64,
        (first.abandoned + second.abandoned).into(),
    ];
    let (before_causes, by_cause) = cells.split_at_mut(results.len());
    before_causes.copy_from_slice(&results);
    for (cause, cell) in by_cause.iter_mut().enumerate() {
        *cell = (first.lost_to[cause] + second.lost_to[cause]).into();
    }
}

/// There is a cell for the losses to events only if some event can cause any. Those of the goals follow, and then the cards' details.
fn fill_house_rules(cells: &mut [i64], rulebook: &Rulebook, field: &Field, ending: Ending) {
    let scores = rulebook.scoring.iter().flat_map(|score| {
        let points = [field.points, (ending == Ending::SecondOnPoints).into()];
        points.into_iter().chain(score.level_cells(field.points))
    });
    let events = &rulebook.house.events;
    let counters = events.metric_cells(&field.memory);
    let tolls = field.tolls.iter();
    let to_events: u32 = tolls
        .map(|toll| toll.lost - toll.lost_to.iter().sum::<u32>())
        .sum();
    let to_events = rulebook.house.hits().then_some(to_events.into());
    let cards = events.detail_cells(&field.memory);
    let goals = of_goals(rulebook).map(|column| match column {
        OfGoals::SecondWins => (ending.winner() == Side::Second).into(),
        OfGoals::SecondWinsByGoal => (ending == Ending::SecondByGoal).into(),
        OfGoals::MarchedOff(side) => field.tolls[side].marched_off.into(),
    });
    let values = scores
        .chain(counters)
        .chain(to_events)
        .chain(goals)
        .chain(cards);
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
        field.tolls[Side::First].killed.into(),
        field.tolls[Side::Second].killed.into(),
        standing(Side::First),
        standing(Side::Second),
        turn_of(course.maxim_lost),
        turn_of(course.first_melee),
        turn_of(course.line_passed),
        course.worst_turn_losses.into(),
    ];
    cells.copy_from_slice(&details);
}
