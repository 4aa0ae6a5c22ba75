//! A game in which the sides draw their plans by lot, in secret, before each playing.

use crate::dice::{Chance, Dice, Draw, Streams, fresh_seed};
use crate::figure::Figure;
use crate::forms::Forms;
use crate::game::{
    Advise, Course, Description, Detail, Firing, Foresee, Game, Layout, Luck, Metric, Narrate,
    Overruling, Pair, Plan, Play, Playouts, Print, Replay, Stake, Totals,
};
use crate::moves::{Advice, Decision, Move};
use crate::params::{Params, Reader};
use crate::table::{Cell, Table};
use crate::tabletop::Tabletop;
use crate::words::capital;
use crate::{Problem, Result};
use std::sync::Arc;

/// Keeps the lots apart from the game's own dice.
const LOTS: u64 = u64::from_be_bytes(*b"choosing");

/// One side's plans, each with its percentage of the games.
#[derive(Clone)]
pub struct Lot {
    /// The side's table, such as `british`.
    pub side: String,
    pub plans: Vec<(String, f64)>,
}

/// Each way of taking one plan from each lot, the last lot's changing fastest.
pub(crate) fn every_pairing(lots: &[Lot]) -> Vec<Vec<usize>> {
    let mut pairings = vec![Vec::new()];
    for lot in lots {
        let mut longer = Vec::new();
        for so_far in &pairings {
            longer.extend((0..lot.plans.len()).map(|plan| [&so_far[..], &[plan]].concat()));
        }
        pairings = longer;
    }
    pairings
}

pub struct Mix {
    layout: Layout,
    lots: Vec<Lot>,
    /// For each lot, the top of each plan's band on one roll.
    bands: Vec<Vec<Chance>>,
    /// The last lot's plan changes fastest.
    pairings: Vec<Arc<dyn Game>>,
    /// The commonest pairing, which speaks for them all.
    usual: Arc<dyn Game>,
    stream: u32,
}

impl Mix {
    /// From every pairing of the lots' plans, the last lot's changing fastest. A mix of mixes needs
    /// another `stream` than theirs, which is 0, or both would go by the same roll.
    pub fn new(lots: Vec<Lot>, pairings: Vec<Arc<dyn Game>>, stream: u32) -> Result<Self> {
        let commonest = |place, Lot { plans, .. }: &Lot| {
            let most = (0..plans.len())
                .rev()
                .max_by(|&a, &b| plans[a].1.total_cmp(&plans[b].1));
            place * plans.len() + most.unwrap_or(0)
        };
        let usual = Arc::clone(&pairings[lots.iter().fold(0, commonest)]);
        let mut layout = usual.layout().clone();
        for other in pairings.iter().map(|game| game.layout()) {
            let is_same =
                |(a, b): (&Metric, &Metric)| a.name == b.name && a.denominator == b.denominator;
            if other.width() != layout.width()
                || !layout.metrics.iter().zip(&other.metrics).all(is_same)
            {
                return Err(
                    Problem::new("the plans of this mix have different kinds of result")
                        .help("play them one at a time with `playtest compare`"),
                );
            }
            for (ours, Detail { range, .. }) in layout.details.iter_mut().zip(&other.details) {
                ours.range =
                    *ours.range.start().min(range.start())..=*ours.range.end().max(range.end());
            }
            layout
                .laws
                .iter_mut()
                .zip(&other.laws)
                .for_each(|(ours, law)| ours.most = ours.most.max(law.most));
            // Counts that are laid out differently cannot be added, so then there are none.
            layout.counters *= usize::from(other.counters == layout.counters);
            for (ours, Metric { range, .. }) in layout.metrics.iter_mut().zip(&other.metrics) {
                layout.counters *= usize::from(ours.range == *range);
                ours.range =
                    *ours.range.start().min(range.start())..=*ours.range.end().max(range.end());
            }
        }
        let bands = lots.iter().map(|Lot { plans, .. }| {
            let up_to = |end: usize| plans[..end].iter().map(|(_, share)| share).sum::<f64>();
            (1..=plans.len())
                .map(|end| Chance::percent(up_to(end) / up_to(plans.len()) * 100.0))
                .collect()
        });
        Ok(Self {
            layout,
            bands: bands.collect(),
            lots,
            pairings,
            usual,
            stream,
        })
    }

