use crate::findings::{Found, HarmKind, Limit, Offer, OfferKind, Tune};
use crate::toy::{ask, ford, refused};

fn tuned(flags: &str) -> Tune {
    let Found::Tune(found) = ask(&format!("tune {flags}")) else {
        panic!()
    };
    *found
}

fn edit(offer: &Offer) -> String {
    offer
        .edit
        .iter()
        .map(|(param, value)| format!("{}={value}", param.key))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_planted_edit_is_recovered_and_a_different_one_offered() {
    // 0.45 × 0.8 × 0.95 by the hazards in 5 steps, or 0.7 × 0.5 × 0.95 = 33.25% by the river in 6.
    let offers = tuned(
        "raid --target survival=33.8% --vary hazards.air --vary river.drown --vary idle --fewest",
    )
    .offers;
    assert_eq!(
        [edit(&offers[0]), edit(offers.last().unwrap())],
        ["hazards.air=45", "river.drown=50"]
    );
    assert!(offers[0].reached);
}

#[test]
fn the_gentlest_edit_comes_first_unless_the_fewest_cells_are_asked_for() {
    // Hazards of 60% leave 30.4%: both cells doubled, or one of them raised by 30.
    let offers = |flag: &str| {
        let offers = tuned(&format!(
            "raid --target survival=30.4% --vary hazards.* {flag}"
        ))
        .offers;
        let told = |offer: &Offer| (offer.kind, edit(offer));
        [told(&offers[0]), told(&offers[1])]
    };
    let [gentlest, fewest] = offers("");
    assert_eq!(
        gentlest,
        (
            OfferKind::Gentlest,
            "hazards.air=40 hazards.patrol=20".into()
        )
    );
    assert!(fewest.0 == OfferKind::Fewest && !fewest.1.contains(' '));
    assert_eq!(offers("--fewest"), [fewest, gentlest]);
}

#[test]
fn the_gentlest_edit_leaves_a_plausible_range_only_if_it_must() {
    // Drowning is plausible up to 30%. Scaling both by 1.75 would give 0.55 × 0.65 × 0.95 = 34%.
    let found = tuned("raid --target survival=33.6% --vary hazards.air --vary river.drown");
    assert_eq!(edit(&found.offers[0]), "hazards.air=40 river.drown=30");
    let found = tuned("raid --target survival=33.3% --vary river.drown");
    assert_eq!(edit(&found.offers[0]), "river.drown=50");
    assert!(!found.wrecks());
}

#[test]
fn keys_that_would_wreck_the_rules_are_answered_with_others_that_do_not() {
    // With no patrols 0.8 × 0.8 × 0.95 = 60.8% arrive, and with half the drowning 0.7 × 0.9 × 0.95 = 59.9%.
    let found = tuned("raid --target survival=60.3% --vary hazards.patrol");
    assert_eq!(edit(&found.offers[0]), "hazards.patrol=0");
    assert!(found.wrecks() && matches!(found.offers[0].harms[0].kind, HarmKind::Impossible));
    assert_eq!(edit(&found.other_numbers.unwrap()), "river.drown=10");
}

#[test]
fn an_edit_that_makes_another_policy_the_best_says_so() {
    // Looting costs 0.56 of a man, so it pays for a prize of 3 and not for none.
    let shifts = |target: &str| {
        let mut found = tuned(&format!("raid --target {target} --vary prize"));
        found.offers.remove(0).shifts.unwrap()
    };
    let [shift] = &shifts("face=3.32")[..] else {
        panic!()
    };
    assert_eq!([&shift.from, &shift.to], ["greedy", "careful"]);
    assert!((shift.lead.mean - 0.56).abs() < 0.02);
    assert!(shifts("face=5.82").is_empty());
}

#[test]
fn the_smallest_edit_is_the_one_found_on_paper() {
    for (flags, smallest) in [
        // Hazards of 50% and a river of 40%: 2 men drown, and 0.5 × 0.6 × 0.95 arrive.
        (
            "--target survival=28.5% --target drowned=2 --vary hazards.air --vary river.drown",
            "hazards.air=40 river.drown=40",
        ),
        // New values are multiples of the step, even from an odd start.
        (
            "--set hazards.air=22 --target survival=38% --vary hazards.air=23..71",
            "hazards.air=40",
        ),
        // Cover halves the hazards: 0.85 × 0.8 × 0.95.
        (
            "--target survival=64.6% --vary rulings.*",
            "rulings.cover=true",
        ),
    ] {
        assert_eq!(
            edit(&tuned(&format!("raid {flags} --fewest")).offers[0]),
            smallest
        );
    }
}

#[test]
fn bands_never_pass_a_hundred_and_blank_cells_stay_blank() {
    let offer = &tuned("raid --target survival=0% --vary hazards.*=0..60").offers[0];
    assert_eq!(
        offer
            .edit
            .iter()
            .filter_map(|(_, value)| value.number())
            .sum::<f64>(),
        100.0
    );
    assert!(!edit(offer).contains("hazards.tank"));
}

#[test]
fn a_target_out_of_reach_gives_the_nearest_and_one_already_met_no_edit() {
    let found = tuned("raid --target survival=95% --vary hazards.* --vary idle");
    assert_eq!(edit(&found.offers[0]), "hazards.air=0 hazards.patrol=0");
    assert!(!found.offers[0].reached && found.is_hopeless);
    let found = tuned("raid --target survival=53% --target face=4..6 --vary hazards.*");
    assert!(found.before.reached && found.offers.is_empty());
}

#[test]
fn a_plateau_is_crossed() {
    // Nobody arrives until both the hazards and the river are eased.
    let hopeless = "raid --set hazards.air=90 --set river.drown=100";
    let found = tuned(&format!(
        "{hopeless} --target survival=38% --vary hazards.air --vary river.drown --vary idle"
    ));
    assert!(found.offers[0].reached && found.offers[0].edit.len() == 2);
}

#[test]
fn the_best_play_is_searched_for_and_held_to_the_target() {
    // Never looting gives 0.5 × 0.8; the default policy would have stopped a step sooner, at 41.8%.
    let offer = &tuned("raid --target survival=40.5% --vary hazards.air --against best").offers[0];
    assert_eq!(
        (edit(offer), &offer.plays[0].against),
        (
            "hazards.air=40".into(),
            &vec![vec![("careful".into(), 1.0)]]
        )
    );
    // A pace of 4, which no built-in policy has, and looting give 5.04 and the prize.
    let offer = &tuned("raid --target best:face=12.04 --vary prize").offers[0];
    assert!(
        offer.reached && edit(offer) == "prize=7" && offer.plays[0].files[0].contains("pace = 4"),
        "{offer:?}"
    );
    assert!(offer.plays[0].gains[0].is_nothing());
}

#[test]
fn an_edit_that_the_best_play_can_dodge_is_given_up_for_one_that_it_cannot() {
    // However bad the ferry, wading gives 55%; and however bad wading, the ferry gives 70%.
    let found = tuned("ford --target crossed=50% --against best --vary ferry --vary wading=0..100");
    let offer = &found.offers[0];
    assert!((found.before.plays[0].played.metrics[0].mean - ford::best(70.0, 100.0)).abs() < 0.01);
    assert!(offer.reached && offer.edit.len() == 2, "{offer:?}");
    let [ferry, wading] = [0, 1].map(|at| offer.edit[at].1.number().unwrap());
    assert!(
        (ford::best(ferry, wading) - 0.5).abs() < 0.011,
        "{ferry} {wading}"
    );
}

#[test]
fn one_edit_serves_two_players() {
    // The careful earn 10 × 0.8 × (1 - hazards) - 2, and the greedy nine tenths of the men, the prize, less 2.
    let found = tuned(
        "raid --target careful:face=2 --target greedy:face=7.6 --vary hazards.air --vary prize",
    );
    assert_eq!(edit(&found.offers[0]), "hazards.air=40 prize=6");
    // One name may be of one side's plans alone, and two name a pairing: rush against hold wins 30%.
    assert_eq!(
        edit(&tuned("duel --target 'rush v historical:red_win=40%' --vary luck=5,10,15").offers[0]),
        "luck=10"
    );
}

#[test]
fn what_stopped_an_edit_is_named() {
    let limits = |flags: &str| tuned(&format!("raid {flags}")).offers.remove(0).limits;
    assert_eq!(
        limits("--target survival=10% --vary hazards.air=20..40"),
        [("hazards.air".into(), Limit::Given)]
    );
    assert_eq!(
        limits("--target survival=95% --vary hazards.air"),
        [("hazards.air".into(), Limit::Rules)]
    );
    assert_eq!(
        limits("--target face=25 --vary men"),
        [("men".into(), Limit::Usual)]
    );
    assert_eq!(
        limits("--target survival=38% --vary hazards.air=20..40"),
        []
    );
}

#[test]
fn bad_input_is_refused_before_play() {
    refused(&[
        (
            "tune raid --target survival=40% --target survival=50% --vary men",
            "two targets",
        ),
        (
            "tune raid --target survival=40% --vary hazards.air=41..44",
            "steps of 5",
        ),
        (
            "tune raid --target survival=40% --vary men --tolerance 1",
            "ambiguous",
        ),
        (
            "tune raid --target survival=40% --vary men --tolerance 0%",
            "more than 0",
        ),
        (
            "tune raid --target face=3..4 --vary men --tolerance 0.5",
            "no target with a single value",
        ),
        (
            "tune raid --target carefull:face=3 --vary men",
            "did you mean `careful`",
        ),
        (
            "tune raid --target :face=3 --vary men",
            "no player is named",
        ),
        (
            "tune raid --target best:face=3 --target face=4 --against best --vary men",
            "two targets",
        ),
        (
            "tune raid --target face=3 --vary policy.knobs.pace --against best",
            "player's choice",
        ),
        (
            "tune raid --target face=3 --vary men --against best --policy greedy",
            "cannot be used with",
        ),
    ]);
}
