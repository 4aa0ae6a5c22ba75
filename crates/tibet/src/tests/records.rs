//! What must not move without a reason: the promises of a game, golden replays and signatures.

use super::{BATTLES, built, totals};
use engine::testing::{conforms, rows, signature};

#[test]
fn every_battle_conforms() {
    for name in BATTLES {
        let built = built(name, &[]);
        conforms(&*built.game, 100);
        assert_eq!(built.warnings, [""; 0]);
        let experts = usize::from(name != "red-idol-gorge");
        for side in [0, 1] {
            let plans = built.scenario.built_in_policies(side).unwrap();
            let own = plans
                .iter()
                .filter(|it| !super::FOR_ANY_BATTLE.contains(&&*it.name));
            assert_eq!(own.count(), 4 + experts);
        }
    }
    for name in super::OWN_BATTLES {
        let built = built(name, &[]);
        conforms(&*built.game, 100);
        assert_eq!(built.warnings, [""; 0]);
    }
}

#[test]
fn the_signatures_have_not_moved() {
    assert_eq!(
        BATTLES.map(|name| signature(&*built(name, &[]).game, 3000)),
        [
            8388932458097767154,
            12738063792092223616,
            6919879481348588247
        ]
    );
}

#[test]
fn golden_replays() {
    for name in ["guru", "karo-pass"] {
        let replay = built(name, &[]).game.replay(1, 0);
        assert!(
            replay
                .chapters
                .iter()
                .all(|chapter| chapter.picture.is_some())
        );
        let chapters = replay
            .chapters
            .iter()
            .map(|chapter| format!("{}\n{}", chapter.heading, chapter.lines.join("\n")));
        insta::assert_snapshot!(
            name,
            replay
                .story
                .iter()
                .cloned()
                .chain(chapters)
                .collect::<Vec<_>>()
                .join("\n\n")
        );
    }
}

#[test]
fn every_battle_has_one_winner_and_every_loss_a_cause() {
    let game = built("karo-pass", &[]).game;
    let layout = game.layout();
    for row in rows(&*game, 2, 500) {
        let metric = |name: &str| row[layout.metric(name).unwrap()];
        assert_eq!(
            metric("british_win") + metric("tibetan_win_by_rout") + metric("tibetan_win_on_time"),
            1
        );
        let causes = ["rifle", "musket", "maxim", "jingal", "gun", "melee"]
            .map(|cause| metric(&format!("losses_to_{cause}")));
        assert_eq!(
            causes.iter().sum::<i64>(),
            metric("british_losses") + metric("tibetan_losses")
        );
        let &[lamas, _, _, british_left, tibetan_left, ..] = &row[layout.metrics.len()..] else {
            panic!()
        };
        // Three platoons, the Maxim's crew and two commanders; seven units, three crews, a leader and two garrisons.
        assert_eq!(
            british_left + metric("british_losses") + metric("british_fled"),
            66
        );
        assert_eq!(
            tibetan_left + metric("tibetan_losses") + metric("tibetan_fled"),
            160 + lamas
        );
    }
}

#[test]
fn a_percentage_of_a_range_is_a_part_of_it_and_of_a_strength_is_itself() {
    let halting = |when| {
        rows(
            &*built("guru", &[&format!("british.orders.sikhs.halt={when}")]).game,
            1,
            40,
        )
    };
    assert_eq!(
        halting("range <= 50% * weapon_range"),
        halting("range <= 12")
    );
    assert_eq!(halting("strength < 75%"), halting("strength < 75"));
    assert_ne!(halting("range <= 12"), halting("range <= 24"));
}

#[test]
fn a_sangar_without_a_jingal_gets_five_riflemen() {
    for (jingals, figures) in [(0, 160), (1, 155), (2, 150)] {
        let game = built(
            "karo-pass",
            &[
                &format!("tibetan.knobs.sangar_jingals={jingals}"),
                "lamas.first_on=7",
                "lamas.second_on=7",
                "lamas.third_on=7",
            ],
        )
        .game;
        assert!(game.replay(1, 0).story[0].contains(&format!("The Tibetans, {figures} figures")));
    }
}

#[test]
fn battles_under_different_plans_can_be_added_up() {
    let games = [0, 1, 2].map(|jingals| {
        built(
            "karo-pass",
            &[&format!("tibetan.knobs.sangar_jingals={jingals}")],
        )
    });
    let shapes = games
        .each_ref()
        .map(|built| format!("{:?}", built.game.layout()));
    assert!(shapes[0] == shapes[1] && shapes[0] == shapes[2]);
    // Whichever game is asked to read them.
    let counted = totals(&games[0], 100);
    let [ours, theirs] =
        [0, 2].map(|nth| format!("{:?}", games[nth].game.describe(&counted, &[]).figures));
    assert_eq!(ours, theirs);
}

#[test]
fn the_charts_of_a_run_agree_with_its_metrics() {
    let built = built("guru", &[]);
    let totals = totals(&built, 1000);
    let mean = |name| {
        totals.estimates(built.game.layout())[built.game.layout().metric(name).unwrap()].mean
    };
    let figures = built.game.describe(&totals, &[]).figures;
    assert_eq!(
        figures
            .iter()
            .map(|figure| &*figure.name)
            .collect::<Vec<_>>(),
        ["strength", "endings", "losses"]
    );
    let points = |figure: usize, series: usize| {
        let points = figures[figure].plot.panels()[0].series[series]
            .points
            .iter();
        points.map(|(x, y)| (*x, y.mean)).collect::<Vec<_>>()
    };
    let close = |a: f64, b: f64| assert!((a - b).abs() < 1e-9, "{a} and {b}");
    close(points(0, 0)[0].1, 45.0);
    close(
        points(0, 0).last().unwrap().1,
        45.0 - mean("british_losses") - mean("british_fled"),
    );
    close(
        points(1, 3).iter().map(|(_, share)| share).sum(),
        mean("tibetan_win_by_rout"),
    );
    close(
        points(2, 0).iter().map(|(lost, share)| lost * share).sum(),
        mean("british_losses"),
    );
}

#[test]
fn firings_name_real_parameters_and_tell_used_rows_from_unused() {
    let built = built("karo-pass", &[]);
    let firings = built.game.firings(&totals(&built, 500).counts);
    firings
        .iter()
        .flat_map(|firing| &firing.keys)
        .for_each(|key| assert!(built.params.get(key).is_some(), "{key}"));
    let times = |key: &str| {
        firings
            .iter()
            .find(|firing| firing.keys.iter().any(|own| own == key))
            .unwrap()
            .times
    };
    assert!(times("weapons.maxim.long.IV") > 0 && times("troops.tibetan.morale.rally.alone") > 0);
    assert_eq!(
        [
            times("weapons.mounted_rifle.hit.I"),
            times("troops.khampo.morale.major")
        ],
        [0, 0]
    );
}
