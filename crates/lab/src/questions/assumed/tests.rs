use super::*;
use crate::input::vary::Reach;
use crate::toy::{ask, raid, refused, stopped};

const ASK: &str = "sensitivity --assumed --draws 400 --games 1k";

fn conclusions(flags: &str) -> Vec<Conclusion> {
    let Found::Assumed(found) = ask(&format!("{ASK} {flags}")) else {
        panic!()
    };
    found.conclusions
}

/// The share of draws in which the first conclusion holds, fails, and is too close to call.
fn shares(flags: &str) -> [f64; 3] {
    conclusions(flags)[0].sets.map(|sets| sets as f64 / 400.0)
}

#[test]
fn a_claim_holds_as_often_as_counting_says() {
    // Drowning of 10, 15, 20, 25 or 30 gives 59.9, 56.5, 53.2, 49.9 or 46.6%.
    let [holds, fails, _] = shares("raid --claim survival>=55%");
    assert!(
        (holds - 0.4).abs() < 0.08 && (fails - 0.6).abs() < 0.08,
        "{holds} {fails}"
    );
    // One draw in five lies right on the line.
    assert!((shares("raid --claim survival>=53.2%")[2] - 0.19).abs() < 0.06);
    // Only cover can lift it over 62%: at 10, 15 or 20 in a low river, and at 10 in a high one.
    assert!((shares("raid --claim survival>=62.5% --rulings")[0] - 0.2).abs() < 0.06);
}

#[test]
fn the_leader_on_each_metric_is_the_one_put_to_the_test() {
    let found = conclusions("raid --policy greedy --policy careful");
    assert!(
        matches!(
            found[0].claim,
            Claim::Beats {
                arm: 1,
                metric: 0,
                ..
            }
        ) && found[0].sets == [400, 0, 0]
    );
    assert!(matches!(
        found[1].claim,
        Claim::Beats {
            arm: 0,
            metric: 1,
            ..
        }
    ));
}

#[test]
fn two_sides_are_asked_who_is_favoured() {
    // Red wins 55% give or take 10 points of luck, and 1,000 games tell 3 points from even.
    let [holds, fails, _] = shares("duel --set odds.hold.hold=55");
    assert!(
        (holds - 12.4 / 21.0).abs() < 0.08 && (fails - 2.6 / 21.0).abs() < 0.06,
        "{holds} {fails}"
    );
}

#[test]
fn guesses_that_clash_give_way_one_at_a_time() {
    let arms = [Arm {
        name: String::new(),
        built: raid(&[]).build().unwrap(),
    }];
    let texts = ["hazards.air=60", "hazards.patrol=60", "river.drown=5"].map(str::to_owned);
    let guesses = Vary::parse_all(&texts, &arms[0].built.params, Reach::Everything).unwrap();
    let air_wins = |&number: &u64| {
        let (built, clashed) = draws::draw(&guesses, &arms, 1, number);
        let found = ["hazards.air", "hazards.patrol", "river.drown"]
            .map(|key| built[0].params.get(key).unwrap().number().unwrap());
        assert!(
            clashed && (found == [60.0, 10.0, 5.0] || found == [20.0, 60.0, 5.0]),
            "{found:?}"
        );
        found[0] == 60.0
    };
    assert!((35..=65).contains(&(0..100).filter(air_wins).count()));
}

#[test]
fn a_stop_keeps_the_sets_that_were_finished() {
    for (after, draws) in [(1, 0..1), (20_500, 10..12)] {
        let Found::Assumed(found) = stopped(&format!("{ASK} raid"), after) else {
            panic!()
        };
        assert!(draws.contains(&found.draws.len()));
    }
}

#[test]
fn bad_claims_and_too_many_policies_are_refused() {
    refused(&[
        (
            "sensitivity raid --assumed --claim survival=48%",
            "claim a range",
        ),
        (
            "sensitivity raid --assumed --policy greedy --policy careful --policy historical",
            "one or two",
        ),
        ("sensitivity raid --assumed --vary men", "no --vary"),
    ]);
}
