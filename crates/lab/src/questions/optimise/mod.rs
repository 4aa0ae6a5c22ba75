//! How well can a clever player do? The best policy that a search can find.

mod advice;
mod props;
#[cfg(test)]
mod tests;

use super::Question;
use crate::findings::{self, Found, Goal, Measured};
use crate::input::vary::{Reach, Vary};
use crate::input::{self, Input};
use crate::play::{Lab, contenders};
use crate::search::Search;
use engine::game::Game;
use engine::scenario::Built;
use engine::words::{capital, listed};
use engine::{Problem, Result, suggest};

/// Weighing advice takes at most about the effort again.
const WEIGHINGS: u64 = 40;
/// Under a requirement few moves can be given up early, so the usual effort is greater.
const TIMES_WITH_LIMITS: u64 = 2;

pub(super) struct Optimise {
    search: Search,
    /// The policies to beat: the one that was set, then the other built-in ones.
    rivals: Vec<(String, Built)>,
    /// Games that confirm the policy found.
    games: u64,
    /// Games after which the search starts nothing new.
    effort: u64,
}

impl Optimise {
    pub(super) fn new(ask: &request::Optimise, input: &mut Input) -> Result<Self> {
        if ask.maximise.is_some() && ask.minimise.is_some() {
            return Err(Problem::new("--maximise cannot be used with --minimise")
                .help("make one of them a --require"));
        }
        let (start, usual) = input.written(&ask.scenario)?;
        let named = ask.maximise.as_ref().or(ask.minimise.as_ref());
        let layout = start.game.layout();
        let sides = start.scenario.sides();
        let metric = input::metrics(named, layout, [layout.score])?[0];
        let side = match (&ask.side, layout.metrics[metric].good) {
            (Some(name), _) => sides
                .iter()
                .position(|side| side.eq_ignore_ascii_case(name))
                .ok_or_else(|| {
                    Problem::new(format!("this game has no side `{name}`"))
                        .help(suggest(name, sides))
                })?,
            _ if sides.len() == 1 => 0,
            (None, Some(good)) => usize::from(good == ask.minimise.is_some()),
            (None, None) => {
                let cause = format!(
                    "either side might want that of `{}`",
                    layout.metrics[metric].name
                );
                return Err(
                    Problem::new(cause).help(format!("add --side {}", sides.join(" or --side ")))
                );
            }
        };
        let more = if named.is_some() {
            ask.minimise.is_none()
        } else {
            side == 0
        };
        let goal = Goal::new(metric, more, &ask.require, layout)?;
        let varied = Vary::parse_all(&ask.vary, &start.params, Reach::Everything)?;
        if let Some(Vary { param, .. }) = varied
            .iter()
            .find(|it| start.scenario.side_of(&it.param.key) != Some(side))
        {
            return Err(Problem::new(format!(
                "`{}` is not one of this player's choices",
                param.key
            ))
            .help(format!(
                "optimise moves the keys under `{}`; `playtest tune` moves the rules",
                sides[side]
            )));
        }
        let search =
            Search::new(&start.scenario, side, |_| goal).map(|search| search.varying(varied));
        let Some(search) = search.filter(Search::has_room) else {
            return Err(Problem::new("none of this player's choices is free to move")
                .help("a key given with --set is held where it is, and so is a knob that nothing uses"));
        };
        let games = input.games_or(usual.confirm_policy);
        let times = if ask.require.is_empty() {
            1
        } else {
            TIMES_WITH_LIMITS
        };
        let effort = ask.effort.unwrap_or(times * usual.optimise);
        Ok(Self {
            search,
            rivals: contenders(&start.scenario, side)?,
            games,
            effort,
        })
    }

    /// The games that weigh each piece of advice.
    fn weighing(&self) -> u64 {
        self.games.min((self.effort / WEIGHINGS).max(1_000))
    }

    fn confirming(&self) -> u64 {
        self.games.saturating_mul(self.rivals.len() as u64 + 1)
    }
}

impl Question for Optimise {
    fn games(&self) -> u64 {
        self.effort
            .saturating_add(self.confirming())
            .saturating_add(advice::games(self.weighing()))
    }

    fn answer(&self, lab: &Lab) -> Found {
        let search = &self.search;
        let goal = &self.search.goal;
        lab.watch.expect("Searching for a policy", self.effort);
        let found = search.run(lab, &[], self.effort);

        lab.watch
            .expect("Confirming on fresh dice", self.confirming());
        let arms: Vec<&dyn Game> = [&found]
            .into_iter()
            .chain(self.rivals.iter().map(|it| &it.1))
            .map(|it| &*it.game)
            .collect();
        let mut played = lab
            .confirming()
            .alike(arms[0].layout(), &arms, 0..self.games);
        let mut rivals: Vec<_> = self
            .rivals
            .iter()
            .map(|it| it.0.clone())
            .zip(played.split_off(1))
            .collect();
        let worth = |played: &Measured| goal.sign * played.metrics[goal.metric].mean;
        rivals.sort_by(|a, b| worth(&b.1).total_cmp(&worth(&a.1)));

        lab.watch
            .expect("Weighing the advice", advice::games(self.weighing()));
        let base = search.base(&found);
        let advice = advice::advice(lab, search, base, &found, self.weighing());
        let known = |built: &Built| {
            let is_same =
                |it: &&(String, Built)| it.1.choices(search.side) == built.choices(search.side);
            self.rivals.iter().find(is_same).map(|it| it.0.clone())
        };
        let from = known(base).unwrap_or_else(|| search.policy(base).name.clone());
        let titles: indexmap::IndexSet<_> = advice.iter().map(|it| it.title.clone()).collect();
        let name = known(&found).unwrap_or_else(|| {
            match &titles.into_iter().take(2).collect::<Vec<_>>()[..] {
                [] => format!("{from}, improved"),
                titles => capital(&listed(titles)),
            }
        });

        let difference = search.difference(&base.params, &found.params);
        let changes = difference.set.iter().filter_map(|(key, _)| {
            Some((
                found.params.get(key)?.clone(),
                base.params.get(key).filter(|old| !old.idle).cloned(),
            ))
        });
        let way = if goal.sign > 0.0 { "highest" } else { "lowest" };
        let label = &arms[0].layout().metrics[goal.metric].label;
        let about = format!(
            "{}: found by a search for the {way} “{label}” in {}.",
            capital(&name),
            found.scenario.title
        );
        Found::Optimise(findings::Optimise {
            goal: goal.clone(),
            side: search.side,
            changes: changes.collect(),
            dropped: difference.drop,
            played: played.remove(0),
            file: found.commented_policy_toml(search.side, &about),
            fresh_seed: lab.confirming().seed,
            weighing: self.weighing(),
            name,
            from,
            advice,
            rivals,
        })
    }
}
