//! The best mix of plans for each side when one's gain is the other's loss.

/// Anything smaller is an error of rounding.
const TINY: f64 = 1e-11;
/// A plan with less weight is left out of the mix.
const LEAST_WEIGHT: f64 = 1e-9;

/// How often each side should choose each plan.
#[derive(Clone, Debug)]
pub(crate) struct Mixes {
    /// For the side that picks a row, and wants the payoff high.
    pub(crate) rows: Vec<f64>,
    pub(crate) columns: Vec<f64>,
}

/// Solves the game as a linear programme, by the simplex method. Bland's rule, the first
/// candidate each time, keeps it from going round in circles when plans tie.
pub(crate) fn solve(payoffs: &[Vec<f64>]) -> Mixes {
    let height = payoffs.len();
    let width = payoffs[0].len();
    let least = payoffs
        .iter()
        .flatten()
        .copied()
        .fold(f64::INFINITY, f64::min);
    let span = payoffs
        .iter()
        .flatten()
        .fold(TINY, |span, payoff| span.max(payoff - least));
    // With payoffs A from 1 to 2: make the sum of y greatest, while Ay <= 1 and y >= 0.
    let line = |(number, row): (usize, &Vec<f64>)| {
        let slack = (0..height).map(|other| f64::from(other == number));
        row.iter()
            .map(|payoff| 1.0 + (payoff - least) / span)
            .chain(slack)
            .chain([1.0])
            .collect()
    };
    let mut tableau: Vec<Vec<f64>> = payoffs.iter().enumerate().map(line).collect();
    // The last line is the objective, and the last column is the right-hand side.
    tableau.push([vec![-1.0; width], vec![0.0; height + 1]].concat());
    let objective = height;
    let mut basis: Vec<usize> = (width..width + height).collect();
    let right_side = width + height;

    while let Some(entering) = tableau[objective][..right_side]
        .iter()
        .position(|&cost| cost < -TINY)
    {
        let bounding = (0..height).filter(|&row| tableau[row][entering] > TINY);
        let ratio = |row: usize| tableau[row][right_side] / tableau[row][entering];
        let tightest = bounding.clone().map(ratio).fold(f64::INFINITY, f64::min);
        let tied = bounding.filter(|&row| ratio(row) <= tightest + TINY);
        let leaving = tied
            .min_by_key(|&row| basis[row])
            .expect("positive payoffs bound the programme");
        let pivot: Vec<f64> = tableau[leaving]
            .iter()
            .map(|cell| cell / tableau[leaving][entering])
            .collect();
        for line in &mut tableau {
            let factor = line[entering];
            line.iter_mut()
                .zip(&pivot)
                .for_each(|(cell, by)| *cell -= factor * by);
        }
        tableau[leaving] = pivot;
        basis[leaving] = entering;
    }

    let weight = |column| {
        basis
            .iter()
            .position(|&basic| basic == column)
            .map_or(0.0, |row| tableau[row][right_side])
    };
    // The rows' mix is the dual solution, which stands under the slack variables.
    Mixes {
        rows: shares(tableau[objective][width..right_side].to_vec()),
        columns: shares((0..width).map(weight).collect()),
    }
}

fn shares(mut weights: Vec<f64>) -> Vec<f64> {
    weights
        .iter_mut()
        .filter(|weight| **weight < LEAST_WEIGHT)
        .for_each(|weight| *weight = 0.0);
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::dice::{Dice, Draw, Streams};

    #[test]
    fn matches_games_solved_on_paper() {
        let third = 1.0 / 3.0;
        type Row<'r> = &'r [f64];
        let paper: [(&[Row], Row, Row); 5] = [
            (
                &[&[0.0, -1.0, 1.0], &[1.0, 0.0, -1.0], &[-1.0, 1.0, 0.0]],
                &[third; 3],
                &[third; 3],
            ),
            // Odd or even, with one or two fingers.
            (
                &[&[-2.0, 3.0], &[3.0, -4.0]],
                &[7.0 / 12.0, 5.0 / 12.0],
                &[7.0 / 12.0, 5.0 / 12.0],
            ),
            (
                &[&[4.0, 1.0, -3.0], &[3.0, 2.0, 5.0], &[0.0, 1.0, 6.0]],
                &[0.0, 1.0, 0.0],
                &[0.0, 1.0, 0.0],
            ),
            (
                &[&[2.0, 3.0, 1.0, 5.0], &[4.0, 1.0, 6.0, 0.0]],
                &[5.0 / 7.0, 2.0 / 7.0],
                &[0.0, 5.0 / 7.0, 2.0 / 7.0, 0.0],
            ),
            (&[&[0.7]], &[1.0], &[1.0]),
        ];
        for (payoffs, rows, columns) in paper {
            let found = solve(&payoffs.iter().map(|row| row.to_vec()).collect::<Vec<_>>());
            let pairs = found
                .rows
                .iter()
                .zip(rows)
                .chain(found.columns.iter().zip(columns));
            assert!(
                pairs.into_iter().all(|(a, b)| (a - b).abs() < 1e-9),
                "{payoffs:?}: {found:?}"
            );
        }
    }

    #[test]
    fn neither_side_can_do_better_in_any_game() {
        for case in 0..3_000 {
            let mut dice = Dice::new(1, case).stream(0, 0);
            // Few faces make many ties.
            let height = dice.die(7);
            let width = dice.die(7);
            let faces = [1, 2, 3, 50_000][case as usize % 4];
            let mut row = || {
                (0..width)
                    .map(|_| f64::from(dice.die(faces)) / f64::from(faces))
                    .collect()
            };
            let payoffs: Vec<Vec<f64>> = (0..height).map(|_| row()).collect();
            let Mixes { rows, columns } = solve(&payoffs);
            let against_rows = |column: usize| {
                payoffs
                    .iter()
                    .zip(&rows)
                    .map(|(row, p)| row[column] * p)
                    .sum()
            };
            let against_columns =
                |row: &Vec<f64>| row.iter().zip(&columns).map(|(cell, q)| cell * q).sum();
            let floor = (0..width as usize)
                .map(against_rows)
                .fold(f64::INFINITY, f64::min);
            let ceiling = payoffs.iter().map(against_columns).fold(0.0, f64::max);
            assert!((ceiling - floor).abs() < 1e-8, "{payoffs:?}");
        }
    }
}
