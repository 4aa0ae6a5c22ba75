//! Successive halving: every entrant gets a few games, and only the leaders get more.

use super::{Lab, Playable};
use crate::findings::Measured;
use engine::game::Layout;
use std::ops::ControlFlow;

/// Something to be raced. It may be several versions that stand or fall together, such as a number's two ends.
pub(crate) trait Entrant: Sync {
    fn versions(&self) -> usize {
        1
    }

    /// `None` if the game refuses it.
    fn game(&self, version: usize) -> Option<Playable>;
}

impl Entrant for Playable {
    fn game(&self, _version: usize) -> Option<Playable> {
        Some(self.clone())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Heat {
    /// How many of the leaders run in it.
    pub(crate) places: usize,
    pub(crate) games: u64,
    pub(crate) seed: u64,
}

/// An entrant, and how it did in the last heat that it ran.
pub(crate) struct Runner<E> {
    pub(crate) entrant: E,
    /// The number of that heat, from 0.
    pub(crate) heat: usize,
    /// How the incumbent played on the same dice, or with none the heat's first entrant. Differences are from this.
    pub(crate) incumbent: Measured,
    /// One for each version.
    pub(crate) played: Vec<Measured>,
}

impl<E> Runner<E> {
    /// How an entrant of one version played.
    pub(crate) fn result(&self) -> &Measured {
        &self.played[0]
    }
}

/// What a judge wants after a heat.
pub(crate) enum Next<E> {
    End,
    /// The `newcomers` run beside the leaders, and take none of their places.
    Heat {
        heat: Heat,
        newcomers: Vec<E>,
    },
}

struct HeatResults {
    incumbent: Measured,
    /// How each version of each entrant played, unless the game refused one of them.
    entrants: Vec<Option<Vec<Measured>>>,
}

impl Lab<'_> {
    /// A heat on these dice.
    pub(crate) fn heat(&self, places: usize, games: u64) -> Heat {
        Heat {
            places,
            games,
            seed: self.seed,
        }
    }

    /// Plays all the `field` once against the `incumbent`. Entrants that the game refuses drop out.
    pub(crate) fn run_once<E: Entrant>(
        &self,
        layout: &Layout,
        incumbent: Option<&Playable>,
        field: Vec<E>,
        games: u64,
    ) -> Vec<Runner<E>> {
        let heat = self.heat(field.len(), games);
        self.successive_halving(layout, incumbent, field, heat, |_| Next::End)
    }

    /// Successive halving by `heats` that are fixed beforehand. The `judge` may end it early.
    pub(crate) fn race<E: Entrant>(
        &self,
        layout: &Layout,
        incumbent: Option<&Playable>,
        field: Vec<E>,
        heats: &[Heat],
        mut judge: impl FnMut(&mut Vec<Runner<E>>) -> ControlFlow<()>,
    ) -> Vec<Runner<E>> {
        let mut heats = heats.iter().copied();
        let Some(first) = heats.next() else {
            return Vec::new();
        };
        self.successive_halving(layout, incumbent, field, first, |runners| {
            match (judge(runners), heats.next()) {
                (ControlFlow::Continue(()), Some(heat)) => Next::Heat {
                    heat,
                    newcomers: Vec::new(),
                },
                _ => Next::End,
            }
        })
    }

    /// Runs all the `field` against the `incumbent` in the `first` heat, and gives the standings at the
    /// end. After each heat the `judge` puts its runners in order, the best first, drops any that it
    /// likes, and says what follows. Entrants that the game refuses drop out. A later heat that a
    /// stop cuts short counts for nothing.
    pub(crate) fn successive_halving<E: Entrant>(
        &self,
        layout: &Layout,
        incumbent: Option<&Playable>,
        field: Vec<E>,
        first: Heat,
        mut judge: impl FnMut(&mut Vec<Runner<E>>) -> Next<E>,
    ) -> Vec<Runner<E>> {
        let mut standings: Vec<Runner<E>> = Vec::new();
        let mut heat = first;
        let mut newcomers = field;
        let mut leaders = 0;
        for number in 0.. {
            let going_on = standings[..leaders].iter().map(|runner| &runner.entrant);
            let running: Vec<&E> = going_on.chain(&newcomers).collect();
            let Some(results) = self.play_heat(layout, incumbent, &running, heat) else {
                break;
            };
            if number > 0 && self.watch.stopped() {
                break;
            }

            let going_on = standings.drain(..leaders).map(|runner| runner.entrant);
            let mut runners = Vec::new();
            for (entrant, played) in going_on.chain(newcomers).zip(results.entrants) {
                let Some(played) = played else { continue };
                runners.push(Runner {
                    entrant,
                    heat: number,
                    incumbent: results.incumbent.clone(),
                    played,
                });
            }
            let next = if runners.is_empty() {
                Next::End
            } else {
                judge(&mut runners)
            };
            let still_in = runners.len();
            // Those who have just run stand ahead of all who dropped out earlier.
            standings.splice(..0, runners);

            let Next::Heat {
                heat: next_heat,
                newcomers: joining,
            } = next
            else {
                break;
            };
            if still_in == 0 || self.watch.stopped() {
                break;
            }
            heat = next_heat;
            newcomers = joining;
            leaders = heat.places.min(still_in);
        }
        standings
    }

    /// `None` if the game refuses everyone.
    fn play_heat<E: Entrant>(
        &self,
        layout: &Layout,
        incumbent: Option<&Playable>,
        running: &[&E],
        heat: Heat,
    ) -> Option<HeatResults> {
        enum Arm<'a, E> {
            Incumbent(&'a Playable),
            Entrant { entrant: &'a E, version: usize },
        }
        let mut arms = Vec::from_iter(incumbent.map(Arm::Incumbent));
        for &entrant in running {
            arms.extend((0..entrant.versions()).map(|version| Arm::Entrant { entrant, version }));
        }
        let game = |arm: &Arm<E>| match *arm {
            Arm::Incumbent(game) => Some(game.clone()),
            Arm::Entrant { entrant, version } => entrant.game(version),
        };
        let lab = Lab {
            seed: heat.seed,
            ..*self
        };
        let played = lab.play(layout, &arms, game, 0..heat.games);

        let first_accepted = played.iter().flatten().next()?.clone();
        let mut played = played.into_iter().skip(usize::from(incumbent.is_some()));
        let mut entrants = Vec::new();
        for entrant in running {
            let versions: Vec<_> = played.by_ref().take(entrant.versions()).collect();
            entrants.push(versions.into_iter().collect());
        }
        Some(HeatResults {
            incumbent: first_accepted,
            entrants,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::playable;
    use crate::toy::raid;

    struct Air(u32);

    impl Entrant for Air {
        fn game(&self, _version: usize) -> Option<Playable> {
            playable(&raid(&[&format!("hazards.air={}", self.0)]))
        }
    }

    #[test]
    fn only_the_leaders_get_more_games_and_the_refused_get_none() {
        let played = Default::default();
        let lab = Lab::new(1, &(), &played);
        let incumbent = Air(20).game(0).unwrap();
        // With its patrols, air of 95 comes to over 100%. There are more entrants than are built at once.
        let field = [95].into_iter().chain((1..=40).rev()).map(Air).collect();
        let heats = [
            lab.heat(usize::MAX, 200),
            lab.heat(3, 1_000),
            lab.heat(1, 5_000),
        ];
        let standings = lab.race(
            incumbent.layout(),
            Some(&incumbent),
            field,
            &heats,
            |runners| {
                runners.sort_by(|a, b| {
                    b.played[0].metrics[0]
                        .mean
                        .total_cmp(&a.played[0].metrics[0].mean)
                });
                ControlFlow::Continue(())
            },
        );
        assert!(standings.iter().map(|it| it.entrant.0).eq(1..=40));
        assert_eq!(
            [0, 1, 2, 3].map(|place| standings[place].played[0].games),
            [5_000, 1_000, 1_000, 200]
        );
        assert_eq!(
            lab.spent(),
            (40 + 2) * 200 + (3 + 1) * 1_000 + (1 + 1) * 5_000
        );
        assert!((standings[0].played[0].difference(0).mean - 0.19 * 0.8 * 0.95).abs() < 0.005);
    }
}
