//! Climbing from a policy to better ones. Moves are raced, so that poor ones get few games.

use super::pace::{FINALISTS, Pace, THINNING, luck};
use super::{Hunt, Trial};
use crate::findings::Measured;
use crate::play::{Entrant, Playable};
use engine::estimate::Estimate;
use engine::moves::Move;
use engine::params::is_within;
use engine::scenario::Built;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::collections::{HashMap, HashSet};

/// A lead of so many half-widths wins without the longer heats.
const RUNAWAY: f64 = 3.0;
/// When every test has been tried in vain, it is tried again with another number, up to so many times.
const PASSES: usize = 4;
/// Moves are put together once the field is down to so many.
const FEW: usize = 48;

type Runner<'t> = crate::play::Runner<Trial<'t>>;

pub(super) struct Climber {
    pub(super) best: Built,
    /// Goes up whenever every move deserves another try: after a step, a brisk look, or a pass.
    height: usize,
    /// How often it has run out of moves since its last step.
    pass: usize,
    /// For each move that has run: how often, and at what height it last did.
    tried: HashMap<String, (usize, usize)>,
    /// The runners-up of the last round.
    leads: Vec<Move>,
}

impl Climber {
    pub(super) fn new(best: Built) -> Self {
        Self {
            best,
            height: 0,
            pass: 0,
            tried: HashMap::new(),
            leads: Vec::new(),
        }
    }

    /// At most `count` of the `moves` that have not run at this height: the least tried first, then
    /// by turns among their keys, and for each key by a lot that favours the earlier.
    fn draw(&mut self, moves: Vec<Move>, count: usize, lots: &mut Xoshiro256PlusPlus) -> Vec<Move> {
        let mut families = indexmap::IndexMap::<_, Vec<_>>::new();
        for change in moves {
            let name = format!("{change:?}");
            let (times, height) = self.tried.get(&name).copied().unwrap_or((0, usize::MAX));
            if height != self.height {
                let family = families.entry(change.keys().next().cloned()).or_default();
                family.push((
                    times,
                    lots.random_range(0..(family.len() as u32 + 8) << 8),
                    name,
                    change,
                ));
            }
        }
        let mut all = Vec::new();
        for mut family in families.into_values() {
            family.sort_by_key(|it| (it.0, it.1));
            let turns = family.into_iter().zip(0_usize..);
            all.extend(turns.map(|((times, _, name, change), turn)| {
                ((times, turn, lots.random::<u32>()), name, change)
            }));
        }
        all.sort_by_key(|it| it.0);
        let is_new = |((times, ..), name, change): ((usize, usize, u32), String, Move)| {
            let now = (times + 1, self.height);
            (self.tried.insert(name, now) != Some(now)).then_some(change)
        };
        all.into_iter().filter_map(is_new).take(count).collect()
    }
}

impl Entrant for Climber {
    fn game(&self, _: usize) -> Option<Playable> {
        Some(self.best.game.clone())
    }
}

