//! Named men, and stragglers who rejoin.

use super::*;

const MORI: &str = "characters.mori.title=Sergeant Mori";

#[test]
fn a_character_takes_his_chances_with_the_rest() {
    let game = built(&printed(&format!("{MORI}; energy.start=16")));
    let games = 20_000;
    for (his, theirs) in [
        ("mori_arrived", "arrived"),
        ("mori_killed", "killed"),
        ("mori_drowned", "drowned"),
    ] {
        let men: i64 = column(&game, theirs, games).iter().sum();
        let chance = men as f64 / 34.0 / games as f64;
        assert_share(column(&game, his, games).iter().map(|&it| it == 1), chance);
    }
    let unnamed = built(&printed("energy.start=16"));
    assert_eq!(column(&game, "face", 500), column(&unnamed, "face", 500));
}

#[test]
fn a_dozen_characters_are_a_dozen_different_men() {
    let dozen: Vec<_> = (0..12)
        .map(|nth| format!("characters.c{nth}.title=C"))
        .collect();
    let arrived: Vec<_> = (0..12).map(|nth| format!("c{nth}_arrived")).collect();
    let scenario = quiet(
        "S",
        &format!(
            "{}; force.men=12; scoring.face={}; events.e={{ moment = 'start', how_many = 5, wound = 'killed' }}",
            dozen.join(";"),
            arrived.join(" + ")
        ),
    );
    assert!(
        column(&built(&scenario), "face", 300)
            .iter()
            .all(|&face| face == 700)
    );
    assert_means(&scenario, &[("c11_arrived", 7.0 / 12.0, 0.0)]);
}

#[test]
fn an_event_may_fall_on_him_and_ask_about_him() {
    let state =
        "set.n = '1000 * mori_present + 200 * mori_wounded + 100 * mori_fit + floor(mori_energy)'";
    for (effect, n) in [
        ("lose_energy = 5", 1115.0),
        ("wound = 'light'", 1220.0),
        ("wound = 'stretcher'", 1200.0),
        ("wound = 'killed'", 0.0),
    ] {
        let events = format!(
            "energy.start=20; counters.n=0; events.a={{ moment = 'start', who = 'mori', {effect} }}; \
             events.b={{ moment = 'start', {state} }}"
        );
        assert_means(&quiet("S", &format!("{MORI}; {events}")), &[("n", n, 0.0)]);
    }
}

#[test]
fn he_is_printed_and_replayed_by_his_title() {
    let scenario = quiet(
        "S",
        &format!("{MORI}; events.a={{ moment = 'start', who = 'mori', wound = 'killed' }}"),
    );
    let print = all_in_print(&scenario);
    assert!(
        print.contains("At the start of the game, Sergeant Mori is killed."),
        "{print}"
    );
    let replay = replayed(&scenario, 0);
    assert!(replay.contains("By lot, Sergeant Mori is man "));
    assert!(replay.contains("it falls on Sergeant Mori"), "{replay}");
}

fn straggling(comes_back: &str) -> Scenario {
    quiet(
        "Y Y Y S",
        &format!(
            "{MORI}; events.out={{ moment = 'start', how_many = 5, straggle = true }}; \
             events.back={{ moment = 'evening', {comes_back} }}; scoring.face=stragglers"
        ),
    )
}

#[test]
fn no_more_men_rejoin_than_have_dropped_out() {
    for (comes_back, still_out) in [
        ("when = 'day == 2', gain_men = 2", 3.0),
        ("when = 'day <= 2', gain_men = 2", 1.0),
        ("gain_men = 40", 0.0),
        ("when = 'in_far_bank', gain_men = 5", 5.0),
    ] {
        let scenario = straggling(comes_back);
        let lost = ["stranded", "lost_to_out", "face"].map(|metric| (metric, still_out, 0.0));
        assert_means(&scenario, &lost);
        assert_means(&scenario, &[("mori_arrived", 1.0 - still_out / 34.0, 0.0)]);
        engine::testing::conforms(&built(&scenario), 50);
    }
}

#[test]
fn a_straggler_comes_back_as_he_left() {
    let settings = format!(
        "{MORI}; energy.start=20; events.out={{ moment = 'start', who = 'mori', lose_energy = 3, wound = 'light', straggle = true }}; \
         events.back={{ moment = 'evening', when = 'day == 3', gain_men = 1 }}"
    );
    let game = play(&quiet("Y Y Y S", &settings), Rolls::default());
    // Unscripted dice make him the last man.
    assert_eq!(game.night(2).present.count(), 34);
    assert_eq!(game.energies(3).last(), Some(&17.0));
    assert_eq!(game.night(3).wounded, men(&[34]));
}

#[test]
fn mistakes_with_a_character_are_refused() {
    let many: Vec<_> = (0..17)
        .map(|nth| format!("characters.c{nth}.title=C"))
        .collect();
    assert_refusals(&[
        ("characters.Mori.title=M", "small letter"),
        ("characters.mori=Sergeant", "a table of its own"),
        ("characters.mori.energy=5", "no effect or setting `energy`"),
        ("characters.officer.title=M", "`officer_present`"),
        ("characters.walkers.title=M", "in `who`"),
        (
            &format!("{MORI}; events.e={{ moment = 'start', who = 'mory', wound = 'light' }}"),
            "did you mean `mori`",
        ),
        (
            &format!("{MORI}; characters.sato.title=S; force.men=1"),
            "`force.men` is 1",
        ),
        (&many.join(";"), "at most 16 characters"),
    ]);
}
