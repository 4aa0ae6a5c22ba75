//! `veteran` and `master`, and what is told of a game by playing on from it.

use super::*;
use engine::game::Foresee;
use engine::testing::{conforms, rows};

/// One day's march to the river, in which nobody can drown.
const STROLL: &str = "Y S";

fn played_by(scenario: &Scenario, policy: &str) -> Scenario {
    scenario.with_policy(0, &scenario.find_policy(0, policy).unwrap())
}

fn mean(game: &Sittang, metric: &str, games: u64) -> f64 {
    let column = game.layout().metric(metric).unwrap();
    let sum: i64 = rows(game, 1, games).iter().map(|row| row[column]).sum();
    sum as f64 / games as f64
}

/// Panics unless `share` of so many `games` is within three standard errors of `expected`.
#[track_caller]
fn assert_near(share: f64, expected: f64, games: u64) {
    let standard_error = (expected * (1.0 - expected) / games as f64).sqrt();
    assert!(
        (share - expected).abs() <= 3.0 * standard_error,
        "{share} for {expected}"
    );
}

/// An offer that wins the game `chance` times in 100, where refusing it wins `otherwise` times.
fn gamble(chance: u32, otherwise: u32, settings: &str) -> Scenario {
    let rules = format!(
        "counters.took.start=0; events.bet.moment=start; events.bet.choice=Bet; events.bet.set.took=1;
         scoring.win=if(took > 0, d100 <= {chance}, d100 <= {otherwise}); {settings}"
    );
    quiet(STROLL, &rules)
}

#[test]
fn master_conforms_and_with_no_budget_to_speak_of_plays_just_as_his_guide() {
    conforms(&built(&printed("policy.look_ahead=40")), 6);
    for name in EXAMPLES {
        let scenario = library().scenario(name).unwrap();
        let played = |scenario: &Scenario| {
            let game = built(scenario);
            let mut totals = Totals::new(game.layout());
            let mut rows = vec![0; 50 * game.layout().width()];
            game.play(1, 0, &mut rows, Some(&mut totals.counts));
            (rows, totals.counts)
        };
        let idle_master = edited(&scenario, "policy.look_ahead=1");
        assert!(played(&scenario) == played(&idle_master), "{name}");
    }
}

