//! One metric of one arm less the same of the first arm, game by game.

use engine::estimate::{Estimate, Moments};
use engine::game::Metric;
use std::ops::RangeInclusive;

pub(super) struct Difference {
    moments: Moments,
    /// The sum of the absolute differences.
    distance: u128,
    /// The first arm's column.
    column: usize,
    /// What brings each arm's number to the common denominator.
    our_factor: i64,
    their_factor: i64,
    denominator: i64,
    /// All that the difference can be.
    range: RangeInclusive<i64>,
}

impl Difference {
    /// `None` if the `first` arm has no such metric.
    pub(super) fn between(ours: &Metric, first: &[Metric]) -> Option<Self> {
        let column = first.iter().position(|metric| metric.name == ours.name)?;
        let theirs = &first[column];
        let mut our_factor = 1;
        let mut their_factor = 1;
        if ours.denominator != theirs.denominator {
            our_factor = theirs.denominator;
            their_factor = ours.denominator;
        }
        let least = ours.range.start() * our_factor - theirs.range.end() * their_factor;
        let most = ours.range.end() * our_factor - theirs.range.start() * their_factor;
        Some(Self {
            moments: Moments::default(),
            distance: 0,
            column,
            our_factor,
            their_factor,
            denominator: ours.denominator * our_factor,
            range: least..=most,
        })
    }

    /// One game: our number, and the first arm's whole row.
    #[inline]
    pub(super) fn add(&mut self, ours: i64, first: &[i64]) {
        let by = ours * self.our_factor - first[self.column] * self.their_factor;
        self.moments.add(by);
        self.distance += u128::from(by.unsigned_abs());
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.moments.merge(&other.moments);
        self.distance += other.distance;
    }

    pub(super) fn is_none_seen(&self) -> bool {
        self.distance == 0
    }

    pub(super) fn estimate(&self) -> Estimate {
        let mean_distance = self.distance as f64 / self.moments.count as f64;
        self.moments
            .cautious(&self.range, mean_distance)
            .over(self.denominator)
    }

    /// By the spread that was seen, if there were games enough to see one.
    pub(super) fn student(&self) -> Estimate {
        if self.moments.count < 2 {
            return self.estimate();
        }
        let least = *self.range.start() as f64;
        let most = *self.range.end() as f64;
        self.moments
            .student()
            .within(least, most)
            .over(self.denominator)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of a yes or no, after so many games gained, lost and level.
    fn estimate(gained: u64, lost: u64, level: u64) -> Estimate {
        let win = Metric::share("win", "Wins", 1);
        let mut difference = Difference::between(&win, std::slice::from_ref(&win)).unwrap();
        for (games, ours, theirs) in [(gained, 1, 0), (lost, 0, 1), (level, 0, 0)] {
            (0..games).for_each(|_| difference.add(ours, &[theirs]));
        }
        difference.estimate()
    }

    #[test]
    fn three_games_settle_nothing() {
        let all_lost = estimate(0, 3, 0);
        assert!(
            all_lost.mean == -1.0 && !all_lost.excludes_zero(),
            "{all_lost:?}"
        );
        assert!(estimate(0, 0, 3).half_width() > 0.5);
        assert!(estimate(0, 6, 0).excludes_zero());
    }

    #[test]
    fn every_outcome_of_a_yes_or_no_weighed_by_its_chance_gives_95_in_100() {
        let factorial = |n: u64| (1..=n).map(|it| it as f64).product::<f64>();
        let chances: [f64; 7] = [0.0, 0.01, 0.05, 0.1, 0.2, 0.35, 0.5];
        let mut coverages = Vec::new();
        for games in [1, 2, 3, 5, 10, 20, 50, 100] {
            let outcomes =
                (0..=games).flat_map(|gained| (0..=games - gained).map(move |lost| (gained, lost)));
            let outcomes: Vec<_> = outcomes
                .map(|(gained, lost)| (gained, lost, estimate(gained, lost, games - gained - lost)))
                .collect();
            for (gain, loss) in chances
                .iter()
                .flat_map(|&gain| chances.map(|loss| (gain, loss)))
            {
                let mut covered = 0.0;
                for &(gained, lost, found) in &outcomes {
                    let term =
                        |chance: f64, times: u64| chance.powi(times as i32) / factorial(times);
                    let level = term(1.0 - gain - loss, games - gained - lost);
                    let chance = factorial(games) * term(gain, gained) * term(loss, lost) * level;
                    covered +=
                        chance * f64::from((found.low..=found.high).contains(&(gain - loss)));
                }
                // Whole numbers of games keep any such interval from holding exactly 95% everywhere.
                assert!(
                    covered > 0.92,
                    "{games} games, {gain} less {loss}: {covered}"
                );
                coverages.push(covered);
            }
        }
        assert!(coverages.iter().sum::<f64>() / coverages.len() as f64 > 0.95);
    }
}
