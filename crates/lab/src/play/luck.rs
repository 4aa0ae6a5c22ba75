//! Taking the luck out of an average, by the method of control variates.
//!
//! A run of lucky games has too many wins. How many is found by regressing each metric on the games' luck,
//! which is known to average nothing, and reading the line where it does.

use engine::estimate::Moments;
use engine::game::{KINDS_OF_LUCK, Luck};

/// With fewer games than this, fitting the line adds about as much doubt as it takes away.
const FEWEST_GAMES: u64 = 100;
/// A kind of luck is passed over once all but this share of its spread is explained by the others.
const EXPLAINED: f64 = 1e-9;
/// A closer fit than this comes of having seen too few unusual games.
const LEAST_VARIANCE_LEFT: f64 = 0.25;

/// Sums over games, in whole numbers so that the order of adding cannot change them.
pub(super) struct LuckSums {
    sums: [i128; KINDS_OF_LUCK],
    /// Each kind of luck, and then each metric, times each kind of luck.
    products: Vec<[i128; KINDS_OF_LUCK]>,
}

/// How a metric's average stands without the luck.
#[derive(Clone, Copy)]
pub(super) struct Steadied {
    pub(super) mean: f64,
    /// The share of the plain average's variance that this one has.
    pub(super) variance_left: f64,
}

/// A kind of luck or a metric, less what has so far been put down to luck.
#[derive(Clone, Copy)]
struct Residue {
    mean: f64,
    variance: f64,
    /// With each kind of luck.
    covariances: [f64; KINDS_OF_LUCK],
}

impl LuckSums {
    pub(super) fn new(metrics: usize) -> Self {
        Self {
            sums: [0; _],
            products: vec![[0; _]; KINDS_OF_LUCK + metrics],
        }
    }

    /// One game, whose `row` begins with its metrics.
    pub(super) fn add(&mut self, row: &[i64], luck: &Luck) {
        if *luck == Luck::default() {
            return;
        }
        for (sum, &luck) in self.sums.iter_mut().zip(luck) {
            *sum += i128::from(luck);
        }
        let values = luck.iter().map(|&it| it.into()).chain(row.iter().copied());
        for (products, value) in self.products.iter_mut().zip(values) {
            if value != 0 {
                for (product, &luck) in products.iter_mut().zip(luck) {
                    *product += i128::from(value * i64::from(luck));
                }
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        let ours = self.products.iter_mut().chain([&mut self.sums]).flatten();
        let theirs = other.products.iter().chain([&other.sums]).flatten();
        ours.zip(theirs).for_each(|(ours, theirs)| *ours += theirs);
    }

    /// One for each of the `metrics` of the same games. `None` if those are too few, or had no luck to speak of.
    pub(super) fn steadied(&self, metrics: &[Moments]) -> Option<Vec<Steadied>> {
        let games = metrics.first()?.count;
        if games < FEWEST_GAMES {
            return None;
        }
        let plain = self.residues(metrics, games as f64);
        let mut residues = plain.clone();
        let mut fitted = 0;
        // Gram and Schmidt's way: each kind in turn is taken out of all that follow it.
        for kind in 0..KINDS_OF_LUCK {
            let luck = residues[kind];
            if luck.variance <= EXPLAINED * plain[kind].variance {
                continue;
            }
            fitted += 1;
            for later in &mut residues[kind + 1..] {
                later.take_out(&luck, kind);
            }
        }
        // Each slope is itself in some doubt.
        let games = games as f64;
        let spare = games - f64::from(fitted);
        let for_fitting = (games - 1.0) / (spare - 1.0) * (games - 2.0) / (spare - 2.0);
        let steadied = |(left, plain): (&Residue, &Residue)| Steadied {
            mean: left.mean,
            variance_left: match plain.variance > 0.0 {
                true => (for_fitting * left.variance / plain.variance).max(LEAST_VARIANCE_LEFT),
                false => 1.0,
            },
        };
        let of_metrics = residues.iter().zip(&plain).skip(KINDS_OF_LUCK);
        (fitted > 0).then(|| of_metrics.map(steadied).collect())
    }

    fn residues(&self, metrics: &[Moments], games: f64) -> Vec<Residue> {
        let means = self.sums.map(|sum| sum as f64 / games);
        let of_luck = (0..KINDS_OF_LUCK).map(|kind| (self.sums[kind], self.products[kind][kind]));
        let of_metrics = metrics.iter().map(|it| (it.sum, it.squares));
        let residue = |((sum, squares), products): ((i128, i128), &[i128; KINDS_OF_LUCK])| {
            let mean = sum as f64 / games;
            Residue {
                variance: squares as f64 / games - mean * mean,
                covariances: std::array::from_fn(|kind| {
                    products[kind] as f64 / games - mean * means[kind]
                }),
                mean,
            }
        };
        let all = of_luck.chain(of_metrics).zip(&self.products);
        all.map(residue).collect()
    }
}

impl Residue {
    fn take_out(&mut self, luck: &Self, kind: usize) {
        let slope = self.covariances[kind] / luck.variance;
        self.mean -= slope * luck.mean;
        self.variance -= slope * self.covariances[kind];
        for (covariance, of_luck) in self.covariances.iter_mut().zip(luck.covariances) {
            *covariance -= slope * of_luck;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::dice::{Dice, Draw, Streams};

    /// The total of four dice, of which the first, and the first two together, are noted as luck.
    fn steadied_total(seed: u64, games: u64) -> Option<Steadied> {
        let mut sums = LuckSums::new(1);
        let mut totals = Moments::default();
        for game in 0..games {
            let mut stream = Dice::new(seed, game).stream(0, 0);
            let dice = [(); 4].map(|()| stream.die(6) as i32);
            let mut luck = Luck::default();
            luck[1] = 2 * dice[0] - 7;
            luck[4] = dice[0] + dice[1] - 7;
            // One kind that only repeats another must do no harm.
            luck[9] = 3 * luck[4];
            let total = dice.iter().sum::<i32>().into();
            sums.add(&[total], &luck);
            totals.add(total);
        }
        Some(sums.steadied(&[totals])?[0])
    }

    #[test]
    fn with_half_of_the_dice_noted_the_mean_is_true_and_has_half_the_variance() {
        const SEEDS: u64 = 1_000;
        const GAMES: u64 = 200;
        let all = Vec::from_iter((0..SEEDS).filter_map(|seed| steadied_total(seed, GAMES)));
        let mean = |of: fn(&Steadied) -> f64| all.iter().map(of).sum::<f64>() / SEEDS as f64;
        let of_two_dice = 2.0 * 35.0 / 12.0 / GAMES as f64;
        // Each bound is three standard errors.
        assert!((mean(|it| it.mean) - 14.0).abs() < 0.017);
        assert!((mean(|it| (it.mean - 14.0).powi(2)) / of_two_dice - 1.01).abs() < 0.14);
        assert!((mean(|it| it.variance_left) - 0.507).abs() < 0.005);
    }

    #[test]
    fn few_games_are_left_as_they_fell() {
        assert!(steadied_total(1, FEWEST_GAMES - 1).is_none());
    }
}
