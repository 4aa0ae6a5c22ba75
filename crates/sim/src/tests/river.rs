//! The crossing.

use super::*;

fn swim(settings: &str, faces: &[u32]) -> Played {
    play(
        &quiet("S", settings),
        Rolls::default().d6(Purpose::River, faces),
    )
}

/// The river is shelled, and the last of six men is hit; the other five and the officer are at 3.
fn swim_with(wound: (u32, u32), settings: &str, faces: &[u32]) -> Played {
    let rules = format!(
        "force.men=6; energy.start=4; hazards.river.artillery=100; pool.gift=0; {settings}"
    );
    let rolls = Rolls::default().during(Hazard::Artillery, &[hits(1, 7, 5.0), HIGH, wound]);
    play(&quiet("S", &rules), rolls.d6(Purpose::River, faces))
}

#[test]
fn a_score_of_five_and_a_half_drowns_only_on_a_six() {
    let game = swim("force.men=3; energy.start=4.5", &[5, 5, 5, 6]);
    assert_eq!(game.end().present, men(&[0, 1, 2]));
    assert_eq!(
        swim("force.men=3; energy.start=5", &[]).who(Fate::Drowned),
        0
    );
}

#[test]
fn a_weapon_is_lost_with_its_carrier() {
    let game = swim("force.men=3; energy.start=4", &[1, 6, 1, 1]);
    assert_eq!(
        (game.end().has_lmg, game.end().has_launcher, game.face),
        (false, true, 6.0)
    );
}

#[test]
fn a_carried_man_drowns_only_with_both_bearers_who_have_one_pole_each() {
    assert_eq!(
        swim_with(STRETCHER, "", &[5, 5, 5, 5, 4, 5]).end().present,
        men(&[0, 1, 2, 4, 5, 6])
    );
    assert_eq!(
        swim_with(STRETCHER, "", &[5; 6]).end().present,
        men(&[0, 1, 2, 5])
    );
    assert_eq!(
        swim_with(
            STRETCHER,
            "river.one_bearer_saves=false",
            &[5, 5, 5, 5, 4, 5]
        )
        .who(Fate::Drowned),
        2
    );
}

#[test]
fn walking_wounded_do_not_roll_unless_the_ruling_says_so() {
    assert_eq!(swim_with(LIGHT, "", &[6; 6]).end().present, men(&[6]));
    assert_eq!(
        swim_with(LIGHT, "rulings.wounded_cross_free=false", &[6; 7]).who(Fate::Drowned),
        6
    );
}

#[test]
fn hoarding_lifts_swimmers_to_a_safe_score_while_it_can() {
    let game = swim(
        "force.men=4; energy.start=2; policy.share=hoard; policy.when.burn=day == 1",
        &[1],
    );
    assert_eq!(
        (game.energies(1), game.who(Fate::Drowned)),
        (vec![4.0; 3], 1)
    );
}

#[test]
fn under_the_other_ruling_swimmers_use_their_mean_energy() {
    // The gunner has 1 and the others 4: a mean of 3, and a score of 5 for all.
    let rules = "force.men=2; energy.start=5; energy.lmg_extra=300";
    assert_eq!(swim(rules, &[4]).end().present, men(&[0, 2]));
    assert_eq!(
        swim(
            &format!("{rules}; rulings.own_energy_at_river=false"),
            &[5, 4, 6]
        )
        .end()
        .present,
        men(&[0, 1])
    );
}

#[test]
fn under_the_other_ruling_a_chaung_needs_the_roll_with_a_bonus() {
    let rules = "force.men=2; energy.start=1.5; calendar.end=15 July";
    assert_eq!(
        play(&quiet("C S", rules), Rolls::default()).who(Fate::Drowned),
        0
    );
    let rolls = Rolls::default().d6(Purpose::River, &[5, 5, 6]);
    assert_eq!(
        play(
            &quiet(
                "C S",
                &format!("{rules}; rulings.chaungs_need_no_roll=false")
            ),
            rolls
        )
        .who(Fate::Drowned),
        1
    );
}
