//! Least squares, to boil the averages of many columns down to one guess at a number.

/// Of each variance. Columns that add up to another would otherwise have no one best weight.
const RIDGE: f64 = 1e-3;

pub(super) struct Regression {
    /// Of each column, where it is known.
    means: Vec<f64>,
    /// Scaled so that the guesses miss by about 1.
    weights: Vec<f64>,
}

impl Regression {
    /// Guesses `targets` from `rows`, in which what is not a number counts as average.
    pub(super) fn new(rows: &[Vec<f64>], targets: &[f64]) -> Self {
        let width = rows[0].len();
        let mean = |at: usize| {
            let known = || rows.iter().map(|row| row[at]).filter(|it| it.is_finite());
            known().sum::<f64>() / known().count().max(1) as f64
        };
        let mut fitted = Self {
            means: (0..width).map(mean).collect(),
            weights: Vec::new(),
        };
        let centre = targets.iter().sum::<f64>() / targets.len() as f64;
        // The normal equations, with their right-hand side as a last column.
        let mut equations = vec![vec![0.0; width + 1]; width];
        for (row, target) in rows.iter().zip(targets) {
            let row: Vec<_> = fitted.centred(row).chain([target - centre]).collect();
            for (equation, one) in equations.iter_mut().zip(&row) {
                equation
                    .iter_mut()
                    .zip(&row)
                    .for_each(|(sum, other)| *sum += one * other);
            }
        }
        for (at, equation) in equations.iter_mut().enumerate() {
            equation[at] += equation[at] * RIDGE + 1e-6;
        }
        for at in 0..width {
            let pivot: Vec<_> = equations[at]
                .iter()
                .map(|it| it / equations[at][at])
                .collect();
            for equation in &mut equations {
                let times = equation[at];
                equation
                    .iter_mut()
                    .zip(&pivot)
                    .for_each(|(cell, by)| *cell -= times * by);
            }
            equations[at] = pivot;
        }
        fitted.weights = equations.iter().map(|equation| equation[width]).collect();
        let misses = rows
            .iter()
            .zip(targets)
            .map(|(row, target)| (fitted.guess(row) + centre - target).powi(2));
        let miss = (misses.sum::<f64>() / rows.len() as f64).sqrt().max(1e-6);
        fitted.weights.iter_mut().for_each(|weight| *weight /= miss);
        fitted
    }

    fn centred(&self, row: &[f64]) -> impl Iterator<Item = f64> {
        row.iter()
            .zip(&self.means)
            .map(|(value, mean)| if value.is_finite() { value - mean } else { 0.0 })
    }

    /// How far from the average target.
    pub(super) fn guess(&self, row: &[f64]) -> f64 {
        self.centred(row)
            .zip(&self.weights)
            .map(|(value, weight)| value * weight)
            .sum()
    }
}
