//! The findings of the searches: `tune`, `optimise` and `levels`. Every figure is from dice that the search never saw.

use super::{Measured, Setting, Target};
use engine::estimate::Estimate;
use engine::params::{Param, Value};

super::data! {
    pub struct Tune {
        pub aims: Vec<Aim>,
        /// Whom the targets are for, in the order first named.
        pub players: Vec<Player>,
        pub before: Offer,
        /// The gentlest first, or the one of fewest cells if that was asked for. If none reaches the targets, only the nearest.
        pub offers: Vec<Offer>,
        /// If every offer does harm: a gentle edit of numbers that were not allowed to move.
        pub other_numbers: Option<Offer>,
        /// The metric by which one policy or route is better than another, and whether the game has routes.
        pub ranked_by: usize,
        pub has_routes: bool,
        /// The search ended for want of any way nearer, and not for want of games.
        pub is_hopeless: bool,
        pub fresh_seed: u64,
    }

    #[derive(PartialEq)]
    pub enum Player {
        AsSet,
        /// As it was typed.
        Named(String),
        /// The best that a search finds at this metric.
        Best(usize),
    }

    /// A target, and how near counts as on it.
    pub struct Aim {
        /// A place among the players.
        pub player: usize,
        pub target: Target,
        /// How far from a single value will do. A range or a limit says that itself, and has 0.
        pub tolerance: f64,
        /// The miss that counts as one, so that misses of different metrics can be added.
        pub scale: f64,
    }

    pub struct Offer {
        pub kind: OfferKind,
        /// Each parameter as it stands, and what to print instead.
        pub edit: Vec<(Param, Value)>,
        /// One for each player.
        pub plays: Vec<Play>,
        pub reached: bool,
        /// If it is not: each key of the edit that could go no further.
        pub limits: Vec<(String, Limit)>,
        /// The edited scenario with the first player, as a file.
        pub file: Option<String>,
        pub harms: Vec<Harm>,
        /// `None` if the ways of playing were not ranked under it.
        pub shifts: Option<Vec<Shift>>,
    }

    #[derive(Copy, PartialEq)]
    #[serde(rename_all = "snake_case")]
    pub enum OfferKind {
        Gentlest,
        Fewest,
        /// One that does without some cells of the fewest.
        Another,
        OtherNumbers,
    }

    /// What an edit of one number does to the character of the rules.
    pub struct Harm {
        pub param: Param,
        pub to: Value,
        pub kind: HarmKind,
    }

    pub enum HarmKind {
        Certain,
        Impossible,
        /// A number that was above 0 is so no longer.
        Nothing,
        /// It is at an end of its legal range.
        AtItsLimit,
        /// It is more than trebled, or cut to under a third.
        Far,
        /// It changes places with this cell of its table.
        Passes(Box<Param>),
        /// Its ratio to this cell of its table is more than doubled or halved.
        Skews(Box<Param>),
    }

    /// An edit has made another way of playing the best.
    pub struct Shift {
        pub choice: Choice,
        pub from: String,
        pub to: String,
        /// How much better the new is than the old, under the edit.
        pub lead: Estimate,
    }

    #[derive(Copy, PartialEq)]
    pub enum Choice {
        Policy { side: usize },
        Route,
    }

    /// How one player fares under an edit. Only the best has the rest, for each side.
    pub struct Play {
        pub played: Measured,
        /// Its plans, and the share of games in which it plays each.
        pub against: Vec<Vec<(String, f64)>>,
        /// Its policy, as a file.
        pub files: Vec<String>,
        /// What a last search gained on it, if one was made.
        pub gains: Vec<Estimate>,
    }

    #[derive(Copy, PartialEq)]
    #[serde(rename_all = "lowercase")]
    pub enum Limit {
        /// The end of the range that was typed.
        Given,
        /// As far as a key moves when no range is typed.
        Usual,
        /// The game allows no more.
        Rules,
    }

    pub struct Optimise {
        pub goal: Goal,
        pub side: usize,
        /// After its weightiest advice, unless it is one of the rivals.
        pub name: String,
        /// The ready-made policy that it is told as changes to.
        pub from: String,
        /// How it differs: each parameter as found, and as it was if it was there.
        pub changes: Vec<(Param, Option<Param>)>,
        /// The keys that it does without.
        pub dropped: Vec<String>,
        /// The weightiest first, and the games that weighed each.
        pub advice: Vec<Advice>,
        pub weighing: u64,
        pub played: Measured,
        /// The policies that it had to beat, the best first; their differences are from the one found.
        pub rivals: Vec<(String, Measured)>,
        /// The policy, as a file.
        pub file: String,
        pub fresh_seed: u64,
    }

    /// One way in which a policy differs from the one that it came of.
    pub struct Advice {
        /// Its key or table.
        pub topic: String,
        /// The game's own words: a short name, the order to give, and what it gains.
        pub title: String,
        pub words: String,
        pub gain: Option<String>,
        /// The goal's metric with it, less the same without it.
        pub worth: Estimate,
        pub rests_on: Option<Prop>,
    }

    /// An assumed rule, a plausible value of it, and the little that a piece of advice is worth with that.
    pub struct Prop {
        pub param: Param,
        pub value: Value,
        pub worth: Estimate,
    }

    /// What a policy is judged on: a metric to raise or lower, within limits on others.
    pub struct Goal {
        pub metric: usize,
        /// 1 to raise it, -1 to lower it.
        pub sign: f64,
        pub limits: Vec<Target>,
    }

    pub struct Levels {
        pub metric: usize,
        /// From the lowest up.
        pub levels: Vec<Level>,
        /// What edges are multiples of.
        pub step: f64,
        /// Each bar of the spread of results, less its rarest ends: where its middle is, and its share of games.
        pub bars: Vec<(f64, Estimate)>,
        /// If the shares were missed: the step that holds too many games to be cut, and its share of them.
        pub lump: Option<(f64, f64)>,
        /// The settings and the scenario that has them, as a file.
        pub file: Result<(Vec<Setting>, String), NoFile>,
        pub games: u64,
        pub fresh_seed: u64,
    }

    pub struct Level {
        pub name: String,
        pub wanted: f64,
        pub from: Option<f64>,
        pub below: Option<f64>,
        pub share: Estimate,
    }

    pub enum NoFile {
        NotTheScore,
        /// The scenario has this level too.
        OtherLevel(String),
        /// The game's reason.
        Refused(String),
    }
}

