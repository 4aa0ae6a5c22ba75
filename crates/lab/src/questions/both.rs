//! And when both sides play well? Two veterans fitted to the battle, what a master gains on each, and how each wins.

use super::Question;
use crate::GameDefaults;
use crate::findings::{self, BestPlayer, Found, Measured, Reply, Tip};
use crate::input::Input;
use crate::play::Lab;
use crate::search::both::{attacks, fitted, for_its_size, with_veterans};
use engine::game::Game;
use engine::scenario::Built;
use engine::{Problem, Result};

/// A master plays this part of the games that confirm the result, and each habit is weighed on this part.
const MASTERS_PART: u64 = 30;
const WEIGHING_PART: u64 = 6;
/// A veteran's habits are told from so many battles at most.
const WATCHED: u64 = 300;
/// An attack of fewer games may find nothing for want of looking.
const FEWEST_TELLING: u64 = 100;
/// A master who gains less than this share of the games is no threat.
const SETTLED: f64 = 0.05;

pub(super) struct Both {
    start: Built,
    /// Games that confirm the result.
    games: u64,
    masters_games: u64,
    effort: u64,
}

impl Both {
    pub(super) fn is_asked(ask: &request::Optimise) -> bool {
        ask.side
            .as_ref()
            .is_some_and(|side| side.trim().eq_ignore_ascii_case("both"))
    }

    pub(super) fn new(ask: &request::Optimise, input: &mut Input) -> Result<Self> {
        let (start, _) = input.written(&ask.scenario)?;
        // Veterans play here whoever has been set, so the games go by the battle's size alone.
        let usual = GameDefaults::of(&start.scenario)?.games;
        let layout = start.game.layout();
        let sides = start.scenario.sides();
        if sides.len() != 2 {
            return Err(
                Problem::new(format!("`{}` is not a game for two sides", ask.scenario))
                    .help("leave out --side"),
            );
        }
        let score = &layout.metrics[layout.score].name;
        let is_another = |named: &Option<String>| named.as_ref().is_some_and(|it| it != score);
        let others = [
            ("--maximise", is_another(&ask.maximise)),
            ("--minimise", is_another(&ask.minimise)),
            ("--require", !ask.require.is_empty()),
            ("--vary", !ask.vary.is_empty()),
        ];
        if let Some((flag, _)) = others.iter().find(|(_, given)| *given) {
            let cause =
                format!("--side both cannot be used with {flag}: each side plays only to win");
            return Err(Problem::new(cause).help(format!(
                "leave it out, or use --side {}",
                sides.join(" or --side ")
            )));
        }
        let veterans = with_veterans(&start.scenario)?.build()?;
        let games = input.games_or(2 * usual.confirm_policy);
        Ok(Self {
            effort: ask
                .effort
                .unwrap_or(for_its_size(usual.practice, &veterans)),
            masters_games: for_its_size(games / MASTERS_PART, &veterans).max(2),
            start,
            games,
        })
    }

    fn play(&self, lab: &Lab, arms: &[&dyn Game], games: u64) -> Vec<Measured> {
        lab.alike(self.start.game.layout(), arms, 0..games)
    }

    /// Each of the side's habits, with what he loses if it is forbidden; the dearest first.
    fn tips(&self, lab: &Lab, best: &Built, side: usize) -> Vec<Tip> {
        let school = best.game.school().filter(|_| !lab.watch.stopped());
        let habits = school.map(|it| it.habits(side, lab.seed, WATCHED.min(self.games)));
        let scenario = &best.scenario;
        let mut without = Vec::new();
        for habit in habits.unwrap_or_default() {
            let policy = scenario.policy(side).changed(&habit.forbidden);
            let checked = best.read_plan(side, &policy);
            without.extend(checked.map(|it| (habit, best.game.with_plan(side, &it.plan))));
        }
        let games = for_its_size(self.games.div_ceil(WEIGHING_PART), best).max(2);
        let arms = without.iter().map(|(_, game)| &**game);
        let arms = Vec::from_iter([&*best.game].into_iter().chain(arms));
        lab.watch
            .expect("Weighing each side's habits", games * arms.len() as u64);
        let played = self.play(lab, &arms, games);
        let layout = best.game.layout();
        let lost = -layout.metrics[layout.score].direction(side);
        let tip = |((habit, _), played): ((engine::learning::Habit, _), &Measured)| Tip {
            title: habit.title,
            words: habit.words,
            worth: played.difference(layout.score).times(lost),
            games: played.games,
        };
        let mut tips: Vec<_> = without.into_iter().zip(&played[1..]).map(tip).collect();
        tips.sort_by(|one, other| other.worth.mean.total_cmp(&one.worth.mean));
        tips
    }
}

impl Question for Both {
    fn games(&self) -> u64 {
        self.effort.saturating_add(self.games.saturating_mul(7))
    }

    fn answer(&self, lab: &Lab) -> Found {
        let scenario = &self.start.scenario;
        lab.watch.expect("Practising this battle", self.effort);
        let best = fitted(lab, scenario, self.effort).and_then(|it| it.build().ok());
        let best = best.expect("the battle has been built between veterans");
        let searched = lab.spent();

        let fresh = lab.confirming();
        let score = best.game.layout().score;
        lab.watch
            .expect("Confirming on fresh dice", self.games.saturating_mul(3));
        let played = self.play(&fresh, &[&*best.game], self.games).remove(0);
        let as_set = self
            .play(&fresh, &[&*self.start.game], self.games)
            .remove(0);
        let against_plans = [0, 1].map(|side| {
            let game = self.start.game.with_plan(side, &best.game.plan(side));
            self.play(&fresh, &[&*game], self.games.div_ceil(2))[0].metrics[score]
        });

        lab.watch
            .expect("Attacking each side with a master", 2 * self.masters_games);
        let replies = attacks(&fresh, &best, &played, score, self.masters_games).map(|attacks| {
            attacks.map(|attack| Reply {
                score: attack.score,
                gain: attack.gain,
                games: attack.games,
            })
        });
        let is_thorough = self.masters_games >= FEWEST_TELLING;
        let are_harmless = |replies: &[Reply; 2]| replies.iter().all(|it| it.gain.mean < SETTLED);
        let player = |side: usize| BestPlayer {
            tips: self.tips(&fresh, &best, side),
            file: best.policy_toml(side, &best.scenario.policy(side).description),
            against_plan: against_plans[side],
        };
        Found::Both(Box::new(findings::Both {
            players: [0, 1].map(player),
            is_settled: is_thorough && replies.as_ref().is_some_and(are_harmless),
            fresh_seed: fresh.seed,
            played,
            as_set,
            is_thorough,
            replies,
            searched,
        }))
    }
}
