//! The best mix against the plans that are known often rests on two or three, and a new plan can be
//! made to beat just those. One that is nearly as good, and spread over more, leaves less to find.

/// What spreading may cost against the known plans, as a part of the score's range.
const SLACK: f64 = 0.0075;
/// What a mix of one plan is feared to lose to an unknown one; an even mix of two loses half that.
const FEAR: f64 = 0.2;
/// No plan joins a mix of so many.
const PLENTY: usize = 8;
/// The per cents that move at a time.
const STEP: f64 = 3.0;

/// The whole `percents` of each row of `payoffs`, moved towards level while they stay nearly as safe.
pub(super) fn spread(payoffs: &[Vec<f64>], mut percents: Vec<f64>) -> Vec<f64> {
    let columns = 0..payoffs[0].len();
    let mut floor = None;
    loop {
        let worth = |column: usize| {
            payoffs
                .iter()
                .zip(&percents)
                .map(|(row, it)| row[column] * it / 100.0)
                .sum()
        };
        let worths: Vec<f64> = columns.clone().map(worth).collect();
        let floor =
            *floor.get_or_insert(worths.iter().copied().fold(f64::INFINITY, f64::min) - SLACK);
        let has_room = percents.iter().filter(|&&percent| percent > 0.0).count() < PLENTY;
        let pairs =
            (0..percents.len()).flat_map(|from| (0..percents.len()).map(move |to| (from, to)));
        let merit = |(from, to): (usize, usize)| {
            let lead = percents[from] - percents[to] - STEP;
            if lead <= 0.0 || (percents[to] == 0.0 && !has_room) {
                return None;
            }
            let after = |column: usize| {
                worths[column] + (payoffs[to][column] - payoffs[from][column]) * STEP / 100.0
            };
            let sure = columns.clone().map(after).fold(f64::INFINITY, f64::min);
            // The sum of the squares of the shares falls by twice the step times the lead.
            (sure >= floor).then_some((sure + FEAR * 2.0 * STEP * lead / 1e4, from, to))
        };
        let Some((_, from, to)) = pairs.filter_map(merit).max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return percents;
        };
        percents[from] -= STEP;
        percents[to] += STEP;
    }
}

#[test]
fn a_mix_spreads_over_plans_that_are_as_good_and_no_further_than_it_can_afford() {
    let payoffs = [
        vec![0.6, 0.4],
        vec![0.4, 0.6],
        vec![0.59, 0.4],
        vec![0.4, 0.59],
        vec![0.1, 0.1],
    ];
    let percents = spread(&payoffs, vec![50.0, 50.0, 0.0, 0.0, 0.0]);
    assert!(
        percents[..4]
            .iter()
            .all(|percent| (percent - 25.0).abs() <= STEP),
        "{percents:?}"
    );
    assert_eq!((percents[4], percents.iter().sum::<f64>()), (0.0, 100.0));
    // Each step to a plan that is 10 points worse costs 0.3.
    assert_eq!(
        spread(&[vec![0.5], vec![0.4]], vec![100.0, 0.0]),
        [94.0, 6.0]
    );
}
