//! Means with 95% intervals, and how many of their digits deserve printing.

use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// With fewer games than this, a chart's title states no finding.
pub const ENOUGH_GAMES: u64 = 500;

/// Fewer games than this may well have missed a whole kind of result, such as a disaster.
const FEW_GAMES: u64 = 30;
/// How many standard deviations out the unseen games are put: after few games, and after more.
const UNSEEN_AFTER_FEW: f64 = 20.0;
const UNSEEN: f64 = 3.0;

/// A mean and its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

/// How a number is written for the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    /// From 0 to 1, written as a percentage.
    Share,
    Plain,
}

/// Exact running sums of one whole number a game. Integers add up the same in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moments {
    pub count: u64,
    pub sum: i128,
    pub squares: i128,
}

impl Moments {
    #[inline]
    pub fn add(&mut self, value: i64) {
        self.add_many(value, 1);
    }

    /// Adds `times` games that each gave `value`.
    #[inline]
    pub fn add_many(&mut self, value: i64, times: u64) {
        let value = i128::from(value);
        let weight = i128::from(times);
        self.count += times;
        self.sum += value * weight;
        self.squares += value * value * weight;
    }

    pub fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// The sample variance; 0 for fewer than two games.
    pub fn variance(&self) -> f64 {
        if self.count < 2 {
            return 0.0;
        }
        // Centring on a whole number first keeps the subtraction exact.
        let n = i128::from(self.count);
        let centre = self.sum / n;
        let rest = self.sum % n;
        let about_centre = self.squares - centre * (self.sum + rest);
        (about_centre as f64 - (rest as f64).powi(2) / n as f64).max(0.0) / (n - 1) as f64
    }

    /// Student's interval for the mean. It trusts the spread that was seen, and so may have no width at all.
    pub fn student(&self) -> Estimate {
        student_interval(self.count, self.mean(), self.variance())
    }

    /// An interval for the mean of values in `range` that holds for few games and for rare results too. It takes in
    /// Student's, and Student's again with an unseen game added on either side, as Bonett and Price do for a yes or no.
    /// `departure` is the games' mean distance from the value that they have when nothing happens.
    pub fn cautious(&self, range: &RangeInclusive<i64>, departure: f64) -> Estimate {
        let least = *range.start() as f64;
        let most = *range.end() as f64;
        let games = self.count as f64;
        let mean = self.mean();
        if self.count < 2 {
            return Estimate {
                mean,
                low: least,
                high: most,
            };
        }
        let reach = self.reach_of_unseen(departure);
        let below = reach.min(mean - least);
        let above = reach.min(most - mean);
        let shift = (above - below) / (games + 2.0);
        let squares = self.variance() * (games - 1.0) + below.powi(2) + above.powi(2);
        let variance = (squares - (games + 2.0) * shift.powi(2)) / (games + 1.0);
        let seen = self.student();
        let widened = student_interval(self.count + 2, mean + shift, variance);
        Estimate {
            mean,
            low: seen.low.min(widened.low),
            high: seen.high.max(widened.high),
        }
        .within(least, most)
    }

    /// How far from the mean an unseen game is put. Games that never varied set no limit.
    fn reach_of_unseen(&self, departure: f64) -> f64 {
        let variance = self.variance();
        if variance == 0.0 {
            return f64::INFINITY;
        }
        let deviations = if self.count < FEW_GAMES {
            UNSEEN_AFTER_FEW
        } else {
            UNSEEN
        };
        // Where something happens in only a few games, this is its usual size.
        let rare_event = variance / departure;
        (deviations * variance.sqrt()).max(rare_event).max(1.0)
    }
}

fn student_interval(games: u64, mean: f64, variance: f64) -> Estimate {
    let half = student(games.saturating_sub(1)) * (variance / games.max(1) as f64).sqrt();
    Estimate {
        mean,
        low: mean - half,
        high: mean + half,
    }
}

