//! Bombs, shells, meetings, firefights and armour.

use super::*;

const WAIT: u32 = 30;
const MEETING: u32 = 31;
const AMBUSHED: u32 = 61;
const MISS: (u32, u32) = (1_000_000, 1_000_000);

/// One day on the road, which is open, where `hazard` is certain.
fn meet(hazard: Hazard, settings: &str, rolls: &[&[(u32, u32)]]) -> Played {
    let rules = format!(
        "hazards.road.{}=100; policy.share=hoard; {settings}",
        hazard.key()
    );
    play(
        &quiet("R S", &rules),
        Rolls::default().during(hazard, &rolls.concat()),
    )
}

/// Twenty guerrillas; the d100 rolls are for posture, noticing, talking and barter.
fn guerrillas(settings: &str, d100: [u32; 4], fight: &[(u32, u32)]) -> Played {
    meet(
        Hazard::Guerrillas,
        settings,
        &[
            &d100.map(|face| (face, 100)),
            &[(10, 10), (5, 10), (5, 10)],
            fight,
        ],
    )
}

/// A patrol of 25 with 5 veterans and 5 green; `after` are the d100 for food, artillery and air.
fn patrol(settings: &str, posture: u32, after: [u32; 3], fight: &[(u32, u32)]) -> Played {
    let size = [
        (posture, 100),
        HIGH,
        (10, 10),
        (5, 10),
        (5, 10),
        (5, 10),
        (5, 10),
        (5, 6),
    ];
    meet(
        Hazard::Patrol,
        settings,
        &[&size, &after.map(|face| (face, 100)), fight],
    )
}

/// `count` light wounds, on men 1 and up.
fn light_wounds(count: u32) -> Vec<(u32, u32)> {
    (0..count).flat_map(|man| [(man + 2, 35), LIGHT]).collect()
}

#[test]
fn aircraft_miss_an_unseen_platoon_and_the_dead_are_searched() {
    assert!(
        !meet(Hazard::Air, "air.hit_open=100", &[&[(10, 100)]])
            .end()
            .wounded
            .any()
    );
    let bombs = [
        (11, 100),
        hits(3, 35, 10.0),
        HIGH,
        (20, 100),
        HIGH,
        (50, 100),
        HIGH,
        (51, 100),
    ];
    let game = meet(Hazard::Air, "", &[&bombs]);
    let night = game.night(1);
    assert_eq!(
        (
            night.men_who(Fate::Killed),
            night.stretcher_cases,
            night.wounded
        ),
        (1, men(&[33]), men(&[32, 33]))
    );
    assert_eq!(game.pool(1), 6.0);
    assert_eq!(
        meet(Hazard::Air, "pool.search_after.air=false", &[&bombs]).pool(1),
        0.0
    );
}

#[test]
fn a_second_light_wound_makes_a_stretcher_case_and_a_third_kills() {
    let rolls = Rolls::default().during(
        Hazard::Artillery,
        &[hits(1, 35, 5.0), HIGH, LIGHT].repeat(3),
    );
    let game = play(&quiet("T T T S", "hazards.scrub.artillery=100"), rolls);
    assert_eq!(
        [1, 2].map(|day| game.night(day).stretcher_cases),
        [Men::NOBODY, men(&[34])]
    );
    assert_eq!(game.who(Fate::Killed), 1);
}

#[test]
fn shells_catch_walkers_with_one_energy_or_less() {
    let rules = "artillery.hit=0; artillery.hit_exhausted=100";
    let wounded = |start| {
        meet(
            Hazard::Artillery,
            &format!("{rules}; energy.start={start}"),
            &[],
        )
        .night(1)
        .wounded
        .count()
    };
    assert_eq!([wounded("2"), wounded("2.01")], [35, 0]);
}

