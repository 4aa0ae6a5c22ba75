//! The river: how near the swimmers come to drowning, and what a little less energy would cost.

use super::series;
use crate::energy::points;
use crate::results::tally::{Blocks, Swim, TOP_SCORE};
use crate::results::{figure, men_a_game};
use crate::rules::Setup;
use crate::rules::policy::Share;
use crate::rules::terrain::PADDY;
use engine::estimate::{ENOUGH_GAMES, Estimate};
use engine::figure::{Axis, Curves, Figure, Mark, Plot, Recast, Scale, Style, Zone};
use engine::game::Totals;
use engine::words::{capital, spelt};

/// A score is drawn if one swimmer in this many has it.
const RARE: f64 = 1000.0;

pub(crate) fn drowning(setup: &Setup, at: &Blocks, totals: &Totals) -> Figure {
    let sum = |score: usize, sum: Swim| at.scores.get(&totals.counts, score, sum);
    let seen = |score: &usize| sum(*score, Swim::Games) > 0;
    let top = (0..=TOP_SCORE).rfind(seen);
    let swimmers = |score: usize| {
        (score as f64, men_a_game(setup, totals.games, sum(score, Swim::Swam), sum(score, Swim::SwamSquared)))
    };
    let scores = || top.into_iter().flat_map(|top| 0..=top.max(setup.rules.river.die as usize));
    let swimmers = series("Swimmers", scores().map(swimmers));
    // Men with a safe score do not roll, so there is nothing to estimate.
    let share = |score| {
        if score < setup.rules.river.die as usize {
            share_drowned(|kind| sum(score, kind))
        } else {
            Estimate::exact(0.0)
        }
    };
    let drowned = series("Drowned", scores().filter(seen).map(|score| (score as f64, share(score))));
    let x = || Axis::new("Score at the bank (energy plus poles)", Scale::Whole);
    let bank = Bank::new(setup, &swimmers.points);
    let filed = vec![
        Curves::new(Style::Bars, x(), Axis::new("Men who swim, a game", Scale::Number), vec![swimmers]),
        Curves::new(Style::Lines, x(), Axis::new("Share who drown", Scale::Share), vec![drowned]),
    ];
    // A pool that is kept for the river lifts men to just above the edge, and would have lifted weaker ones too.
    let shares = setup.policy.share_switches.iter().map(|switch| switch.to);
    let hoards = shares.chain([setup.policy.share]).any(|share| share != Share::Even);
    let weaker = match hoards {
        true => {
            "This policy lifts weak swimmers from the pool, so it is further from the edge than it looks."
        }
        false => {
            "Below, how many would drown with less energy each; a weaker platoon would also lose more on the way."
        }
    };
    let mut caption = format!(
        "The men who swim the Sittang, by their score rounded down, without the officer, the wounded who need not \
         swim, and any score that fewer than 1 in {RARE} have. {weaker}"
    );
    if top == Some(TOP_SCORE) {
        caption += &format!(" The last score stands for {TOP_SCORE} or more.");
    }
    let (topic, [scores, compared]) = ("Who drowns in the Sittang", bank.scores(x()));
    let (compared, drawn) =
        (vec![compared], [scores].into_iter().chain((!hoards).then(|| bank.cliff(setup))).collect());
    let title = (totals.games >= ENOUGH_GAMES && bank.all > 0.0).then(|| bank.finding(hoards));
    let plot = Plot::Recast(Recast { topic: topic.to_owned(), drawn, compared, filed });
    figure("drowning", title.as_deref().unwrap_or(topic), caption, plot)
}

/// The swimmers of the average game, by their score.
struct Bank {
    swimmers: Vec<Estimate>,
    all: f64,
    die: usize,
}

impl Bank {
    fn new(setup: &Setup, points: &[(f64, Estimate)]) -> Self {
        let swimmers: Vec<_> = points.iter().map(|(_, men)| *men).collect();
        Self { all: swimmers.iter().map(|men| men.mean).sum(), swimmers, die: setup.rules.river.die as usize }
    }

    /// A man drowns if the die beats his score.
    fn chance(&self, score: usize) -> f64 {
        self.die.saturating_sub(score) as f64 / self.die as f64
    }

    /// The men drowned if each had `less` energy. However the scores are linked, the interval of a sum is no
    /// wider than the sum of the intervals.
    fn drowned(&self, less: usize) -> Estimate {
        let sum = |part: fn(&Estimate) -> f64| {
            let men = self.swimmers.iter().enumerate();
            men.map(|(score, men)| part(men) * self.chance(score.saturating_sub(less))).sum()
        };
        Estimate { mean: sum(|men| men.mean), low: sum(|men| men.low), high: sum(|men| men.high) }
    }

