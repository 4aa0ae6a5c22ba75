//! The checked game, and its side of the [`Game`] trait.

use crate::facts::Facts;
#[cfg(target_arch = "x86_64")]
use crate::lanes::Avx2;
use crate::lanes::{Lanes, Portable};
use crate::men::Men;
use crate::note::Observer;
use crate::play::Breakout;
use crate::policy::{Policy, Share};
use crate::results::{self, Counters, Tally};
use crate::route::{self, Dangers, Route, Step};
use crate::rules::Rules;
use crate::rules::events::Events;
use crate::rules::scoring::Scoring;
use crate::rules::terrain::Hazard;
use engine::Result;
use engine::dice::Dice;
use engine::figure::Figure;
use engine::game::{Description, Firing, Game, Layout, Replay, Totals};
use engine::params::{Params, Reader, Value};
use engine::table::Table;

/// Meetings with each hazard from which the safest route judges it.
const TRIALS: u64 = 400;

pub(crate) struct Sittang {
    pub(crate) rules: Rules,
    pub(crate) events: Events,
    pub(crate) scoring: Scoring,
    pub(crate) policy: Policy,
    /// One for each of the policy's ways.
    pub(crate) routes: Vec<Route>,
    pub(crate) start: Step,
    /// The game ends when none of these is left.
    pub(crate) needed: Men,
    /// Whether carrying a weapon changes a man's energy.
    pub(crate) weapons_matter: bool,
    pub(crate) counters: Counters,
    layout: Layout,
}

impl Sittang {
    pub(crate) fn read(reader: &Reader) -> Result<Self> {
        let rules = Rules::read(reader)?;
        let given = |effect: &str| {
            reader.names("events").iter().any(|it| reader.has(&format!("events.{it}.{effect}")))
        };
        let facts = Facts::new(&rules, given);
        let events = Events::read(reader, &rules, &facts)?;
        let scoring = Scoring::read(reader, &rules, &events)?;
        let policy = Policy::read(reader, &rules, &facts)?;
        crate::rules::warnings::warn(reader, &rules, &policy);
        let marches =
            rules.ground.terrains.iter().flat_map(|terrain| [terrain.march(false), terrain.march(true)]);
        let weapons_weigh = marches.into_iter().any(|march| march.lmg_extra + march.launcher_extra > 0);
        let counters = Counters::new(&rules, &events, &scoring);
        let mut game = Self {
            layout: results::layout(&rules, &events, &scoring, counters.len()),
            counters,
            needed: if rules.rulings.march_on_without_officer {
                Men::platoon(rules.men)
            } else {
                Men::OFFICER
            },
            weapons_matter: weapons_weigh || policy.may_share(Share::Gunner),
            routes: Vec::new(),
            start: Step::default(),
            rules,
            events,
            scoring,
            policy,
        };
        let night = game.policy.nights;
        game.routes =
            game.policy.ways.iter().map(|way| way.plan(&game.rules, night, || game.dangers())).collect();
        game.start = game.routes[0].at(game.rules.map.start());
        Ok(game)
    }

    /// Tries each hazard on a fresh platoon under this policy, with dice that no game uses, so
    /// that the safest route follows every number of the rules without a second model of them.
    fn dangers(&self) -> Dangers {
        let loss = |hazard: Hazard, cover: bool| {
            let trial = |trial: u64| {
                let mut nobody = None::<Tally>;
                let mut breakout = Breakout::new(self, Dice::new(u64::MAX, !trial), Portable, &mut nobody);
                breakout.platoon.day = 1;
                breakout.meet(hazard, cover, false);
                self.rules.men + 1 - breakout.platoon.walkers().count()
            };
            f64::from((0..TRIALS).map(trial).sum::<u32>()) / (TRIALS as f64 * f64::from(self.rules.men + 1))
        };
        Dangers(Hazard::ALL.map(|hazard| [loss(hazard, false), loss(hazard, true)]))
    }

    pub(crate) fn batch(
        &self,
        lanes: impl Lanes,
        seed: u64,
        first: u64,
        rows: &mut [i64],
        observer: &mut impl Observer,
    ) {
        lanes.apart(
            #[inline(always)]
            || {
                for (row, game) in rows.chunks_exact_mut(self.layout.width()).zip(0..) {
                    let mut breakout =
                        Breakout::new(self, Dice::new(seed, first.wrapping_add(game)), lanes, observer);
                    let (face, win) = breakout.play();
                    results::write_row(self, &breakout.platoon, face, win, row);
                }
            },
        );
    }
}

impl Game for Sittang {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn play(&self, seed: u64, first: u64, rows: &mut [i64], counts: Option<&mut [u64]>) {
        let mut tally = counts.map(|counts| Tally::new(&self.counters, counts));
        #[cfg(target_arch = "x86_64")]
        {
            // Each pairing is a copy of the whole game to compile, so only the usual size gets two.
            let platoon = Men::platoon(self.rules.men);
            match (Avx2::<5>::new(platoon), Avx2::<8>::new(platoon), &mut tally) {
                (Some(lanes), _, Some(tally)) => return self.batch(lanes, seed, first, rows, tally),
                (Some(lanes), _, None) => return self.batch(lanes, seed, first, rows, &mut ()),
                (None, Some(lanes), tally) => return self.batch(lanes, seed, first, rows, tally),
                (None, None, _) => {}
            }
        }
        self.batch(Portable, seed, first, rows, &mut tally);
    }

    fn replay(&self, seed: u64, game: u64) -> Replay {
        crate::replay::replay(self, seed, game)
    }

    fn describe(&self, totals: &Totals) -> Description {
        results::describe(self, totals)
    }

    fn firings(&self, counts: &[u64]) -> Vec<Firing> {
        results::firings(self, counts)
    }

    fn printed(&self, params: &Params) -> Vec<Table> {
        results::printed(self, params)
    }

    fn board(&self) -> Figure {
        results::board(&self.rules)
    }

    fn ideas(&self) -> Vec<(String, Value)> {
        route::ideas(&self.rules).into_iter().map(|route| ("policy.route".to_owned(), route)).collect()
    }
}