    /// The plan that each lot gives, from the seed that is kept for lots.
    fn drawn(&self, seed: u64, game: u64) -> impl Iterator<Item = usize> {
        let mut rolls = Dice::new(seed, game).stream(self.stream, 0);
        self.bands.iter().map(move |bands| {
            let roll = rolls.draw();
            bands.iter().take_while(|top| !top.covers(roll)).count()
        })
    }

    fn pairing(&self, seed: u64, game: u64) -> &dyn Game {
        let drawn = self.drawn(seed, game).zip(&self.bands);
        &*self.pairings[drawn.fold(0, |place, (plan, bands)| place * bands.len() + plan)]
    }

    /// "British plan", or "Policy" where there is one side.
    fn title(&self, lot: &Lot) -> String {
        capital(&lot.side) + if self.lots.len() > 1 { " plan" } else { "" }
    }
}

impl Play for Mix {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn play(&self, seed: u64, first: u64, rows: &mut [i64], counts: Option<&mut [u64]>) {
        let lots = fresh_seed(seed, LOTS);
        let mut counts = counts.filter(|counts| !counts.is_empty());
        for (row, game) in rows.chunks_mut(self.layout.width()).zip(first..) {
            self.pairing(lots, game)
                .play(seed, game, row, counts.as_deref_mut());
        }
    }

    fn play_noting_luck(&self, seed: u64, first: u64, rows: &mut [i64], luck: &mut [Luck]) {
        let lots = fresh_seed(seed, LOTS);
        let rows = rows.chunks_mut(self.layout.width());
        for ((row, luck), game) in rows.zip(luck.chunks_mut(1)).zip(first..) {
            self.pairing(lots, game)
                .play_noting_luck(seed, game, row, luck);
        }
    }

    fn slowness(&self) -> u64 {
        let each = self.pairings.iter().map(|game| game.slowness());
        each.max().unwrap_or(1)
    }
}

impl Pair for Mix {
    fn plan(&self, side: usize) -> Plan {
        self.usual.plan(side)
    }

    fn read_plan(&self, side: usize, reader: &Reader) -> Result<Plan> {
        self.usual.read_plan(side, reader)
    }

    /// The side gives up its lot, and the other keeps its own.
    fn with_plan(&self, side: usize, plan: &Plan) -> Arc<dyn Game> {
        let mut lots = self.lots.clone();
        lots[side].plans = vec![(String::new(), 100.0)];
        let pairings = every_pairing(&self.lots).into_iter().zip(&self.pairings);
        let pairings = pairings
            .filter(|(plans, _)| plans[side] == 0)
            .map(|(_, game)| game.with_plan(side, plan));
        let mix = Self::new(lots, pairings.collect(), self.stream);
        Arc::new(mix.expect("a plan does not change the kinds of result"))
    }
}

impl Narrate for Mix {
    fn replay(&self, seed: u64, game: u64) -> Replay {
        let lots = fresh_seed(seed, LOTS);
        let mut replay = self.pairing(lots, game).replay(seed, game);
        let drawn = self
            .lots
            .iter()
            .zip(self.drawn(lots, game))
            .filter(|(lot, _)| lot.plans.len() > 1);
        let told = |(lot, plan): (&Lot, usize)| {
            format!(
                "{} drawn by lot: {}.",
                self.title(lot),
                lot.plans[plan].0.replace('_', " ")
            )
        };
        let lines: Vec<_> = drawn.map(told).collect();
        replay
            .story
            .extend((!lines.is_empty()).then(|| lines.join(" ")));
        if let Some(first) = replay.chapters.first_mut() {
            first.lines.splice(..0, lines);
        }
        replay
    }

    fn variants(&self) -> Vec<Vec<(String, crate::params::Value)>> {
        self.usual.variants()
    }

