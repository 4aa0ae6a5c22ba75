//! Cutting a spread of scores into bands.

use std::collections::BTreeMap;
use std::ops::RangeBounds;

/// For each whole number of steps, the games that scored so much but not a step more.
#[derive(Default)]
pub(super) struct Tally(pub(super) BTreeMap<i64, u64>);

/// The most places between scores that are weighed for each edge: the nearest to its share.
const PLACES: usize = 64;

impl Tally {
    pub(super) fn games(&self, steps: impl RangeBounds<i64>) -> u64 {
        self.0.range(steps).map(|(_, games)| games).sum()
    }

    /// Where each band but the first begins, for the least sum of squared misses of the `shares`.
    /// Edges always rise, and no band is empty if there are scores enough to go round.
    pub(super) fn edges(&self, shares: &[f64]) -> Vec<i64> {
        let all = self.games(..) as f64;
        let top = self.0.keys().last().copied().unwrap_or(0);
        let mut below = 0;
        let mut places: Vec<(i64, f64)> = Vec::new();
        for (&steps, &games) in &self.0 {
            places.extend((below > 0).then_some((steps, below as f64 / all)));
            below += games;
        }
        let lacking = (shares.len() - 1).saturating_sub(places.len());
        places.extend((1..=lacking as i64).map(|beyond| (top + beyond, 1.0)));

        // For each place of the latest edge: the least miss so far, the share below it, and the edges.
        let mut best: Vec<(f64, f64, Vec<i64>)> = vec![(0.0, 0.0, Vec::new())];
        let mut wanted = 0.0;
        for share in &shares[..shares.len() - 1] {
            wanted += share;
            let nearest = places.partition_point(|(_, below)| *below < wanted);
            let reach = |&(edge, below): &(i64, f64)| {
                let earlier = best
                    .iter()
                    .filter(|(.., edges)| edges.last().is_none_or(|last| *last < edge));
                let misses = earlier
                    .map(|(miss, from, edges)| (miss + (below - from - share).powi(2), edges));
                let (miss, edges) = misses.min_by(|a, b| a.0.total_cmp(&b.0))?;
                Some((miss, below, [&edges[..], &[edge]].concat()))
            };
            best = places
                .iter()
                .skip(nearest.saturating_sub(PLACES / 2))
                .take(PLACES)
                .filter_map(reach)
                .collect();
        }
        let miss = |(miss, below, _): &(f64, f64, _)| miss + (wanted - below).powi(2);
        best.into_iter()
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))
            .expect("there are places enough")
            .2
    }
}
