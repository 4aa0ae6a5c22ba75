use super::*;
use crate::toy::{duel, raid};
use engine::dice::{Bag, Dice, Draw};

fn levels(scenario: &Scenario, metric: &str, shares: &str) -> Result<Answer> {
    let shares: Vec<String> = shares.split_whitespace().map(str::to_owned).collect();
    Ok(Levels::new(scenario, Some(metric), &shares, 1.0, 60_000)?.answer(&Lab { seed: 1, watch: &() }))
}

#[test]
fn a_die_is_cut_as_on_paper() {
    let found = levels(&duel(&[]), "turns", "short=17% middling=50% long=33%").unwrap().json;
    for (place, from, share) in [(1, 2.0, 0.5), (2, 5.0, 1.0 / 3.0)] {
        assert_eq!(found["levels"][place]["from"], from);
        assert!((found["levels"][place]["share"]["mean"].as_f64().unwrap() - share).abs() < 0.007);
    }
}

#[test]
fn shares_that_lumps_forbid_are_explained() {
    let found = levels(&duel(&[]), "turns", "short=2% long=98%").unwrap();
    assert_eq!(found.json["levels"][1]["from"], 2.0);
    assert!(found.sentences[2].contains("17% of duels"), "{:?}", found.sentences);
    let certain = levels(&raid(&["river.drown=0"]), "drowned", "few=30% some=30% many=40%").unwrap();
    assert_eq!(certain.json["levels"][0]["share"]["mean"], 1.0);
}

#[test]
fn no_other_edges_come_nearer() {
    for case in 0..300 {
        let mut dice = Dice::new(1, case).stream(0, 0);
        let tally = Tally((-4..5).map(|score| (score, u64::from(dice.die(9)).pow(3))).collect());
        let weights = [(); 3].map(|()| f64::from(dice.die(20)));
        let shares = weights.map(|weight| weight / weights.iter().sum::<f64>());
        let miss = |low: i64, high: i64| -> f64 {
            let games = [tally.games(..low), tally.games(low..high), tally.games(high..)];
            games
                .iter()
                .zip(shares)
                .map(|(&games, share)| (games as f64 / tally.games(..) as f64 - share).powi(2))
                .sum()
        };
        let least =
            (-3..4).flat_map(|low| (low + 1..5).map(move |high| miss(low, high))).fold(f64::MAX, f64::min);
        let edges = tally.edges(&shares);
        assert!(miss(edges[0], edges[1]) < least + 1e-12, "case {case}");
    }
}

#[test]
fn bad_input_is_refused_before_play() {
    for (metric, shares, cause) in [
        ("face", "low=20% high=70%", "come to 90%"),
        ("face", "low=20 high=80", "ambiguous"),
        ("face", "low=50% low=50%", "twice"),
        ("face", "all=100%", "from 2 to"),
        ("face", "", "no shares"),
        ("officer_survives", "low=50% high=50%", "yes or no"),
    ] {
        let told = levels(&raid(&[]), metric, shares).unwrap_err().to_string();
        assert!(told.contains(cause), "{told}");
    }
}
