//! Racing: every entrant gets a few games, and only the leaders get more.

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
    fn game(&self, _: usize) -> Option<Playable> {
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
    pub(crate) heat: usize,
    /// The holder on the same dice, or with none the heat's first entrant. Differences are from this.
    pub(crate) held: Measured,
    /// One for each version.
    pub(crate) played: Vec<Measured>,
}

impl Lab<'_> {
    /// Heats of so many places and games, all on these dice.
    pub(crate) fn heats<const N: usize>(&self, sizes: [(usize, u64); N]) -> [Heat; N] {
        sizes.map(|(places, games)| Heat {
            places,
            games,
            seed: self.seed,
        })
    }

    /// Runs the `heats` against the `holder`, and gives the standings. After each, `judge` puts its runners in order,
    /// the best first, drops any that it likes, and may end the race. Entrants that the game refuses
    /// drop out. A later heat that a stop cuts short counts for nothing.
    pub(crate) fn race<E: Entrant>(
        &self,
        like: &Layout,
        holder: Option<&Playable>,
        mut field: Vec<E>,
        heats: &[Heat],
        mut judge: impl FnMut(&mut Vec<Runner<E>>) -> ControlFlow<()>,
    ) -> Vec<Runner<E>> {
        let (mut standings, mut still_in) = (Vec::<Runner<E>>::new(), 0);
        for (
            heat,
            &Heat {
                places,
                games,
                seed,
            },
        ) in heats.iter().enumerate()
        {
            let places = places.min(still_in);
            let running: Vec<&E> = field
                .iter()
                .chain(standings[..places].iter().map(|it| &it.entrant))
                .collect();
            let versions = running
                .iter()
                .flat_map(|&it| (0..it.versions()).map(move |at| Some((it, at))));
            let versions: Vec<_> = holder.map(|_| None).into_iter().chain(versions).collect();
            let game = |it: &Option<(&E, usize)>| {
                it.map_or(holder.cloned(), |(entrant, at)| entrant.game(at))
            };
            let played = Lab { seed, ..*self }.play(like, &versions, game, 0..games);
            let Some(held) = played.iter().flatten().next().cloned() else {
                break;
            };
            if heat > 0 && self.watch.stopped() {
                break;
            }
            let mut played = played.into_iter().skip(usize::from(holder.is_some()));
            let runner = |entrant: E| {
                let own: Vec<_> = played.by_ref().take(entrant.versions()).collect();
                Some(Runner {
                    entrant,
                    heat,
                    held: held.clone(),
                    played: own.into_iter().collect::<Option<_>>()?,
                })
            };
            let ran = field
                .drain(..)
                .chain(standings.drain(..places).map(|it| it.entrant));
            let mut runners: Vec<_> = ran.filter_map(runner).collect();
            let is_over =
                runners.is_empty() || judge(&mut runners).is_break() || self.watch.stopped();
            still_in = runners.len();
            standings.splice(..0, runners);
            if is_over || still_in == 0 {
                break;
            }
        }
        standings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::playable;
    use crate::toy::raid;

    struct Air(u32);

    impl Entrant for Air {
        fn game(&self, _: usize) -> Option<Playable> {
            playable(&raid(&[&format!("hazards.air={}", self.0)]))
        }
    }

    #[test]
    fn only_the_leaders_get_more_games_and_the_refused_get_none() {
        let played = Default::default();
        let (lab, holder) = (Lab::new(1, &(), &played), Air(20).game(0).unwrap());
        // With its patrols, air of 95 comes to over 100%. There are more entrants than are built at once.
        let field = [95].into_iter().chain((1..=40).rev()).map(Air).collect();
        let heats = lab.heats([(usize::MAX, 200), (3, 1_000), (1, 5_000)]);
        let standings = lab.race(holder.layout(), Some(&holder), field, &heats, |runners| {
            runners.sort_by(|a, b| {
                b.played[0].metrics[0]
                    .mean
                    .total_cmp(&a.played[0].metrics[0].mean)
            });
            ControlFlow::Continue(())
        });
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
