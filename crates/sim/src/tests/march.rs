//! Orders, loads, pay, food, the pool and the officer.

use super::*;

/// On day 1 a shell makes a stretcher case of the last man.
fn one_stretcher_case(people: u32) -> Rolls {
    Rolls::default().during(Hazard::Artillery, &[hits(1, people, 5.0), HIGH, STRETCHER])
}

const SHELLED: &str = "hazards.scrub.artillery=100; policy.share=hoard";

#[test]
fn a_day_costs_one_and_a_night_in_paddy_one_and_a_half() {
    let game = play(&quiet("Y P T S", "force.men=2"), Rolls::default());
    assert_eq!(
        [1, 2, 3].map(|day| game.energies(day)[1]),
        [19.0, 17.5, 16.5]
    );
    assert_eq!(game.officer(3), 16.5);
    assert_eq!(
        play(
            &quiet("Y P T S", "policy.when.night=never"),
            Rolls::default()
        )
        .officer(3),
        17.0
    );
}

#[test]
fn under_the_other_ruling_any_hex_can_be_entered_by_night_and_unseen() {
    let rules = "rulings.night_only_in_paddy=false; policy.when.night=always; hazards.yomas.air=100; air.hit_cover=100";
    let game = play(&quiet("Y S", rules), Rolls::default());
    assert_eq!([1, 2, 3].map(|day| game.officer(day)), [18.5, 17.0, 16.0]);
    assert!(!game.end().wounded.any());
}

#[test]
fn the_first_day_and_the_day_after_the_crossing_are_always_marches() {
    let game = play(
        &quiet("S", "policy.when.rest=always"),
        Rolls::default().d6(Purpose::LinkUp, &[5]),
    );
    assert_eq!(
        [1, 2, 3].map(|day| game.night(day).marching),
        [true, true, false]
    );
    assert_eq!((game.end().day, game.who(Fate::Stranded)), (32, 34));
}

#[test]
fn the_strongest_take_the_weapons_and_then_the_stretchers() {
    let game = play(
        &quiet("T Y Y S", &format!("{SHELLED}; force.men=7")),
        one_stretcher_case(8),
    );
    assert_eq!(game.energies(2), [18.0, 18.0, 17.5, 17.5, 18.0, 18.0]);
    assert_eq!(game.energies(3), [17.0, 17.0, 16.5, 16.5, 16.5, 16.5]);
    assert_eq!(
        [1, 2, 3].map(|day| game.pool(day)),
        [0.0, 6.0, 6.0],
        "he gives his d6 once, when first carried"
    );
}

#[test]
fn weapon_carriers_pay_their_extra() {
    let game = play(
        &quiet(
            "P S",
            "force.men=3; energy.lmg_extra=10; energy.launcher_extra=33",
        ),
        Rolls::default(),
    );
    assert_eq!(game.energies(1), [18.35, 18.005, 18.5]);
}

#[test]
fn a_load_with_nobody_to_carry_it_is_left() {
    let game = play(
        &quiet("T Y S", &format!("{SHELLED}; force.men=4")),
        one_stretcher_case(5),
    );
    assert_eq!((game.who(Fate::LeftWounded), game.face), (1, 9.0 - 3.0));
    let alone = play(&quiet("Y S", "force.men=1"), Rolls::default());
    assert!(alone.end().has_lmg && !alone.end().has_launcher);
}

#[test]
fn the_officer_is_carried_whatever_the_policy() {
    let rolls = Rolls::default().during(
        Hazard::Artillery,
        &[hits(2, 35, 5.0), (1, 35), STRETCHER, HIGH, STRETCHER],
    );
    let game = play(
        &quiet("T Y S", &format!("{SHELLED}; policy.when.carry=never")),
        rolls,
    );
    assert_eq!(
        (
            game.who(Fate::LeftWounded),
            game.end().officer_met(Fate::Arrived)
        ),
        (1, true)
    );
    assert_eq!(
        game.face,
        9.0 - 3.0,
        "he earns nothing for bringing himself in"
    );
}

#[test]
fn nothing_is_lost_for_men_left_along_with_the_officer() {
    let rolls = Rolls::default().during(
        Hazard::Artillery,
        &[hits(2, 4, 5.0), (1, 4), STRETCHER, HIGH, STRETCHER],
    );
    let game = play(&quiet("T Y S", &format!("{SHELLED}; force.men=3")), rolls);
    assert_eq!(
        (game.who(Fate::LeftWounded), game.face, game.win),
        (1, 0.0, false)
    );
    assert_eq!(game.who(Fate::Arrived), 2);
}

