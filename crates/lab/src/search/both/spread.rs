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

/// A step's worth of games that one plan hands to another.
struct Transfer {
    from: usize,
    to: usize,
    /// What the mix is then sure of, plus the fall in what it is feared to lose.
    merit: f64,
}

/// The whole `percents` of each row of `payoffs`, moved towards level while they stay nearly as safe.
pub(super) fn spread(payoffs: &[Vec<f64>], mut percents: Vec<f64>) -> Vec<f64> {
    let floor = least(worths(payoffs, &percents)) - SLACK;
    while let Some(transfer) = best_transfer(payoffs, &percents, floor) {
        percents[transfer.from] -= STEP;
        percents[transfer.to] += STEP;
    }
    percents
}

/// The best of the transfers that level the mix and leave it worth the `floor` against every enemy plan.
fn best_transfer(payoffs: &[Vec<f64>], percents: &[f64], floor: f64) -> Option<Transfer> {
    let worths = worths(payoffs, percents);
    let is_full = percents.iter().filter(|&&percent| percent > 0.0).count() >= PLENTY;
    let mut transfers = Vec::new();
    for from in 0..percents.len() {
        for to in 0..percents.len() {
            // This is the lead that is left halfway through the transfer.
            let lead = percents[from] - percents[to] - STEP;
            if lead <= 0.0 || (is_full && percents[to] == 0.0) {
                continue;
            }
            let change = |enemy: usize| (payoffs[to][enemy] - payoffs[from][enemy]) * STEP / 100.0;
            let worth_after = |enemy: usize| worths[enemy] + change(enemy);
            let sure_of = least((0..worths.len()).map(worth_after));
            // The fear goes by the sum of the squares of the shares, which falls by twice the step times the lead.
            let less_fear = FEAR * 2.0 * STEP * lead / (100.0 * 100.0);
            if sure_of >= floor {
                transfers.push(Transfer {
                    from,
                    to,
                    merit: sure_of + less_fear,
                });
            }
        }
    }
    transfers
        .into_iter()
        .max_by(|a, b| a.merit.total_cmp(&b.merit))
}

/// What the mix is worth against each of the enemy's plans.
fn worths(payoffs: &[Vec<f64>], percents: &[f64]) -> Vec<f64> {
    let against = |enemy: usize| {
        let plans = payoffs.iter().zip(percents);
        plans
            .map(|(row, percent)| row[enemy] * percent / 100.0)
            .sum()
    };
    (0..payoffs[0].len()).map(against).collect()
}

fn least(worths: impl IntoIterator<Item = f64>) -> f64 {
    worths.into_iter().fold(f64::INFINITY, f64::min)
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
