//! The search: guess, play the best guesses, move to the best that proves better, and guess again.

use super::dial::Edit;
use super::model::Model;
use super::trials::{Judged, Trials};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// After the first look at every dial, only so many of the strongest are kept in play.
const MOST_DIALS: usize = 24;
/// How many guesses are played before the model is measured again.
const TRIES: usize = 5;
/// How many guesses may prove illegal first.
const MOST_REFUSED: usize = 60;
/// How many times a played guess is corrected by what it really gave.
const CORRECTIONS: usize = 3;
/// How many edits of several dials at once are tried where no one dial helps.
const LEAPS: u32 = 40;

/// The best edit of the `free` dials found before the trials have spent `limit`, and whether it hits.
pub(super) fn descend(
    trials: &mut Trials,
    from: &Edit,
    free: &[usize],
    limit: u64,
) -> (Edit, bool) {
    let Some(mut best) = trials.judge(from) else {
        return (Edit::default(), false);
    };
    let mut free = free.to_vec();
    loop {
        let model = Model::around(trials, &best, &free);
        let found = improve(trials, &model, &best).or_else(|| leap(trials, &free, &best));
        let Some(better) = found else { break };
        let strongest = model.strongest(trials, &best.edit);
        best = better;
        free.retain(|dial| {
            best.edit.moves(*dial)
                || strongest
                    .iter()
                    .take(MOST_DIALS)
                    .any(|strong| strong == dial)
        });
        if trials.spent() >= limit {
            break;
        }
    }
    let hits = best.hits();
    (best.edit, hits)
}

fn improve(trials: &mut Trials, model: &Model, centre: &Judged) -> Option<Judged> {
    let mut best = centre.clone();
    let mut tries = 0;
    for guess in model
        .proposals(trials, centre)
        .into_iter()
        .take(TRIES + MOST_REFUSED)
    {
        if tries == TRIES || (best.hits() && guess.cost >= best.cost) {
            break;
        }
        let Some(mut tried) = trials.judge(&guess.edit) else {
            continue;
        };
        tries += 1;
        for _ in 0..CORRECTIONS {
            let corrected = model.step(trials, &tried.reading, &(&tried).into(), |dial| {
                tried.edit.moves(dial)
            });
            let promising = corrected.filter(|guess| guess.cost < best.cost);
            match promising.and_then(|guess| trials.judge(&guess.edit)) {
                Some(judged) if judged.cost < tried.cost => tried = judged,
                _ => break,
            }
        }
        if tried.cost < best.cost {
            best = tried;
        }
    }
    (best.cost < centre.cost).then_some(best)
}

/// Gets off a plateau: every dial to its top, every dial to its bottom, then dials turned by lot.
fn leap(trials: &mut Trials, free: &[usize], from: &Judged) -> Option<Judged> {
    if from.hits() || free.len() < 2 {
        return None;
    }
    let dials = trials.dials();
    let mut lots = Xoshiro256PlusPlus::seed_from_u64(trials.lab.seed);
    let leap = |number: u32| {
        free.iter().fold(from.edit.clone(), |edit, &dial| {
            let now = edit.at(dial, dials);
            let top = dials[dial].values.len() - 1;
            let choices = [top, 0, now.midpoint(top), now / 2, now, now];
            let choice = if number < 4 {
                number
            } else {
                lots.random_range(0..6)
            };
            edit.with(dial, choices[choice as usize], dials)
        })
    };
    let edits: Vec<Edit> = (0..LEAPS).map(leap).collect();
    let readings = trials.roughly(&edits);
    let costed = edits
        .iter()
        .zip(readings)
        .filter(|(edit, _)| **edit != from.edit)
        .filter_map(|(edit, reading)| {
            let reading = reading?;
            Some((
                trials.cost(&reading, reading.means.iter().copied(), edit.bulk(dials)),
                edit,
            ))
        });
    let (_, edit) = costed.min_by(|a, b| a.0.total_cmp(&b.0))?;
    trials.judge(edit).filter(|judged| judged.cost < from.cost)
}