#[test]
fn talking_gains_five_for_each_fit_man_more_with_the_officer() {
    let talked = guerrillas("force.men=22", [MEETING, 100, 65, 75], &[]);
    assert_eq!((talked.end().fights, talked.end().rations), (0, 1));
    assert_eq!(
        guerrillas("force.men=22", [MEETING, 100, 65, 76], &[])
            .end()
            .rations,
        0
    );
    let failed = guerrillas("force.men=22", [WAIT, 100, 66, 1], &[]);
    assert_eq!(
        failed.volleys[..2],
        [(1, true, 29, 6.0), (1, false, 20, 4.41)],
        "failure is a meeting fight"
    );
}

#[test]
fn an_ambush_allows_no_talk_and_gives_a_free_round_from_cover() {
    let game = guerrillas("", [AMBUSHED, 100, 1, 1], &[]);
    assert_eq!(
        game.volleys[..3],
        [
            (1, false, 20, 4.41),
            (2, true, 41, 3.0),
            (2, false, 20, 4.41)
        ]
    );
    assert_eq!(
        guerrillas(
            "rulings.no_talk_when_ambushed=false",
            [AMBUSHED, 100, 1, 1],
            &[]
        )
        .end()
        .fights,
        0
    );
}

#[test]
fn lying_in_wait_we_are_noticed_or_choose() {
    let noticed = guerrillas("policy.when.talk=never", [WAIT, 30, 1, 1], &[]);
    assert_eq!(
        noticed.volleys[..2],
        [(1, true, 41, 6.0), (1, false, 20, 2.205)]
    );
    assert_eq!(
        guerrillas("policy.when.talk=never", [WAIT, 31, 1, 1], &[])
            .end()
            .fights,
        0
    );
    let sprung = guerrillas(
        "policy.when.talk=never; policy.when.slip_past=never",
        [WAIT, 31, 1, 1],
        &[],
    );
    assert_eq!(
        sprung.volleys[..3],
        [
            (1, true, 41, 6.0),
            (2, true, 41, 6.0),
            (2, false, 20, 2.205)
        ]
    );
}

#[test]
fn guerrillas_who_enter_a_village_that_we_held_are_waited_for() {
    let rules = "hazards.village_occupied.guerrillas=100; policy.when.talk=never; policy.when.rest=day == 2";
    let held = play(
        &quiet("V S", rules),
        Rolls::default().d6(Purpose::Village, &[1]),
    );
    assert_eq!(held.end().fights, 0);
    assert_eq!(play(&quiet("V S", rules), Rolls::default()).end().fights, 2);
}

#[test]
fn at_the_round_limit_nobody_wins_and_there_is_no_parting_round() {
    let game = patrol("", MEETING, [1, 100, 100], &[]);
    assert_eq!(
        (
            game.volleys.len(),
            game.end().fights_won,
            game.end().rations
        ),
        (12, 0, 0)
    );
    // Two Brens add 8 shots, and the mean grade is (5 * 1.3 + 5 * 0.6 + 15) / 25.
    assert_eq!(game.volleys[11], (6, false, 33, 5.88));
}

#[test]
fn a_beaten_patrol_gives_a_ration_and_time_to_search() {
    let fight = [
        hits(4, 41, 6.0),
        hits(1, 33, 5.88),
        HIGH,
        KILLED,
        hits(1, 40, 6.0),
        MISS,
    ];
    let game = patrol("", MEETING, [100, 1, 1], &fight);
    assert_eq!(
        game.volleys[2..],
        [(2, true, 40, 6.0), (2, false, 29, 5.88)]
    );
    assert_eq!((game.end().rations, game.pool(1)), (1, 6.0));
}

#[test]
fn we_break_at_a_quarter_rounded_up_and_take_a_parting_round() {
    let eight = patrol(
        "",
        MEETING,
        [100; 3],
        &[&[MISS, hits(8, 33, 5.88)], &light_wounds(8)[..]].concat(),
    );
    assert_eq!(
        eight.volleys[2],
        (2, true, 27 + 4 + 6, 6.0),
        "two walking wounded fire one shot"
    );
    let nine = patrol(
        "",
        MEETING,
        [100; 3],
        &[&[hits(2, 41, 6.0), hits(9, 33, 5.88)], &light_wounds(9)[..]].concat(),
    );
    assert_eq!(nine.volleys[2..], [(0, false, 31, 5.88)]);
}