impl Hunt<'_> {
    /// Goes on `until` the search has spent so many games, or every move has been tried in vain.
    pub(super) fn climb(&self, climber: &mut Climber, loans: &[Move], invents: bool, until: u64) {
        let (search, pace) = (
            self.search,
            if invents {
                self.pace
            } else {
                self.pace.brisk()
            },
        );
        while self.lab.spent() < until && !self.lab.watch.stopped() {
            let mut lots = Xoshiro256PlusPlus::seed_from_u64(self.dice().seed);
            let invented = if invents {
                search.invented(&climber.best, climber.pass)
            } else {
                Vec::new()
            };
            let room = pace.field() - invented.len().min(pace.field() * 2 / 3);
            let mut field = climber.draw(search.plain(&climber.best, loans), room, &mut lots);
            field.extend(climber.draw(invented, pace.field() - field.len(), &mut lots));
            if field.is_empty() && invents && climber.pass < PASSES {
                (climber.height, climber.pass) = (climber.height + 1, climber.pass + 1);
                continue;
            } else if field.is_empty() {
                return;
            }
            let before = self.lab.spent();
            let (better, leads) = self.round(
                &climber.best,
                field,
                std::mem::take(&mut climber.leads),
                pace,
            );
            climber.leads = leads;
            if let Some(better) = better {
                (climber.best, climber.height, climber.pass) =
                    (search.pinned(better), climber.height + 1, 0);
            } else if !invents || self.lab.spent() == before {
                climber.height += 1;
                return;
            }
        }
    }

    /// A policy that beats `holder`, if the `field` or the last round's `leads` make one; and the new leads.
    fn round(
        &self,
        holder: &Built,
        field: Vec<Move>,
        mut leads: Vec<Move>,
        pace: Pace,
    ) -> (Option<Built>, Vec<Move>) {
        let (goal, side) = (&self.search.goal, self.search.side);
        let trial = |change| Trial {
            from: holder,
            side,
            change,
        };
        let (mut field, mut is_joined): (Vec<_>, _) =
            (field.into_iter().map(trial).collect(), false);
        let mut runners_up = Vec::new();
        loop {
            let entered = field.len();
            let is_final = is_joined && entered <= FINALISTS;
            let games = if is_final {
                pace.last
            } else {
                pace.games(entered)
            };
            let mut runners = self.leaders(self.heat(holder, field, games), pace);
            let Some(first) = runners.first() else {
                return (None, runners_up);
            };
            let gain = goal.gain(&first.played[0]);
            let [ours, theirs] =
                [&first.played[0], &first.held].map(|it| goal.demerit(&it.metrics, 1.0).breach);
            let runs_away = is_joined && ours == 0.0 && gain.mean > RUNAWAY * gain.half_width();
            // A doubtful gain is taken, since what proves idle is taken out again at the end.
            let gains =
                gain.mean > (gain.half_width() / 2.0).max(luck(&first.held, goal.metric) / 4.0);
            if (runs_away && gains) || (is_final && (ours < theirs || (ours == theirs && gains))) {
                let winner = runners.swap_remove(0).entrant;
                runners_up.retain(|lead| !clash(lead, &winner.change));
                return (winner.built(), runners_up);
            } else if is_final {
                return (None, Vec::new());
            }
            let places = (entered / THINNING).max(FINALISTS);
            let mut more = std::mem::take(&mut leads);
            if !is_joined && places <= FEW && more.is_empty() {
                (is_joined, runners_up) = (true, self.best_of_each_key(&runners));
                more = self.together(&runners, pace);
                more.truncate(places.max(FEW / THINNING));
            }
            runners.truncate(places);
            field = runners
                .into_iter()
                .map(|it| it.entrant)
                .chain(more.into_iter().map(trial))
                .collect();
        }
    }

    /// The most promising first, taken by turns on a strict and on a forgiving view of the limits.
    /// Of those that played alike only the plainest goes on, and none that played like the holder.
    fn leaders<'t>(&self, mut runners: Vec<Runner<'t>>, pace: Pace) -> Vec<Runner<'t>> {
        let goal = &self.search.goal;
        let bits = |played: &Measured| {
            played
                .metrics
                .iter()
                .map(|it| it.mean.to_bits())
                .collect::<Vec<_>>()
        };
        let mut seen: HashSet<_> = runners
            .first()
            .map(|it| bits(&it.held))
            .into_iter()
            .collect();
        runners.sort_by_cached_key(|it| format!("{:?}", it.entrant.change).len());
        runners.retain(|it| seen.insert(bits(&it.played[0])));
        // In a short heat, a move that changes many games has the more to show in a longer one.
        let hope = if runners.len() > FINALISTS { 0.4 } else { 0.0 };
        let orders = [true, false].map(|is_strict| {
            let view = |at: usize| {
                let played = &runners[at].played[0];
                let mut demerit = goal.demerit(
                    &played.metrics,
                    if is_strict {
                        pace.caution(played)
                    } else {
                        -1.0
                    },
                );
                demerit.loss -= hope * goal.gain(played).half_width();
                demerit
            };
            let mut order: Vec<_> = (0..runners.len()).collect();
            order.sort_by(|&a, &b| view(a).order(&view(b)));
            order
        });
        let mut runners: Vec<_> = runners.into_iter().map(Some).collect();
        orders[0]
            .iter()
            .zip(&orders[1])
            .flat_map(|(&a, &b)| [a, b])
            .filter_map(|at| runners[at].take())
            .collect()
    }

    /// Of the moves that seem to gain, the first that touches each key.
    fn best_of_each_key(&self, runners: &[Runner]) -> Vec<Move> {
        let mut best: Vec<Move> = Vec::new();
        for Runner {
            entrant: Trial { change, .. },
            played,
            ..
        } in runners
        {
            let gain = self.search.goal.gain(&played[0]);
            if gain.mean > gain.half_width() / 2.0 && !best.iter().any(|other| clash(other, change))
            {
                best.push(change.clone());
            }
        }
        best
    }

    /// Moves that would be good together if their effects added up: the best two, three and more
    /// gains at once, and under limits the best pairs, which can trade along one.
    fn together(&self, runners: &[Runner], pace: Pace) -> Vec<Move> {
        let joined = |moves: &[&Move]| Move {
            drop: moves.iter().flat_map(|it| it.drop.clone()).collect(),
            set: moves.iter().flat_map(|it| it.set.clone()).collect(),
        };
        let (goal, gains) = (&self.search.goal, self.best_of_each_key(runners));
        let (gains, mut pairs): (Vec<_>, _) = (gains.iter().collect(), Vec::new());
        for (place, first) in runners
            .iter()
            .enumerate()
            .filter(|_| !goal.limits.is_empty())
        {
            for second in runners[..place]
                .iter()
                .filter(|it| !clash(&it.entrant.change, &first.entrant.change))
            {
                let add = |(metric, at): (usize, &Estimate)| {
                    let by = second.played[0].difference(metric).mean;
                    Estimate {
                        mean: at.mean + by,
                        low: at.low + by,
                        high: at.high + by,
                    }
                };
                let expected: Vec<_> = first.played[0]
                    .metrics
                    .iter()
                    .enumerate()
                    .map(add)
                    .collect();
                let demerit = goal.demerit(&expected, pace.caution(&first.held));
                pairs.push((demerit, [first, second].map(|it| &it.entrant.change)));
            }
        }
        pairs.sort_by(|a, b| a.0.order(&b.0));
        let mut keys = HashSet::new();
        pairs.retain(|(_, pair)| keys.insert(pair.map(|change| change.keys().next())));
        let runs = [2, 3, 4, 6, 9]
            .into_iter()
            .filter_map(|count| gains.get(..count));
        runs.chain(pairs.iter().map(|(_, pair)| &pair[..]))
            .map(joined)
            .collect()
    }
}

fn clash(a: &Move, b: &Move) -> bool {
    a.keys()
        .any(|a| b.keys().any(|b| is_within(a, b) || is_within(b, a)))
}