    /// The shortfalls shown: until half would drown, and no further than the last score can be told apart.
    fn shortfalls(&self) -> impl Iterator<Item = usize> {
        let half =
            (4..TOP_SCORE).find(|&less| self.drowned(less).mean >= self.all / 2.0).unwrap_or(TOP_SCORE);
        let known = self.swimmers.get(TOP_SCORE).map_or(half, |_| TOP_SCORE.saturating_sub(self.die));
        (0..=half.min(known)).filter(|_| self.all > 0.0)
    }

    /// With the drowned apart, and then without, for comparing.
    fn scores(&self, x: Axis) -> [Curves; 2] {
        let common = self.swimmers.iter().enumerate().filter(|(_, men)| men.mean * RARE >= self.all);
        let common: Vec<_> = common.filter(|(_, men)| men.mean > 0.0).collect();
        let (first, last) = (common.first().map_or(1, |it| it.0), common.last().map_or(0, |it| it.0));
        // The edge of the cliff is always in the picture.
        let shown = first.min(self.die.saturating_sub(3))..=last.max(self.die) + 1;
        let bars = |name, share: &dyn Fn(f64) -> f64| {
            let men = |score| common.iter().find(|it| it.0 == score).map_or(0.0, |it| it.1.mean);
            let bar = |score| (score as f64, Estimate::exact(men(score) * share(self.chance(score))));
            series(name, shown.clone().filter(|_| self.all > 0.0).map(bar))
        };
        let all = vec![bars("Swimmers", &|_| 1.0)];
        let bars = vec![bars("Cross", &|drown| 1.0 - drown), bars("Drown", &|drown| drown)];
        let edge = Some(self.die as f64 - 0.5);
        let zones = vec![
            Zone { from: None, to: edge, label: "May drown".to_owned(), shaded: true },
            Zone { from: edge, to: None, label: "Safe".to_owned(), shaded: false },
        ];
        let panel = Curves::new(Style::Bars, x, Axis::new("Men who swim, a game", Scale::Number), bars);
        let apart = Curves { zones, band: String::new(), ..panel };
        [apart.clone(), Curves { series: all, ..apart }]
    }

    fn cliff(&self, setup: &Setup) -> Curves {
        let line = series("Men drowned", self.shortfalls().map(|less| (less as f64, self.drowned(less))));
        // Only whole points are counted, so a march that costs a fraction has no place on the line.
        let march = points(setup.rules.ground.terrain(PADDY).march(false).cost);
        let marks = line.points.iter().filter(|(less, _)| *less == march && march > 0.0);
        let marks = marks.map(|&(at, _)| Mark { at, label: "One more day's march".to_owned() }).collect();
        let x = Axis::new("Points of energy less at the bank", Scale::Whole);
        let panel =
            Curves::new(Style::Lines, x, Axis::new("Men who would drown, a game", Scale::Number), vec![line]);
        Curves { marks, band: "95% interval at its widest".to_owned(), ..panel }
    }

    /// The river's toll, and what the smallest shortfall that costs another man would make it.
    fn finding(&self, hoards: bool) -> String {
        let (now, men) = (self.drowned(0), |men: Estimate| men.mean.round() as u64);
        let toll = match men(now) {
            0 => "Hardly a swimmer drowns".to_owned(),
            1 => "One swimmer drowns".to_owned(),
            men => format!("{} swimmers drown", capital(&spelt(men))),
        };
        match self.shortfalls().find(|&less| !hoards && self.drowned(less).low >= now.high + 1.0) {
            Some(less) => {
                let points =
                    if less == 1 { "a point".to_owned() } else { format!("{} points", spelt(less as u64)) };
                format!("{toll}; with {points} less energy, {} would", spelt(men(self.drowned(less))))
            }
            None => toll,
        }
    }
}

/// The sample is games, not men: the spread between games says how many independent men they are
/// worth. Where games do not differ, each counts as one.
fn share_drowned(sum: impl Fn(Swim) -> u64) -> Estimate {
    let [games, swam, swam_squared, lost, lost_squared, product] = Swim::ALL.map(|kind| sum(kind) as f64);
    let share = lost / swam;
    let variance = (lost_squared - 2.0 * share * product + share * share * swam_squared) / (swam * swam);
    let worth =
        if variance > 0.0 { (share * (1.0 - share) / variance).clamp(1.0, swam) } else { games }.round();
    let Estimate { low, high, .. } = Estimate::wilson((share * worth).round() as u64, worth as u64);
    Estimate { mean: share, low: low.min(share), high: high.max(share) }
}