#[test]
fn without_the_officer_the_other_ruling_ends_the_game() {
    let rolls = || Rolls::default().during(Hazard::Artillery, &[hits(1, 35, 5.0), (1, 35), KILLED]);
    assert_eq!(play(&quiet("T S", SHELLED), rolls()).who(Fate::Arrived), 34);
    let ended = play(
        &quiet(
            "T S",
            &format!("{SHELLED}; rulings.march_on_without_officer=false"),
        ),
        rolls(),
    );
    assert_eq!((ended.who(Fate::Stranded), ended.end().day), (34, 1));
}

#[test]
fn a_stretcher_case_kills_himself_on_a_one_and_yields_only_once() {
    let rolls = || {
        one_stretcher_case(35)
            .d6(Purpose::Suicide, &[2, 1])
            .d6(Purpose::Gift, &[4])
    };
    let game = play(&quiet("T Y S", SHELLED), rolls());
    assert_eq!(
        [1, 2].map(|day| game.night(day).men_who(Fate::Suicide)),
        [0, 1]
    );
    assert_eq!(game.pool(2), 4.0);
    assert_eq!(
        play(
            &quiet("T Y S", &format!("{SHELLED}; pool.once_only=false")),
            rolls()
        )
        .pool(2),
        10.0
    );
}

#[test]
fn even_shares_are_whole_quarters_and_the_rest_stays() {
    let game = play(
        &quiet("Y Y S", "force.men=3; policy.when.burn=always"),
        Rolls::default(),
    );
    assert_eq!(
        (game.energies(1), game.pool(1), game.officer(1)),
        (vec![22.25; 3], 0.25, 18.0)
    );
    assert_eq!((game.energies(2), game.pool(2)), (vec![24.5; 3], 0.5));
}

#[test]
fn hoarding_lifts_the_smallest_needs_first_and_only_whole() {
    let rules = "force.men=4; energy.start=1; energy.lmg_extra=100; policy.share=hoard; policy.when.burn=always";
    let game = play(
        &quiet(
            "Y Y S",
            &format!("{rules}; officer.burn_gives=0.6; officer.stagger_gives=0"),
        ),
        Rolls::default(),
    );
    assert_eq!(
        (game.energies(1), game.pool(1)),
        (vec![-1.0, 0.25, 0.25, 0.0], 0.1)
    );
    assert_eq!(game.night(1).collapsed, men(&[1, 4]));
}

#[test]
fn bearers_and_the_gunner_get_their_refunds() {
    let bearers = play(
        &quiet(
            "T Y S",
            &format!("{SHELLED}; force.men=5; policy.share=bearers"),
        ),
        one_stretcher_case(6),
    );
    assert_eq!((bearers.energies(2), bearers.pool(2)), (vec![18.0; 4], 5.0));
    let gunner = play(
        &quiet(
            "P Y S",
            "force.men=2; policy.share=gunner; policy.when.burn=day == 1",
        ),
        Rolls::default(),
    );
    assert_eq!(
        (gunner.energies(2), gunner.pool(2)),
        (vec![20.0, 17.5], 7.5)
    );
}

#[test]
fn sharing_can_switch() {
    let rules = "force.men=2; policy.when.burn=always; policy.switch.late.when=day > 1; policy.switch.late.share=hoard";
    let game = play(&quiet("Y Y S", rules), Rolls::default());
    assert_eq!([game.pool(1), game.pool(2)], [0.0, 10.0]);
}

#[test]
fn a_ration_is_eaten_on_a_rest_day_and_stops_at_the_starting_energy() {
    let rules = "force.men=1; food.start=2; policy.when.rest=rations > 0";
    let game = play(&quiet("P S", rules), Rolls::default());
    assert_eq!(
        [1, 2, 3].map(|day| (game.energies(day)[0], game.officer(day))),
        [(18.5, 18.5), (19.5, 19.5), (20.0, 20.0)]
    );
    let fed = play(
        &quiet("P S", &format!("{rules}; policy.when.burn=day == 1")),
        Rolls::default(),
    );
    assert_eq!(fed.energies(2), [28.5], "it lowers nobody");
    assert_eq!(
        play(
            &quiet("P S", &format!("{rules}; food.capped=false")),
            Rolls::default()
        )
        .energies(3),
        [20.5]
    );
}