#[test]
fn when_both_break_there_is_no_win_and_no_parting_round() {
    let game = patrol(
        "",
        MEETING,
        [1, 100, 100],
        &[&[hits(5, 41, 6.0), hits(9, 33, 5.88)], &light_wounds(9)[..]].concat(),
    );
    assert_eq!(
        (
            game.volleys.len(),
            game.end().fights_won,
            game.end().rations
        ),
        (2, 0, 0)
    );
}

#[test]
fn breaking_off_costs_a_parting_round_and_the_patrol_may_call_support() {
    let rules = "policy.when.break_off=round == 2; artillery.hit=100; air.hit_open=100";
    let game = patrol(rules, MEETING, [100, 21, 11], &[]);
    assert_eq!(
        (&game.volleys[4..], game.night(1).wounded.count()),
        (&[(0, false, 33, 5.88)][..], 0)
    );
    assert_eq!(
        patrol(rules, MEETING, [100, 20, 11], &[])
            .night(1)
            .wounded
            .count(),
        35
    );
    assert_eq!(
        patrol(rules, MEETING, [100, 20, 10], &[])
            .night(1)
            .stretcher_cases
            .count(),
        35
    );
}

#[test]
fn lethality_scales_both_sides() {
    assert_eq!(
        patrol("combat.lethality=200", MEETING, [100; 3], &[]).volleys[..2],
        [(1, true, 41, 12.0), (1, false, 33, 11.76)]
    );
}

fn armour(settings: &str, d100: &[u32], then: &[(u32, u32)]) -> Played {
    meet(
        Hazard::Armour,
        settings,
        &[
            &d100.iter().map(|&face| (face, 100)).collect::<Vec<_>>(),
            then,
        ],
    )
}

#[test]
fn armour_is_ahead_or_catches_us_or_comes_after() {
    let wounded = |rules, d100: [u32; 3]| armour(rules, &d100, &[]).night(1).wounded.count();
    assert_eq!(
        [10, 11, 50, 51].map(|roll| wounded("armour.hit_crossing=100", [roll, 1, 1])),
        [0, 35, 35, 0]
    );
    assert_eq!(
        [50, 51].map(|roll| wounded("armour.hit_after=100", [51, roll, 1])),
        [35, 0]
    );
    assert_eq!(
        [30, 31, 60, 61].map(|roll| wounded("artillery.hit=100", [51, 1, roll])),
        [0, 35, 35, 0]
    );
    assert_eq!(
        armour("armour.hit_crossing=100; armour.vehicles=2", &[11], &[])
            .night(1)
            .stretcher_cases
            .count(),
        35
    );
    assert_eq!(
        armour("", &[11, 1, 1], &[hits(1, 35, 20.0), HIGH, KILLED]).pool(1),
        0.0,
        "there is no time to search"
    );
}

#[test]
fn lorries_fight_twenty_rounds_with_no_breaking_off() {
    let late = armour(
        "policy.when.break_off=always",
        &[51, 1, 61],
        &[MISS, (4, 6)],
    );
    assert_eq!((late.volleys.len(), late.volleys[2].2), (39, 30 + 12));
    assert_eq!(armour("", &[51, 1, 61], &[MISS, (3, 6)]).volleys.len(), 40);
}

#[test]
fn the_officer_may_win_by_dying_in_a_deed() {
    let attack = |knock_out, dies| {
        armour(
            "policy.when.attack_armour=always; armour.hit_crossing=100",
            &[1, 1, 1, knock_out, dies],
            &[],
        )
    };
    let hero = attack(25, 50);
    assert_eq!(
        (
            hero.face,
            hero.win,
            hero.end().grenades,
            hero.end().wounded.count()
        ),
        (10.0, true, 2, 0)
    );
    assert_eq!(attack(25, 51).face, 19.0);
    let failed = attack(26, 50);
    assert_eq!((failed.win, failed.night(1).wounded.count()), (false, 34));
}