/// Student's two-sided 95% quantile: tabled for small samples, Fisher's expansion beyond.
fn student(freedom: u64) -> f64 {
    const SMALL: [f64; 7] = [0.0, 12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469];
    SMALL.get(freedom as usize).copied().unwrap_or_else(|| {
        let n = freedom as f64;
        Z + (2.372_27 + (2.822_50 + (2.555_85 + 1.589_53 / n) / n) / n) / n
    })
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self {
            mean: value,
            low: value,
            high: value,
        }
    }

    /// Wilson's interval for `yes` games out of `games`, which has width even at 0 or all.
    pub fn wilson(yes: u64, games: u64) -> Self {
        let n = games.max(1) as f64;
        let mean = yes as f64 / n;
        let pull = Z * Z / n;
        let centre = (mean + pull / 2.0) / (1.0 + pull);
        let half = (pull * (mean * (1.0 - mean) + pull / 4.0)).sqrt() / (1.0 + pull);
        let low = if yes == 0 { 0.0 } else { centre - half };
        Self {
            mean,
            low,
            high: if yes == games { 1.0 } else { centre + half },
        }
    }

    /// The same with the interval kept inside what the quantity can be.
    pub fn within(self, least: f64, most: f64) -> Self {
        Self {
            mean: self.mean,
            low: self.low.max(least),
            high: self.high.min(most),
        }
    }

    pub fn times(self, by: f64) -> Self {
        // Adding 0 turns -0 into 0.
        let a = self.low * by + 0.0;
        let b = self.high * by + 0.0;
        Self {
            mean: self.mean * by + 0.0,
            low: a.min(b),
            high: a.max(b),
        }
    }

    /// Of whole numbers that each stand for `1 / denominator`.
    pub fn over(self, denominator: i64) -> Self {
        let scale = denominator as f64;
        Self {
            mean: self.mean / scale,
            low: self.low / scale,
            high: self.high / scale,
        }
    }

    /// Of a difference: the change changed nothing.
    pub fn is_nothing(&self) -> bool {
        *self == Self::exact(0.0)
    }

    pub fn half_width(&self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// Whether a difference is told apart from 0.
    pub fn excludes_zero(&self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }

    /// Decimal places, in the printed unit, down to the first digit of the half-width.
    pub fn decimals(&self, unit: Unit) -> usize {
        let half = self.half_width() * unit.factor();
        if half > 0.0 {
            return (-half.log10().floor()).clamp(0.0, 6.0) as usize;
        }
        let value = self.mean * unit.factor();
        let whole = |places: &i32| {
            let shifted = value * 10f64.powi(*places);
            (shifted - shifted.round()).abs() < 1e-6
        };
        (0..2).find(whole).unwrap_or(2) as usize
    }

    /// The mean as a magazine would print it in a sentence: "82%", "8.3", "0.04". A share is never rounded to
    /// all or nothing, and no digit is given that the interval does not support.
    pub fn spoken(&self, unit: Unit) -> String {
        let size = (self.mean * unit.factor()).abs();
        let places = match (unit, size) {
            (Unit::Share, 99.5..100.0) => return "over 99%".to_owned(),
            (Unit::Share, ..0.05) if size > 0.0 => return "under 0.1%".to_owned(),
            (Unit::Share, 0.95..) | (_, 9.95..) | (_, 0.0) => 0,
            (_, 0.095..) | (Unit::Share, _) => 1,
            _ => (-size.log10().floor()).min(6.0) as usize,
        };
        let supported = if self.low < self.high && size >= 1.0 {
            self.decimals(unit)
        } else {
            places
        };
        unit.show(self.mean, places.min(supported))
            .replace(".0%", "%")
            .trim_end_matches(".0")
            .to_owned()
    }

    /// The same with "about" before it, where that reads well and is true.
    pub fn about(&self, unit: Unit) -> String {
        let spoken = self.spoken(unit);
        let is_exact = self.low == self.high || [0.0, 1.0].contains(&self.mean);
        if is_exact || spoken.starts_with(char::is_alphabetic) {
            spoken
        } else {
            format!("about {spoken}")
        }
    }

    /// "82.13%".
    pub fn show_mean(&self, unit: Unit) -> String {
        unit.show(self.mean, self.decimals(unit))
    }

    /// "82.10% to 82.16%".
    pub fn show_interval(&self, unit: Unit) -> String {
        let places = self.decimals(unit);
        format!(
            "{} to {}",
            unit.show(self.low, places),
            unit.show(self.high, places)
        )
    }

    /// "82.13% (82.10% to 82.16%)", or the mean alone where it is exact.
    pub fn show(&self, unit: Unit) -> String {
        if self.low == self.high {
            return self.show_mean(unit);
        }
        format!("{} ({})", self.show_mean(unit), self.show_interval(unit))
    }
}

impl Unit {
    /// What turns the stored number into the printed one.
    pub fn factor(self) -> f64 {
        match self {
            Self::Share => 100.0,
            Self::Plain => 1.0,
        }
    }

    pub fn show(self, value: f64, decimals: usize) -> String {
        let digits = format!("{:.decimals$}", (value * self.factor()).abs());
        let negative = value < 0.0 && digits.contains(|c| ('1'..='9').contains(&c));
        let sign = if negative { "-" } else { "" };
        let suffix = if self == Self::Share { "%" } else { "" };
        format!("{sign}{digits}{suffix}")
    }
}