#[test]
fn an_empty_village_is_searched_once() {
    let rules = "policy.when.rest=day < 3; food.ration=0";
    let first = || Rolls::default().of(Purpose::Village, &[(3, 6), (51, 100), (1, 6)]);
    assert_eq!(play(&quiet("V S", rules), first()).night(2).held_village, 2);
    let found = Rolls::default().of(Purpose::Village, &[(3, 6), (50, 100)]);
    assert_eq!(play(&quiet("V S", ""), found).night(1).rations, 1);
    // This leaves a roll unused unless the village is searched again.
    play(
        &quiet(
            "V S",
            &format!("{rules}; rulings.one_search_per_village=false"),
        ),
        first().of(Purpose::Village, &[HIGH]),
    );
}

#[test]
fn men_at_nothing_collapse_and_are_left_at_a_cost() {
    let rules = "force.men=3; energy.start=1.2; officer.stagger_gives=0";
    let game = play(&quiet("P Y S", rules), Rolls::default());
    assert_eq!((game.energies(1), game.officer(1)), (vec![-0.3; 3], 0.0));
    assert_eq!((game.who(Fate::Starved), game.face), (3, -9.0));
    assert_eq!(
        play(
            &quiet("P Y S", &format!("{rules}; energy.debt=false")),
            Rolls::default()
        )
        .energies(1),
        [0.0; 3]
    );
    assert_eq!(
        play(
            &quiet(
                "P Y S",
                &format!("{rules}; rulings.collapsed_count_as_left=false")
            ),
            Rolls::default()
        )
        .face,
        0.0
    );
}

#[test]
fn a_spent_officer_staggers_on_three_or_more_and_inspires_only_on_a_march() {
    let rules = "force.men=4; energy.start=2; policy.when.burn=always; policy.share=hoard; policy.when.rest=day == 3";
    let rolls = || Rolls::default().d6(Purpose::Stagger, &[2, 3, 3]);
    let game = play(&quiet("Y Y Y S", rules), rolls());
    assert_eq!(
        [1, 2].map(|day| game.night(day).collapsed),
        [Men::OFFICER, Men::NOBODY]
    );
    // Day 2 lifts two weapon carriers from 0 and his two bearers from -0.5.
    assert_eq!([1, 2, 3].map(|day| game.pool(day)), [10.0, 13.0, 13.0]);
    assert_eq!(
        play(
            &quiet(
                "Y Y Y S",
                &format!("{rules}; rulings.stagger_only_on_marches=false")
            ),
            rolls()
        )
        .pool(3),
        18.0
    );
}

#[test]
fn resting_in_paddy_uses_the_day_row_unless_rest_days_are_safe() {
    let rules = "hazards.paddy_day.artillery=100; artillery.hit=100; policy.when.rest=day == 2";
    let game = play(&quiet("P S", rules), Rolls::default());
    assert_eq!([1, 2].map(|day| game.night(day).wounded.count()), [0, 35]);
    assert!(
        !play(
            &quiet(
                "P S",
                &format!("{rules}; rulings.hazards_when_resting=false")
            ),
            Rolls::default()
        )
        .end()
        .wounded
        .any()
    );
}

#[test]
fn dangers_rise_after_the_24th_in_the_cells_that_are_not_blank() {
    let game = built(&printed(""));
    let road = game
        .setup
        .rules
        .ground
        .rows
        .iter()
        .find(|row| row.key == "road")
        .unwrap();
    let on = |day: i64| {
        road.chances(day - game.setup.rules.calendar.calm_until)
            .map(|chance| chance.as_percent())
    };
    assert_eq!(on(10), [0.0, 0.0, 30.0, 30.0, 0.0]);
    assert_eq!(on(12), [0.0, 0.0, 40.0, 40.0, 0.0]);
    assert_eq!(on(32), [0.0, 0.0, 100.0, 100.0, 0.0]);
}

#[test]
fn linking_up_gets_a_pip_easier_each_march() {
    assert_eq!(
        play(
            &quiet("S", ""),
            Rolls::default().d6(Purpose::LinkUp, &[5, 4, 4])
        )
        .end()
        .day,
        4
    );
    assert_eq!(
        play(
            &quiet("S", ""),
            Rolls::default().d6(Purpose::LinkUp, &[1; 6])
        )
        .end()
        .day,
        7
    );
}
