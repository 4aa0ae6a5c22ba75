use super::*;
use crate::toy::{ask, refused};
use engine::dice::{Dice, Draw, Streams};

fn levels(flags: &str) -> findings::Levels {
    let Found::Levels(found) = ask(&format!("levels {flags} --games 60k")) else {
        panic!()
    };
    found
}

#[test]
fn a_die_is_cut_as_on_paper() {
    let found = levels("duel --metric turns --share short=17%,middling=50%,long=33%");
    for (level, from, share) in [
        (&found.levels[1], 2.0, 0.5),
        (&found.levels[2], 5.0, 1.0 / 3.0),
    ] {
        assert!(
            level.from == Some(from) && (level.share.mean - share).abs() < 0.007,
            "{level:?}"
        );
    }
    assert!(found.lump.is_none() && matches!(found.file, Err(NoFile::NotTheScore)));
}

#[test]
fn shares_that_lumps_forbid_are_explained() {
    let found = levels("duel --metric turns --share short=2%,long=98%");
    assert!(found.levels[1].from == Some(2.0) && (found.lump.unwrap().1 - 1.0 / 6.0).abs() < 0.007);
    let certain =
        levels("raid --set river.drown=0 --metric drowned --share few=30%,some=30%,many=40%");
    assert_eq!(certain.levels[0].share.mean, 1.0);
}

#[test]
fn no_other_edges_come_nearer() {
    for case in 0..300 {
        let mut dice = Dice::new(1, case).stream(0, 0);
        let tally = Tally(
            (-4..5)
                .map(|score| (score, u64::from(dice.die(9)).pow(3)))
                .collect(),
        );
        let weights = [(); 3].map(|()| f64::from(dice.die(20)));
        let shares = weights.map(|weight| weight / weights.iter().sum::<f64>());
        let miss = |low: i64, high: i64| -> f64 {
            let games = [
                tally.games(..low),
                tally.games(low..high),
                tally.games(high..),
            ];
            games
                .iter()
                .zip(shares)
                .map(|(&games, share)| (games as f64 / tally.games(..) as f64 - share).powi(2))
                .sum()
        };
        let least = (-3..4)
            .flat_map(|low| (low + 1..5).map(move |high| miss(low, high)))
            .fold(f64::MAX, f64::min);
        let edges = tally.edges(&shares);
        assert!(miss(edges[0], edges[1]) < least + 1e-12, "case {case}");
    }
}

#[test]
fn bad_input_is_refused_before_play() {
    refused(&[
        ("levels raid --share low=20%,high=70%", "come to 90%"),
        ("levels raid --share low=20,high=80", "ambiguous"),
        ("levels raid --share low=50%,low=50%", "twice"),
        ("levels raid --share all=100%", "from 2 to"),
        ("levels raid", "no shares"),
        (
            "levels raid --metric officer_survives --share low=50%,high=50%",
            "yes or no",
        ),
    ]);
}
