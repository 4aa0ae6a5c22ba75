use engine::Roll;
use engine::dice::{Binomial, Chance, Dice, Draw, Streams, face};
use rand::{Rng, SeedableRng};

/// Pearson's statistic for counts that should be equal, in standard deviations from its mean.
fn unevenness(cells: usize, samples: impl Iterator<Item = usize>) -> f64 {
    let mut counts = vec![0.0; cells];
    samples.for_each(|cell| counts[cell] += 1.0);
    let expected = counts.iter().sum::<f64>() / cells as f64;
    let pearson: f64 = counts
        .iter()
        .map(|count| (count - expected).powi(2) / expected)
        .sum();
    (pearson - (cells - 1) as f64) / (2.0 * (cells - 1) as f64).sqrt()
}

#[test]
fn neighbouring_games_seeds_purposes_and_situations_are_independent() {
    let roll = |seed, game, purpose, situation| {
        Dice::new(seed, game).stream(purpose, situation).die(10) as usize - 1
    };
    for [seed, game, purpose, situation] in [
        [1, 0, 0, 0],
        [0, 1, 0, 0],
        [0, 0, 1, 0],
        [0, 0, 0, 1],
        [0, 0, 0, 256],
        [1, u64::MAX, 0, 0],
    ] {
        let pair = |n: u64| {
            10 * roll(7, 2 * n + 1, 0, 0)
                + roll(
                    7 + seed,
                    (2 * n + 1).wrapping_add(game),
                    purpose as u32,
                    situation as u32,
                )
        };
        assert!(unevenness(100, (0..100_000).map(pair)).abs() < 4.0);
    }
}

#[test]
fn draws_made_together_are_independent() {
    let cell = |game| {
        Dice::new(1, game)
            .stream(5, 0)
            .draws::<5>()
            .iter()
            .fold(0, |cell, &draw| 3 * cell + face(draw, 3) as usize - 1)
    };
    assert!(unevenness(243, (0..200_000).map(cell)).abs() < 4.0);
}

#[test]
fn a_stream_is_splitmix() {
    let library = |state: u64| rand_xoshiro::SplitMix64::seed_from_u64(state);
    let hash = |value| library(value).next_u64();
    let mut ours = Dice::new(3, 9).stream(0, 0);
    let mut theirs = library(hash(hash(3) ^ hash(!9).rotate_left(17)));
    assert!((0..100).all(|_| ours.draw() == (theirs.next_u64() >> 32) as u32));
}

#[test]
fn a_d66_and_a_d666_are_a_d6_for_each_digit() {
    let roll = |count, sides, faces: &[u32]| {
        let faces: Vec<_> = faces.iter().map(|&face| (face, 6)).collect();
        let dice = Roll {
            count,
            sides,
            plus: 0.0,
        };
        [
            dice.least(),
            dice.roll(&mut engine::testing::Script::default().with(0, &faces)),
            dice.most(),
        ]
    };
    assert_eq!(roll(1, 66, &[2, 5]), [11.0, 25.0, 66.0]);
    assert_eq!(roll(2, 66, &[2, 5, 6, 1]), [22.0, 86.0, 132.0]);
    assert_eq!(roll(1, 666, &[3, 1, 4]), [111.0, 314.0, 666.0]);
}

#[test]
fn a_chance_agrees_with_the_d100_at_every_edge() {
    for percent in 0..=100u32 {
        let edge = ((u64::from(percent) << 32) / 100).min(u32::MAX.into()) as u32;
        for draw in [
            0,
            edge.saturating_sub(1),
            edge,
            edge.saturating_add(1),
            u32::MAX,
        ] {
            assert_eq!(
                Chance::percent(percent.into()).covers(draw),
                face(draw, 100) <= percent
            );
        }
    }
}

#[test]
fn binomial_draws_have_the_distribution_of_rolling_each() {
    const STEPS: u32 = 1 << 16;
    for (chance, tries) in [
        (0.0, 5),
        (0.06, 12),
        (0.5, 9),
        (0.93, 12),
        (1.0, 4),
        (0.3, 0),
        (0.3, 2),
    ] {
        let mut exact = [0.0; 13];
        for outcome in 0..1u32 << tries {
            let odds = |one: u32| {
                if outcome >> one & 1 == 1 {
                    chance
                } else {
                    1.0 - chance
                }
            };
            exact[outcome.count_ones() as usize] += (0..tries).map(odds).product::<f64>();
        }
        let table = Binomial::new(chance, 12);
        let mut seen = [0.0; 13];
        for draw in (0..STEPS).map(|step| step << 16 | 0x7a11) {
            seen[table.successes(tries, draw) as usize] += 1.0 / f64::from(STEPS);
            assert_eq!(
                Binomial::once(chance, tries, draw),
                table.successes(tries, draw)
            );
            assert_eq!(
                table.any(tries).covers(draw),
                table.successes(tries, draw) > 0
            );
        }
        assert!(
            exact
                .iter()
                .zip(seen)
                .all(|(exact, seen)| (exact - seen).abs() < 2.0 / f64::from(STEPS))
        );
    }
    assert_eq!(Binomial::once(0.5, 1000, 1 << 31), 500);
}
