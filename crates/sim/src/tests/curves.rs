//! What the charts draw and what their titles claim, against the rows of the same games.

use super::*;
use engine::figure::{Curves, Figure, Plot, Shape, Sign};
use engine::testing::{rows, worked_out};

const GAMES: usize = 2000;

fn figure(game: &Sittang, games: usize, name: &str) -> Figure {
    let told = game.describe(&totals(game, games), &[]);
    told.figures
        .into_iter()
        .chain(told.extras)
        .find(|figure| figure.name == name)
        .unwrap()
}

fn panels(figure: &Figure) -> Vec<Curves> {
    figure.plot.panels().iter().map(worked_out).collect()
}

fn column(game: &Sittang, metric: &str) -> Vec<i64> {
    rows(game, 1, GAMES as u64)
        .iter()
        .map(|row| row[game.layout().metric(metric).unwrap()])
        .collect()
}

#[test]
fn face_is_split_by_the_scenario_s_own_win() {
    let wins = [
        ("", Some(0.0)),
        ("scoring.win=face >= 12 and arrived >= 30", Some(12.0)),
        ("scoring.win=arrived >= 30", None),
    ];
    for (rules, needed) in wins {
        let game = built(&printed(rules));
        let figure = figure(&game, GAMES, "face");
        let games = column(&game, "face").into_iter().zip(column(&game, "win"));
        let share = |test: &dyn Fn(f64, i64) -> bool| {
            games
                .clone()
                .filter(|&(face, win)| test(face as f64 / 100.0, win))
                .count() as f64
                / GAMES as f64
        };
        let [bars, at_least] = &panels(&figure)[..] else {
            panic!("not two panels")
        };
        for (series, won) in bars.series.iter().zip([1, 0]) {
            assert!(
                series
                    .points
                    .iter()
                    .all(|(x, y)| y.mean == share(&|face, win| face == *x && win == won))
            );
        }
        assert!(
            at_least.series[0]
                .points
                .iter()
                .all(|(x, y)| y.mean == share(&|face, _| face >= *x))
        );
        let unseen = needed.map(|needed| 100.0 * share(&|face, win| face >= needed && win == 0));
        let unseen =
            unseen.map(|share| format!("{share:.0}% of games are lost with enough face to win"));
        let won = format!(
            "The player wins {:.0}% of games",
            100.0 * share(&|_, win| win == 1)
        );
        assert_eq!(figure.title, unseen.unwrap_or(won));
    }
}

#[test]
fn a_river_that_a_modifier_raises_is_drawn_as_it_was_played() {
    // Every man has a score of 7, which is safe on a d6 and drowns 3 in 10 on a d10.
    let flood = "modifiers.flood={ when = 'day > 1', set = { 'river.die' = 10 } }";
    let game = built(&quiet(
        "Y Y Y Y Y Y S",
        &format!("energy.start=12; policy.when.burn=never; {flood}"),
    ));
    let figure = figure(&game, GAMES, "drowning");
    let [bars] = &panels(&figure)[..] else {
        panic!("no weaker platoon was played")
    };
    let drowned: f64 = bars.series[1].points.iter().map(|(_, men)| men.mean).sum();
    assert!(
        (drowned - 34.0 * 0.3).abs() < 0.25 && figure.title == "Ten swimmers drown",
        "{drowned}"
    );
}

#[test]
fn the_losses_fall_on_the_day_and_ground_of_the_only_hazard() {
    let game = built(&quiet(
        "Y Y T R Y S",
        "hazards.road.artillery=100; wounds.fragments.stretcher=0",
    ));
    let survival = figure(&game, GAMES, "survival");
    assert_eq!(survival.title, "All the losses come on one day, 18 July");
    let tolls = &panels(&survival)[1];
    let ground: Vec<_> = tolls
        .ground
        .iter()
        .map(|it| (&*it.label, it.to - it.from))
        .take(3)
        .collect();
    assert_eq!(
        ground,
        [("Yomas", 2.0), ("Trees and scrub", 1.0), ("Road", 1.0)]
    );
    let [shelling] = &tolls.series[..] else {
        panic!("not one cause")
    };
    assert_eq!(
        shelling.points[3].1.mean,
        column(&game, "killed").iter().sum::<i64>() as f64 / GAMES as f64
    );
    assert_eq!(
        figure(&game, 20, "survival").title,
        "Men still with the platoon, by date"
    );
}

#[test]
fn the_river_and_the_road_cross_the_map_unbroken() {
    let Plot::Drawing(map) = built(&printed("")).board().plot else {
        panic!("not a drawing")
    };
    for wanted in [Sign::River, Sign::Road] {
        let paths = map.shapes.iter().find_map(|shape| match shape {
            Shape::Ribbon { paths, sign, .. } if *sign == wanted => Some(paths),
            _ => None,
        });
        let ends: Vec<_> = paths
            .unwrap()
            .iter()
            .flat_map(|path| [path[0], path[path.len() - 1]])
            .collect();
        let is_loose = |a: &&(f64, f64)| {
            ends.iter()
                .filter(|b| (a.0 - b.0).hypot(a.1 - b.1) < 1e-6)
                .count()
                == 1
        };
        let loose: Vec<_> = ends.iter().filter(is_loose).collect();
        assert!(
            loose.len() == 2 && (loose[0].1 - loose[1].1).abs() > 15.0,
            "{wanted:?}: {loose:?}"
        );
    }
}

#[test]
fn the_author_s_terrains_differ_from_each_other_and_from_the_printed() {
    let game = built(&printed(
        "terrain.swamp.letter=W; terrain.dump.letter=D; map.grid=Y W D P S; policy.route=shortest",
    ));
    let Plot::Drawing(map) = game.board().plot else {
        panic!("not a drawing")
    };
    let looks: Vec<_> = map.legend.iter().map(|(swatch, _)| swatch).collect();
    assert!(looks.len() == 5 && (1..5).all(|nth| !looks[..nth].contains(&looks[nth])));
}

#[test]
fn a_bloody_game_is_told_in_half_a_page_that_accounts_for_every_man() {
    let scenario = printed(
        "combat.lethality=150; energy.start=40; map.grid=T T T T T T T T T T T T R T T S; policy.route=shortest",
    );
    let game = built(&scenario);
    let mut shortened = 0;
    for number in 0..40 {
        let replay = game.replay(1, number);
        let story = replay.story.join(" ");
        let words: Vec<_> = story.split(' ').collect();
        let days = story.split(" Face comes to").next().unwrap();
        let days: Vec<_> = days.split(' ').collect();
        let lost = days
            .windows(4)
            .filter(|it| ["man", "men", "more"].contains(&it[1]) && !it[3].starts_with("wounded"));
        let lost = lost
            .filter(|it| !["set", "and", "but"].contains(&it[2]))
            .filter_map(|it| it[0].parse::<i64>().ok());
        if story.contains("finds the 33rd") {
            assert_eq!(lost.sum::<i64>(), 34 - replay.row[0], "{story}");
        }
        assert!(words.len() < 330, "{story}");
        shortened += u32::from(story.contains("On other days"));
    }
    assert!(shortened > 5);
}
