//! Face, the win and victory levels.

use super::*;

#[test]
fn printed_face_is_the_articles_sum_in_every_game() {
    let game = built(&printed(
        "policy.when.attack_armour=always; policy.when.burn=officer_energy > 8; combat.lethality=200",
    ));
    let layout = game.layout();
    let names = || {
        layout
            .metrics
            .iter()
            .map(|metric| &metric.name)
            .chain(layout.details.iter().map(|detail| &detail.name))
    };
    for row in engine::testing::rows(&game, 1, 5000) {
        let of = |name: &str| row[names().position(|known| known == name).unwrap()];
        let prizes = 3
            + 2 * of("wounded_brought_in")
            + 3 * of("lmg_brought_in")
            + 3 * of("launcher_brought_in");
        let face = 2 * of("burned") / 10_000 - 3 * of("left_behind")
            + 10 * of("deeds")
            + of("officer_survives") * prizes;
        assert_eq!(of("face"), 100 * face);
        assert!(of("win") == 0 || face >= 0);
        assert!(of("win") == 1 || face < 0 || of("officer_survives") == 0);
    }
}

#[test]
fn a_win_needs_arrival_unless_the_ruling_says_otherwise() {
    assert!(!play(&quiet("Y S", "calendar.end=15 July"), Rolls::default()).win);
    assert!(
        play(
            &quiet(
                "Y S",
                "calendar.end=15 July; rulings.win_needs_arrival=false"
            ),
            Rolls::default()
        )
        .win
    );
}

#[test]
fn the_author_can_write_face_and_the_win() {
    let rules = "force.men=3; scoring.face=min(days, 5) + if(arrived > 0, 10 / arrived, 0); scoring.win=face > 16/3";
    let game = play(&quiet("S", rules), Rolls::default());
    assert_eq!((game.face, game.win), (5.33, false));
}

#[test]
fn levels_are_shares_of_games_from_their_lowest_face_up() {
    // Linking up on the first march is 1 in 6, and on the second 5/6 of 2/6.
    let rules = "scoring.face=days; scoring.levels={ slow = 4, quick = \"lowest\", fair = 3 }";
    assert_means(
        &quiet("S", rules),
        &[
            ("level_quick", 1.0 / 6.0, 0.0),
            ("level_fair", 10.0 / 36.0, 0.0),
            ("level_slow", 20.0 / 36.0, 0.0),
        ],
    );
}

#[test]
fn caps_thresholds_and_unused_points_are_not_prices() {
    let face = "scoring.face=min(burn * burned, deed) + if(arrived > lmg, arrival, 0)";
    assert_eq!(
        built(&printed(face)).layout().prices,
        ["scoring.points.burn", "scoring.points.arrival"]
    );
}

#[test]
fn face_below_zero_is_a_loss_only_where_the_win_rules_it_out() {
    for (win, lost) in [
        ("face >= 0 and may_win", true),
        ("may_win AND 0 <= face", true),
        ("face > 10 or (crossed and not face < 0)", true),
        ("face >= -0.01", false),
        ("face >= 0 or may_win", false),
        ("face <= 5", false),
        ("survival >= 50", false),
    ] {
        assert_eq!(
            !built(&printed(&format!("scoring.win={win}")))
                .setup
                .scoring
                .may_win_below(0),
            lost,
            "{win}"
        );
    }
}
