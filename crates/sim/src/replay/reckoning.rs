//! Why a game scored what it did, and why that won or lost. A scoring formula may be anything,
//! so the reasons are found by asking it what would have happened otherwise.

use super::counted;
use crate::play::platoon::Platoon;
use crate::play::totals::{self, Total};
use crate::rules::Setup;
use engine::house::{ScoreDice, hundredths, points};
use engine::words::listed;

/// The least face that wins is sought so many points either side of the game's own.
const REACH: i64 = 1000;

pub(super) struct Reckoning<'r> {
    pub(super) setup: &'r Setup,
    pub(super) platoon: &'r Platoon,
    pub(super) thrown: &'r ScoreDice,
    /// In hundredths.
    pub(super) face: i64,
    pub(super) is_a_win: bool,
}

impl Reckoning<'_> {
    pub(super) fn sentences(&self) -> String {
        format!("{}. That is {}.", self.score(), self.result())
    }

    fn total(&self, total: Total) -> f64 {
        totals::facts(self.setup, self.platoon)(total as usize, 0.0)
    }

    /// What may earn or cost face, each with the totals that count it.
    fn sources(&self) -> Vec<(&'static [Total], String)> {
        let count = |total, one, many| counted(self.total(total) as u32, one, many);
        vec![
            (
                &[Total::OfficerSurvives],
                "the officer's arrival".to_owned(),
            ),
            (
                &[Total::Arrived, Total::Survival],
                "the men brought in".to_owned(),
            ),
            (
                &[Total::WoundedBroughtIn],
                count(Total::WoundedBroughtIn, "stretcher case", "stretcher cases"),
            ),
            (&[Total::LmgBroughtIn], "the LMG".to_owned()),
            (&[Total::LauncherBroughtIn], "the launcher".to_owned()),
            (
                &[Total::Burned],
                "the energy that the officer burned".to_owned(),
            ),
            (
                &[Total::Deeds],
                count(Total::Deeds, "vehicle knocked out", "vehicles knocked out"),
            ),
            (
                &[Total::FightsWon],
                count(Total::FightsWon, "fight won", "fights won"),
            ),
            (
                &[Total::LeftBehind],
                count(Total::LeftBehind, "man left behind", "men left behind"),
            ),
            (
                &[Total::Killed],
                count(Total::Killed, "man killed", "men killed"),
            ),
            (
                &[Total::Drowned],
                count(Total::Drowned, "man drowned", "men drowned"),
            ),
        ]
    }

    /// Each source is worth what it adds to those before it, so that the parts come to the whole.
    fn parts(&self) -> Vec<(i64, String)> {
        let sources = self.sources();
        let facts = totals::facts(self.setup, self.platoon);
        let with_the_first = |count: usize| {
            let later = sources[count..].iter().flat_map(|(totals, _)| *totals);
            let is_later = |fact| later.clone().any(|&total| total as usize == fact);
            let known = |fact| {
                if is_later(fact) {
                    0.0
                } else {
                    facts(fact, 0.0)
                }
            };
            hundredths(self.setup.scoring.recount(self.thrown, known))
        };
        let worth = |nth| with_the_first(nth + 1).saturating_sub(with_the_first(nth));
        let named = sources.iter().enumerate();
        let mut parts: Vec<_> = named.map(|(nth, it)| (worth(nth), it.1.clone())).collect();
        parts.push((
            hundredths(self.platoon.event_face),
            "events on the way".to_owned(),
        ));
        let rest = parts
            .iter()
            .fold(self.face, |rest, it| rest.saturating_sub(it.0));
        parts.push((rest, "the rest of the scoring".to_owned()));
        parts.retain(|(worth, _)| *worth != 0);
        parts
    }

    fn score(&self) -> String {
        let parts = self.parts();
        let [earned, lost] = [1, -1].map(|sign| {
            let parts = parts.iter().filter(|(worth, _)| worth.signum() == sign);
            let told = parts.map(|(worth, what)| format!("{} for {what}", points(*worth).abs()));
            listed(&told.collect::<Vec<_>>())
        });
        let face = format!("Face comes to {}", points(self.face)).replace('-', "−");
        match (earned.is_empty(), lost.is_empty()) {
            (true, true) => face,
            (true, false) => format!("{face}, having lost {lost}"),
            (false, true) => format!("{face}: {earned}"),
            (false, false) => format!("{face}: {earned}, less {lost}"),
        }
    }

    /// With that `face`, and the `changed` totals in place of the game's own.
    fn would_win(&self, face: f64, changed: &[(Total, f64)]) -> bool {
        let facts = totals::facts(self.setup, self.platoon);
        let known = |fact| {
            let changed = changed.iter().find(|(total, _)| *total as usize == fact);
            changed.map_or(facts(fact, face), |&(_, value)| value)
        };
        self.setup.scoring.would_win(self.thrown, known)
    }

    /// The least whole face that wins, if any more wins too and any less does not.
    fn needed(&self, changed: &[(Total, f64)]) -> Option<i64> {
        let own = points(self.face) as i64;
        let wins = |face: &i64| self.would_win(*face as f64, changed);
        let least = (own - REACH..=own + REACH).find(wins)?;
        let is_an_edge = least > own - REACH && (least..=own + REACH).all(|face| wins(&face));
        is_an_edge.then_some(least)
    }

    fn result(&self) -> String {
        if !self.is_a_win {
            return self
                .shortfall()
                .map_or("a loss".to_owned(), |why| format!("a loss, since {why}"));
        }
        match self.needed(&[]) {
            Some(0) => "a win, since it is not below 0".to_owned(),
            Some(least) => format!("a win, for which {least} is enough"),
            None => "a win".to_owned(),
        }
    }

    /// The fewest things that would have had to go otherwise.
    fn shortfall(&self) -> Option<String> {
        let face = points(self.face);
        let men = self.setup.rules.men;
        let arriving = |count: u32| {
            let survival = f64::from(100 * count) / f64::from(men);
            vec![(Total::Arrived, count.into()), (Total::Survival, survival)]
        };
        let officer = [(Total::OfficerSurvives, 1.0), (Total::MayWin, 1.0)];
        for (with_officer, with_men) in [(false, false), (true, false), (false, true), (true, true)]
        {
            let officer = if with_officer { &officer[..] } else { &[] };
            let changed =
                |count: Option<u32>| [officer, &count.map(arriving).unwrap_or_default()].concat();
            let everyone = changed(with_men.then_some(men));
            let needed = self
                .needed(&everyone)
                .filter(|_| !self.would_win(face, &everyone));
            let face = needed.map_or(face, |least| least as f64);
            if !self.would_win(face, &everyone) {
                continue;
            }
            let mut reasons = Vec::new();
            reasons.extend(with_officer.then(|| "the officer to arrive".to_owned()));
            let fewest = (0..=men).find(|&count| self.would_win(face, &changed(Some(count))));
            let fewest = fewest.filter(|_| with_men);
            reasons.extend(fewest.map(|count| counted(count, "man brought in", "men brought in")));
            reasons.extend(needed.map(|least| format!("face of at least {least}")));
            return (!reasons.is_empty()).then(|| format!("a win needs {}", listed(&reasons)));
        }
        None
    }
}