/// "1,000,000".
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// What has not happened in so many games happens, with 95% confidence, in fewer than 1 game in this many.
pub fn rarer_than(games: u64) -> u64 {
    let odds = 1.0 / (1.0 - 0.05_f64.powf(1.0 / games as f64));
    let step = 10f64.powf((odds.log10().floor() - 1.0).max(0.0));
    ((odds / step).floor() * step) as u64
}

/// A share of games in the words of a magazine: "about 1 game in 3".
pub fn in_words(share: f64, one: &str, many: &str) -> String {
    if share <= 0.0 {
        return format!("no {one}");
    }
    if share >= 1.0 {
        return format!("every {one}");
    }
    let rare = share.min(1.0 - share);
    if rare < 0.095 {
        let odds = 1.0 / rare;
        let step = 10f64.powf((odds.log10().floor() - 1.0).max(0.0));
        let odds = grouped(((odds / step).round() * step) as u64);
        let lead = if share < 0.5 {
            "about"
        } else {
            "all but about"
        };
        return format!("{lead} 1 {one} in {odds}");
    }
    let nearest = |of: u32| (share * f64::from(of)).round();
    let miss = |of: u32| (nearest(of) / f64::from(of) - share).abs();
    let simple = [2, 3, 4, 5, 10, 6, 7, 8, 9]
        .into_iter()
        .find(|&of| miss(of) <= 0.075 * rare);
    let of = simple.unwrap_or(100);
    let noun = if nearest(of) == 1.0 { one } else { many };
    format!("about {} {noun} in {of}", nearest(of))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_matches_published_values() {
        // Newcombe's worked examples: 81 of 263 and 0 of 20.
        let some = Estimate::wilson(81, 263);
        assert!((some.low - 0.2553).abs() < 5e-5 && (some.high - 0.3662).abs() < 5e-5);
        let none = Estimate::wilson(0, 20);
        assert!(none.low == 0.0 && (none.high - 0.1611).abs() < 5e-5);
    }

    #[test]
    fn student_matches_the_tables() {
        for (freedom, quantile) in [(7, 2.3646), (10, 2.2281), (30, 2.0423), (1000, 1.9623)] {
            assert!((student(freedom) - quantile).abs() < 2e-4, "{freedom}");
        }
    }

    #[test]
    fn variance_survives_a_large_mean() {
        for sign in [1, -1] {
            let mut moments = Moments::default();
            for value in [2, 4, 4, 4, 5, 5, 7, 10] {
                moments.add(sign * (1_000_000_000_000 + value));
            }
            assert!((moments.variance() - 40.875 / 7.0).abs() < 1e-9);
        }
    }

    #[test]
    fn what_was_never_seen_is_bounded_by_the_rule_of_three() {
        assert_eq!([70, 1000, 30_000].map(rarer_than), [23, 330, 10_000]);
    }

    #[test]
    fn digits_follow_the_interval() {
        let about = |mean, half| Estimate {
            mean,
            low: mean - half,
            high: mean + half,
        };
        assert_eq!(
            about(0.82134, 0.0003).show(Unit::Share),
            "82.13% (82.10% to 82.16%)"
        );
        assert_eq!(about(8.31, 2.0).show(Unit::Plain), "8 (6 to 10)");
        assert_eq!(about(-0.001, 0.2).show_mean(Unit::Plain), "0.0");
        assert_eq!(Estimate::exact(12.5).show(Unit::Plain), "12.5");
    }

    #[test]
    fn a_sentence_rounds_but_never_to_all_or_nothing() {
        let spoken = |unit, means: [f64; 6]| means.map(|mean| Estimate::exact(mean).spoken(unit));
        let shares = spoken(Unit::Share, [0.82134, 0.996, 1.0, 0.0042, 0.00001, 0.0]);
        assert_eq!(
            shares,
            ["82%", "over 99%", "100%", "0.4%", "under 0.1%", "0%"]
        );
        let numbers = spoken(Unit::Plain, [27.93, -8.31, 0.36, 0.042, 3.0, 100.2]);
        assert_eq!(numbers, ["28", "-8.3", "0.4", "0.04", "3", "100"]);
        assert_eq!(
            Estimate {
                mean: 8.31,
                low: 6.0,
                high: 10.6
            }
            .spoken(Unit::Plain),
            "8"
        );
    }

    #[test]
    fn shares_become_words() {
        let words = |share| in_words(share, "game", "games");
        assert_eq!(words(0.34), "about 1 game in 3");
        assert_eq!(words(0.76), "about 3 games in 4");
        assert_eq!(words(0.0042), "about 1 game in 240");
        assert_eq!(words(0.98), "all but about 1 game in 50");
        assert_eq!(words(0.0), "no game");
    }
}