#[test]
fn masters_game_allocates_nothing() {
    let game = built(&printed("policy.look_ahead=60"));
    let mut rows = vec![0; 3 * game.layout().width()];
    let mut counts = vec![0; game.layout().counters];
    let allocations = allocation_counter::measure(|| game.play(1, 0, &mut rows, Some(&mut counts)));
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn master_and_veteran_answer_an_authors_choice_with_no_policy_written() {
    for thinking in ["policy.look_ahead=400", "policy.rehearsals=20000"] {
        let takes = |chance| mean(&built(&gamble(chance, 50, thinking)), "took", 100);
        assert!(takes(90) > 0.95, "{thinking}");
        assert!(takes(30) < 0.02, "{thinking}");
    }
}

#[test]
fn master_wins_a_gamble_of_30_in_100_no_oftener_than_that() {
    const GAMES: u64 = 1_000;
    // Whoever saw the dice would refuse the bets that he was going to lose.
    let game = built(&gamble(30, 0, "policy.look_ahead=600"));
    assert!(mean(&game, "took", GAMES) > 0.99);
    assert_near(mean(&game, "win", GAMES), 0.3, GAMES);
}

#[test]
fn master_does_not_see_a_roll_that_the_game_set_aside_before_asking_him() {
    // The roll for talking is drawn before he is asked whether to talk, and only talk brings food.
    let game = built(&quiet(
        STROLL,
        "hazards.yomas.guerrillas=100; posture.lying_in_wait=0; posture.meeting=100; combat.lethality=0;
         guerrillas.talk=30; guerrillas.talk_bonus=0; food.barter=100; policy.when.talk=never;
         counters.fed.start=0; events.meal.moment=evening; events.meal.when=rations > 0;
         events.meal.set.fed=1; scoring.win=fed > 0",
    ));
    // Each game must show him the same odds, whatever its own roll is to be.
    let is_talk = |kind: &str| kind == "whether to talk to guerrillas";
    let stakes = (0..150).flat_map(|number| game.stakes(1, number, 200));
    let edges = stakes
        .filter(|it| is_talk(&it.kind))
        .filter_map(|it| it.edge);
    let gains: Vec<f64> = edges.map(|edge| edge.gain).collect();
    assert!(gains.len() >= 40, "{gains:?}");
    assert!(
        gains.iter().all(|gain| (gain - 0.3).abs() < 0.13),
        "{gains:?}"
    );
    let mean = gains.iter().sum::<f64>() / gains.len() as f64;
    assert_near(mean, 0.3, 200 * gains.len() as u64);
}

#[test]
fn master_finds_that_an_officer_who_collapses_is_carried_over_the_river() {
    const GAMES: u64 = 150;
    let paddy = edited(
        &played_by(&printed(""), "night-owl"),
        "policy.when.burn=always",
    );
    let paddy = paddy.with_spare_knobs();
    // With one row of the map he cannot do better by another way.
    let paddy = edited(&paddy, "map.grid=Y Y Y Y T P P P P R P P P P S");
    let written = built(&paddy);
    let master = built(&edited(&paddy, "policy.look_ahead=500"));
    assert!(mean(&written, "win", 5_000) < 0.6);
    assert!(mean(&master, "win", GAMES) > 0.75);
    assert!(mean(&master, "days", GAMES) > mean(&written, "days", 5_000) + 1.0);
}

#[test]
fn the_gains_of_masters_overrulings_add_up_to_his_lead() {
    const GAMES: u64 = 100;
    let game = built(&gamble(80, 50, ""));
    let overrulings = (0..GAMES).flat_map(|number| game.overrulings(1, number, 200).unwrap());
    let lead = overrulings.map(|it| it.gain).sum::<f64>() / GAMES as f64;
    assert!((lead - 0.3).abs() < 0.015, "{lead}");
}

#[test]
fn a_course_is_of_the_game_that_a_run_plays_and_its_chances_come_true() {
    const GAMES: u64 = 600;
    let game = built(&played_by(&printed(""), "night-owl"));
    let [win, days] = ["win", "days"].map(|name| game.layout().metric(name).unwrap());
    let mut hopeful = Vec::new();
    let mut gloomy = Vec::new();
    for (row, number) in rows(&game, 1, GAMES).iter().zip(0..) {
        let course = game
            .course(1, number, engine::game::Playouts::exactly(40))
            .unwrap();
        assert_eq!(i64::from(course.is_won), row[win]);
        assert_eq!(course.periods() as i64, row[days]);
        let chance = course.chance_after(12);
        let group = if chance > 0.5 {
            &mut hopeful
        } else {
            &mut gloomy
        };
        group.push((chance, row[win] as f64));
    }
    for group in [hopeful, gloomy] {
        let games = group.len() as f64;
        let foretold = group.iter().map(|(chance, _)| chance).sum::<f64>() / games;
        let won = group.iter().map(|(_, win)| win).sum::<f64>() / games;
        assert_near(won, foretold, games as u64);
    }
}

#[test]
fn veteran_is_no_worse_than_any_written_policy_under_other_rules() {
    const GAMES: u64 = 4_000;
    for name in EXAMPLES {
        let scenario = library().scenario(name).unwrap().with_spare_knobs();
        let veteran = mean(&built(&played_by(&scenario, "veteran")), "win", GAMES);
        for policy in scenario.built_in_policies(0).unwrap() {
            let written = mean(&built(&scenario.with_policy(0, &policy)), "win", GAMES);
            assert!(
                veteran > written - 0.02,
                "{name}: {veteran}, and {} {written}",
                policy.name
            );
        }
    }
}

#[test]
fn a_replay_says_where_master_overruled_his_guide() {
    let replay = built(&gamble(90, 10, "policy.look_ahead=400")).replay(1, 0);
    let is_told = |line: &String| line.starts_with("Master overrules his guide: say yes to “Bet”.");
    assert!(
        replay.chapters[0].lines.iter().any(is_told),
        "{:?}",
        replay.chapters[0]
    );
    assert!(replay.story.last().unwrap().contains("on 15 July"));
}

/// There is a traitor in 30 games of 100, and the game is won by saying rightly whether there is.
fn accusation(settings: &str) -> Sittang {
    let rules = format!(
        "counters.traitor={{ start = 0, secret = true }}; counters.accused=0;
         events.deal={{ moment = 'start', chance = 30, set.traitor = 1 }}; {settings};
         events.accuse={{ moment = 'evening', when = 'day == 2', choice = 'Accuse', set.accused = 1 }};
         scoring.win=accused == traitor; policy.look_ahead=400"
    );
    built(&quiet("Y Y Y S", &rules))
}

#[test]
fn master_does_not_see_a_secret() {
    const GAMES: u64 = 300;
    let game = accusation("");
    assert!(mean(&game, "accused", GAMES) < 0.01);
    assert_near(mean(&game, "win", GAMES), 0.7, GAMES);
    for number in 0..10 {
        let course = game
            .course(1, number, engine::game::Playouts::exactly(1_000))
            .unwrap();
        assert_near(course.chance_after(1), 0.7, 1_000);
    }
}

#[test]
fn master_uses_a_secret_that_was_revealed_earlier_in_the_day() {
    let game =
        accusation("events.tell={ moment = 'morning', when = 'day == 2', reveal = 'traitor' }");
    assert_eq!(mean(&game, "win", 100), 1.0);
}