    fn describe(&self, totals: &Totals, variants: &[Totals]) -> Description {
        let mut account = if self.layout.counters == self.usual.layout().counters {
            self.usual.describe(totals, variants)
        } else {
            let why = "The plans of this mix differ too much to be charted together; run each alone for that.";
            Description {
                sentences: vec![why.to_owned()],
                ..Description::default()
            }
        };
        let mut table = Table::new("lots", "Drawn by lot", &["For", "Name", "Chance"]);
        for lot in self.lots.iter().filter(|lot| lot.plans.len() > 1) {
            table.rows.extend(lot.plans.iter().map(|(name, share)| {
                let chance = Cell::number(
                    share / 100.0,
                    format!("{}%", (share * 100.0).round() / 100.0),
                );
                vec![Cell::text(self.title(lot)), Cell::text(name), chance]
            }));
        }
        account
            .tables
            .extend((!table.rows.is_empty()).then_some(table));
        account
    }

    fn rolls(&self, counts: &[u64]) -> Vec<Firing> {
        if self.layout.counters == 0 {
            Vec::new()
        } else {
            self.usual.rolls(counts)
        }
    }

    fn firings(&self, counts: &[u64]) -> Vec<Firing> {
        if self.layout.counters == 0 {
            Vec::new()
        } else {
            self.usual.firings(counts)
        }
    }
}

impl Print for Mix {
    fn printed(&self, params: &Params) -> Vec<Table> {
        self.usual.printed(params)
    }

    fn book(&self, params: &Params) -> Option<crate::book::Book> {
        self.usual.book(params)
    }

    fn lexicon(&self) -> Option<&dyn crate::wording::Lexicon> {
        self.usual.lexicon()
    }

    fn house_rules(&self, params: &Params) -> Vec<crate::wording::HouseRule> {
        self.usual.house_rules(params)
    }

    fn built_in_rules(&self, params: &Params) -> Vec<crate::book::BuiltInRule> {
        self.usual.built_in_rules(params)
    }

    fn board(&self) -> Figure {
        self.usual.board()
    }

    fn players_map(&self) -> Option<Figure> {
        self.usual.players_map()
    }

    fn tabletop(&self, params: &Params) -> Tabletop {
        self.usual.tabletop(params)
    }

    fn forms(&self, params: &Params) -> Forms {
        self.usual.forms(params)
    }

    fn unrollable(&self, params: &Params) -> Vec<crate::game::Unrollable> {
        self.usual.unrollable(params)
    }
}

impl Advise for Mix {
    fn school(&self) -> Option<&dyn crate::learning::School> {
        self.usual.school()
    }

    fn moves(&self, side: usize, params: &Params) -> Vec<Move> {
        self.usual.moves(side, params)
    }

    fn openings(&self, side: usize, params: &Params) -> Vec<Move> {
        self.usual.openings(side, params)
    }

    fn routes(&self) -> Vec<(String, Move)> {
        self.usual.routes()
    }

    fn pinned(&self, side: usize) -> Move {
        self.usual.pinned(side)
    }

    fn decisions(&self, side: usize, params: &Params) -> Vec<Decision> {
        self.usual.decisions(side, params)
    }

    fn advice(&self, key: &str, params: &Params) -> Option<Advice> {
        self.usual.advice(key, params)
    }

    fn gain(&self, metric: usize, by: f64) -> Option<String> {
        self.usual.gain(metric, by)
    }
}

/// A game is judged as an umpire would, who knows which plans were drawn.
impl Foresee for Mix {
    fn course(&self, seed: u64, game: u64, playouts: Playouts) -> Option<Course> {
        let pairing = self.pairing(fresh_seed(seed, LOTS), game);
        pairing.course(seed, game, playouts)
    }

    fn stakes(&self, seed: u64, game: u64, playouts: u32) -> Vec<Stake> {
        let pairing = self.pairing(fresh_seed(seed, LOTS), game);
        pairing.stakes(seed, game, playouts)
    }

    fn overrulings(&self, seed: u64, game: u64, playouts: u32) -> Option<Vec<Overruling>> {
        let pairing = self.pairing(fresh_seed(seed, LOTS), game);
        pairing.overrulings(seed, game, playouts)
    }
}