impl Tune {
    /// The first offer, or else the rules as they stand.
    pub fn best(&self) -> &Offer {
        self.offers.first().unwrap_or(&self.before)
    }

    /// The offers, and then any of other numbers.
    pub fn every_offer(&self) -> impl Iterator<Item = &Offer> {
        self.offers.iter().chain(&self.other_numbers)
    }

    /// Whether the keys allowed reach the targets, but only by doing harm.
    pub fn wrecks(&self) -> bool {
        let mut offers = self.offers.iter();
        offers.clone().any(|offer| offer.reached) && !offers.any(Offer::is_gentle)
    }

    /// The fewest that any figure rests on.
    pub fn games(&self) -> u64 {
        let plays = self
            .every_offer()
            .chain([&self.before])
            .flat_map(|offer| &offer.plays);
        plays.map(|play| play.played.games).min().unwrap_or(0)
    }
}

impl Offer {
    /// Whether it reaches the targets and does no harm.
    pub fn is_gentle(&self) -> bool {
        self.reached && self.harms.is_empty()
    }

    pub fn settings(&self) -> Vec<Setting> {
        let setting = |(param, to): &(Param, Value)| (param.key.clone(), to.clone());
        self.edit.iter().map(setting).collect()
    }

    pub(crate) fn of_kind(self, kind: OfferKind) -> Self {
        Self { kind, ..self }
    }

    /// Each value of the edit that lies outside a plausible range that was stated for it, with that range.
    pub fn implausible(&self) -> impl Iterator<Item = (&Param, &Value, [f64; 2])> {
        self.edit.iter().filter_map(|(param, to)| {
            let (low, high) = param.stated_plausible()?;
            let at = param.position(to)?;
            (at < low - 1e-9 || at > high + 1e-9).then_some((param, to, [low, high]))
        })
    }
}

impl Aim {
    pub fn result(&self, plays: &[Play]) -> Estimate {
        plays[self.player].played.metrics[self.target.metric]
    }

    pub fn is_met(&self, mean: f64) -> bool {
        self.target.miss(mean).abs() <= self.tolerance + 1e-9
    }
}

impl Goal {
    pub fn allows(&self, metrics: &[Estimate]) -> bool {
        self.limits
            .iter()
            .all(|limit| limit.miss(metrics[limit.metric].mean).abs() < 1e-12)
    }

    /// Whether `by`, a difference in the metric, is a gain of more than so many half-widths.
    pub fn gains(&self, by: Estimate, half_widths: f64) -> bool {
        self.sign * by.mean > half_widths * by.half_width()
    }
}
