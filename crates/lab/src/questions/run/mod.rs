//! How does it play? One scenario, many games.

mod precision;

use super::{Question, TakeRows};
use crate::findings::{self, Found};
use crate::input::Input;
use crate::play::{Lab, edited, no_totals, playable};
use engine::Result;
use engine::game::{Description, Totals};
use engine::scenario::Built;
use precision::Margins;
use rayon::prelude::*;
use std::ops::Range;

/// Games whose rows are held at once.
const BLOCK: u64 = 1 << 14;
/// Each of a game's variants gets one game for so many of the run's, within these limits.
const GAMES_A_VARIANT_GAME: u64 = 100;
const FEWEST_VARIANT_GAMES: u64 = 1_000;
const MOST_VARIANT_GAMES: u64 = 10_000;

pub(super) struct Run {
    built: Built,
    /// With any margins, the most to play.
    games: u64,
    margins: Margins,
    extras: bool,
    /// Whether the game's own sentences, tables and charts are wanted.
    is_described: bool,
}

/// Stretches of rows, each with the number of its first game, in order.
type Block = Vec<(u64, Vec<i64>)>;

impl Run {
    pub(super) fn new(ask: &request::Run, input: &mut Input) -> Result<Self> {
        let (built, usual) = input.built(&ask.scenario)?;
        let margins = Margins::parse(
            &ask.precision,
            built.game.layout(),
            input.request.games.is_some(),
        )?;
        let games = input.games_or(
            margins
                .usual_cap()
                .map_or(usual.run, |cap| input.slowed(cap)),
        );
        Ok(Self {
            built,
            games,
            margins,
            extras: ask.extras,
            is_described: true,
        })
    }

    fn block(&self, lab: &Lab, games: Range<u64>) -> (Totals, Block) {
        let game = &*self.built.game;
        let new = || (no_totals(game, true), Block::new());
        let add = |(totals, block): &mut (Totals, Block), chunk: Range<u64>| {
            let mut rows = Vec::new();
            lab.play_into(game, chunk.clone(), totals, &mut rows);
            block.push((chunk.start, rows));
        };
        let (mut all, mut whole) = new();
        for (totals, block) in lab.share_out(games, 1, new, add) {
            all.merge(&totals);
            whole.extend(block);
        }
        whole.sort_unstable_by_key(|(first, _)| *first);
        (all, whole)
    }

    /// How the game's variants go on the first of the run's dice, up to one that it refuses. A stop leaves none.
    fn variants(&self, lab: &Lab, played: u64) -> Vec<Totals> {
        if lab.watch.stopped() {
            return Vec::new();
        }
        let games = (played / GAMES_A_VARIANT_GAME)
            .clamp(FEWEST_VARIANT_GAMES, MOST_VARIANT_GAMES)
            .min(played);
        // They are soon played, and are no part of the games that were asked for.
        let unwatched = Lab { watch: &(), ..*lab };
        let edits = self.built.game.variants();
        let play = |edit: &Vec<_>| {
            let game = playable(&edited(&self.built.scenario, edit))?;
            Some(unwatched.totals(&*game, 0..games, false))
        };
        let played: Vec<_> = edits.par_iter().map(play).collect();
        played.into_iter().map_while(|totals| totals).collect()
    }

    /// Plays on, `most` games at a time, until the games run out, the margins are settled or the watcher stops.
    fn in_batches(
        &self,
        lab: &Lab,
        most: u64,
        mut play: impl FnMut(Range<u64>) -> Totals,
    ) -> Found {
        let Built { game, params, .. } = &self.built;
        let layout = game.layout();
        let mut check = self.margins.next_check(0);
        let mut totals = Totals::new(layout);
        lab.watch.expect("Playing", self.games);
        while totals.games == 0 || (totals.games < self.games && !lab.watch.stopped()) {
            totals.merge(&play(
                totals.games..check.min(self.games).min(totals.games.saturating_add(most)),
            ));
            if totals.games == check && self.margins.are_settled(layout, &totals) {
                break;
            } else if totals.games == check {
                check = self.margins.next_check(check);
            }
        }
        let mut account = match self.is_described {
            true => game.describe(&totals, &self.variants(lab, totals.games)),
            false => Description::default(),
        };
        account.extras.retain(|_| self.extras);
        Found::Run(Box::new(findings::Run {
            games: totals.games,
            metrics: totals.estimates(layout),
            margins: self.margins.verdicts(layout, &totals),
            account,
            extras: self.extras.then(|| (game.printed(params), game.board())),
            players_map: self.extras.then(|| game.players_map()).flatten(),
            rules: self.built.resolved_toml(),
        }))
    }
}

impl Question for Run {
    fn games(&self) -> u64 {
        self.games
    }

    fn want_figures_alone(&mut self) {
        self.is_described = false;
    }

    fn answer(&self, lab: &Lab) -> Found {
        self.in_batches(lab, u64::MAX, |games| {
            lab.totals(&*self.built.game, games, self.is_described)
        })
    }

    fn answer_with_rows(&self, lab: &Lab, take: TakeRows) -> Found {
        let mut hand_over =
            |block: Block| block.iter().for_each(|(first, rows)| take(*first, rows));
        let mut waiting = Block::new();
        let found = self.in_batches(lab, BLOCK, |games| {
            // One block is written while the next is played.
            let earlier = std::mem::take(&mut waiting);
            let ((), (totals, block)) =
                rayon::join(|| hand_over(earlier), || self.block(lab, games));
            waiting = block;
            totals
        });
        hand_over(waiting);
        found
    }
}
