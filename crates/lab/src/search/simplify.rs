//! Taking out of a policy whatever it plays as well without.

use super::candidate::{changed, changed_plan};
use super::conditions::shortened;
use super::goal::{FORGIVING, STRICT};
use super::schedule::{FINALISTS, luck};
use super::searcher::Searcher;
use crate::play::{Entrant, Playable};
use engine::moves::Move;
use engine::params::{Kind, Value};
use engine::scenario::Built;
use rayon::prelude::*;

/// The most steps, should the effort not run out first.
const MOST_STEPS: usize = 40;
/// The most of a game's own moves that are tried because they drop something.
const MOST_DROPS: usize = 12;

/// How a simplification is judged to play as well as the best.
#[derive(Clone, Copy)]
enum Standard {
    /// After a short heat, it has the benefit of the doubt.
    Screening,
    /// After a long heat it has none, but is not blamed for what earlier steps have lost.
    Final { lost_so_far: f64 },
}

struct Simplification {
    change: Move,
    game: Playable,
    /// How much less there then is to tell of the policy.
    saving: usize,
}

impl Entrant for Simplification {
    fn game(&self, _version: usize) -> Option<Playable> {
        Some(self.game.clone())
    }
}

type Runner = crate::play::Runner<Simplification>;

impl Searcher<'_> {
    /// The plainest policy found that is within luck of `best`. Each step is set against `best`
    /// itself, so that small losses cannot add up.
    pub(super) fn simplified(&self, best: Built) -> Built {
        let search = self.search;
        let base = search.base(&best);
        // Rewritten as changes to the base, the policy has the base's notes, whichever start it grew from.
        let difference = search.difference(&base.params, &best.params);
        let best = changed(base, search.side, &difference).unwrap_or(best);

        // The climbs may have overspent, so this may run a tenth past the effort.
        let most_games = self.effort + self.effort / 10;
        let mut plainest = best.clone();
        let mut harmful = Vec::new();
        for _ in 0..MOST_STEPS {
            let field = self.simplifications(base, &plainest, &harmful);
            if field.is_empty() || self.lab.spent() > most_games || self.is_stopped() {
                break;
            }
            let finalists = self.screened(&best, field, &mut harmful);
            let harmless = self.first_harmless(&best, &plainest, finalists, &mut harmful);
            if let Some(plainer) = harmless.and_then(|it| changed(&plainest, search.side, &it)) {
                plainest = plainer;
            }
        }

        let idle_knobs = plainest.params.iter().filter(|param| param.idle);
        let tidying = Move {
            drop: idle_knobs.map(|knob| knob.key.clone()).collect(),
            set: Vec::new(),
        };
        changed(&plainest, search.side, &tidying).unwrap_or(plainest)
    }

    /// After a short heat, the few that do least harm for what they save. Those that clearly lose
    /// join the `harmful`.
    fn screened(
        &self,
        best: &Built,
        field: Vec<Simplification>,
        harmful: &mut Vec<Move>,
    ) -> Vec<Simplification> {
        let runners = self.heat(best, field, self.schedule.games_to_screen_simplifications());
        let (mut hopeful, worse): (Vec<_>, Vec<_>) = runners
            .into_iter()
            .partition(|runner| self.is_level(runner, Standard::Screening));
        harmful.extend(worse.into_iter().map(|runner| runner.entrant.change));

        let goal = &self.search.goal;
        let harm_for_its_saving = |runner: &Runner| {
            let gain = goal.gain(runner.result());
            let feared_loss =
                luck(&runner.incumbent, goal.metric) + gain.half_width() / 2.0 - gain.mean;
            feared_loss / runner.entrant.saving as f64
        };
        hopeful.sort_by(|a, b| harm_for_its_saving(a).total_cmp(&harm_for_its_saving(b)));
        // The policy as it stands takes the last place in the final.
        hopeful.truncate(FINALISTS - 1);
        hopeful.into_iter().map(|runner| runner.entrant).collect()
    }

    /// The first of the `finalists` that is still level with `best` after a long heat. Those that are
    /// not join the `harmful`.
    fn first_harmless(
        &self,
        best: &Built,
        plainest: &Built,
        mut finalists: Vec<Simplification>,
        harmful: &mut Vec<Move>,
    ) -> Option<Move> {
        if finalists.is_empty() {
            return None;
        }
        finalists.push(Simplification {
            change: Move::default(),
            game: plainest.game.clone(),
            saving: 0,
        });
        let mut runners = self.heat(best, finalists, self.schedule.final_games);
        let as_it_stands = runners.pop()?;
        let lost_so_far = -self.search.goal.gain(as_it_stands.result()).mean;

        let (level, worse): (Vec<_>, Vec<_>) = runners
            .into_iter()
            .partition(|runner| self.is_level(runner, Standard::Final { lost_so_far }));
        harmful.extend(worse.into_iter().map(|runner| runner.entrant.change));
        level.into_iter().next().map(|runner| runner.entrant.change)
    }

    /// Whether it plays as well as the best.
    fn is_level(&self, runner: &Runner, standard: Standard) -> bool {
        let goal = &self.search.goal;
        let breach = |margin| goal.breach(&runner.result().metrics, margin);
        let allowed_breach = goal.breach(&runner.incumbent.metrics, STRICT);
        let gain = goal.gain(runner.result());
        let luck = luck(&runner.incumbent, goal.metric);
        match standard {
            Standard::Screening => {
                breach(FORGIVING) <= allowed_breach && gain.mean + gain.half_width() >= -luck
            }
            Standard::Final { lost_so_far } => {
                // What earlier steps have lost must not bar one that loses next to nothing more.
                let allowed_loss = (lost_so_far + luck / 4.0).clamp(luck, 2.0 * luck);
                breach(STRICT) <= allowed_breach && gain.mean >= -allowed_loss
            }
        }
    }

    /// The moves that the game accepts and that leave less to tell of how `here` differs from `base`.
    fn simplifications(&self, base: &Built, here: &Built, harmful: &[Move]) -> Vec<Simplification> {
        let search = self.search;
        let mut moves = self.plainer_moves(base, here);
        moves.retain(|change| search.allows(change) && !harmful.contains(change));

        let complexity = search.complexity(&base.params, &here.params);
        let simplification = |change: Move| {
            let checked = changed_plan(here, search.side, &change)?;
            let complexity_after = search.complexity(&base.params, &checked.params);
            let saving = complexity.saturating_sub(complexity_after);
            let game = here.game.with_plan(search.side, &checked.plan);
            (saving > 0).then_some(Simplification {
                change,
                game,
                saving,
            })
        };
        moves.into_par_iter().filter_map(simplification).collect()
    }

    /// A part taken back or dropped, a test left out, or a name in place of a list.
    fn plainer_moves(&self, base: &Built, here: &Built) -> Vec<Move> {
        let search = self.search;
        let mut moves: Vec<Move> = search.reversals(base, here).into_values().collect();
        let offered = here.game.moves(search.side, &here.params);
        let dropping = offered.iter().filter(|change| !change.drop.is_empty());
        moves.extend(dropping.take(MOST_DROPS).cloned());

        for (key, value) in search.difference(&base.params, &here.params).set {
            match here.params.get(&key).map(|param| &param.kind) {
                Some(Kind::Condition) => {
                    let shorter = shortened(&value.to_string());
                    moves.extend(
                        shorter
                            .into_iter()
                            .map(|condition| Move::set(&key, condition)),
                    );
                }
                Some(Kind::Other) => {
                    let briefer = offered
                        .iter()
                        .filter(|change| is_far_briefer(change, &key, &value));
                    moves.extend(briefer.cloned());
                }
                _ => {}
            }
        }
        moves
    }
}

/// Whether `change` only gives `key` a value under half as long as its present one.
fn is_far_briefer(change: &Move, key: &str, present: &Value) -> bool {
    let [(changed_key, value)] = &change.set[..] else {
        return false;
    };
    changed_key == key && 2 * value.to_string().len() < present.to_string().len()
}
