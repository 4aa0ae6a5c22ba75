//! Where the score comes from: each price is set to 0 in turn, and the score that goes is its part.

use super::{Inquiry, Setup};
use crate::findings::audit::Score;

/// A price dominates if it brings in more than this share of all that is earned.
const DOMINANT: f64 = 0.5;

pub(super) fn examine(inquiry: &Inquiry) -> Vec<Score> {
    let mut setups = vec![inquiry.best_at(inquiry.layout.score), inquiry.played[0].0];
    setups.dedup_by_key(|setup| setup.name());
    setups
        .into_iter()
        .filter(|_| !inquiry.prices().is_empty())
        .filter_map(|setup| split(inquiry, setup))
        .collect()
}

fn split(inquiry: &Inquiry, setup: &Setup) -> Option<Score> {
    let score = inquiry.layout.score;
    let (prices, zeros): (Vec<_>, Vec<_>) = inquiry.prices().into_iter().unzip();
    let mut edits = vec![Vec::new(), zeros.clone()];
    edits.extend(zeros.into_iter().map(|zero| vec![zero]));
    let mut played = setup
        .versus(&inquiry.lab.confirming(), &edits, inquiry.games)
        .into_iter();
    let whole = played.next()??.metrics[score];
    let unpriced = played.next()?.map(|bare| bare.metrics[score]);
    let parts = played.map(|without| Some(without?.difference(score).times(-1.0)));
    let parts: Vec<_> = prices.into_iter().cloned().zip(parts).collect();

    // Prices that multiply or cap one another are each credited with too much or too little.
    let means: Vec<_> = parts
        .iter()
        .map(|(_, part)| *part)
        .chain([unpriced])
        .flatten()
        .map(|it| it.mean)
        .collect();
    let left_over = Some(whole.mean - means.iter().sum::<f64>())
        .filter(|rest| rest.abs() > 1e-9)
        .unwrap_or(0.0);
    let earned = means.iter().map(|mean| mean.max(0.0)).sum::<f64>() + left_over.max(0.0);
    let dominant = parts.iter().enumerate().find_map(|(place, (_, part))| {
        part.filter(|part| part.low > DOMINANT * earned && part.low > 0.0)
            .map(|part| (place, part.mean / earned))
    });
    Some(Score {
        setup: setup.name(),
        whole,
        parts,
        unpriced,
        left_over,
        dominant,
    })
}
