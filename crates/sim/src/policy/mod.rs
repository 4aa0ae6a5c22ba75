//! A commander's standing orders, as an author writes them: one kind of [`Player`].

mod amendment;
mod plan;
mod standing;

pub(crate) use amendment::Amendment;
pub(crate) use plan::Plan;
pub(crate) use standing::{Guide, Idea, Standing, Term};

use crate::energy::POINT;
use crate::play::facts::Known;
use crate::play::player::{Order, Player, Question, View};
use crate::rules::Setup;
use crate::rules::decisions::{Decision, SHARES, Share};
use crate::rules::facts::Occasion;
use crate::rules::route::RouteChoice;
use engine::Result;
use engine::expr::{Condition, Direct};
use engine::master::{LOOK_AHEAD, REHEARSALS};
use engine::params::{Field, Reader};

const MOST_SWITCHES: usize = 16;
const MOST_LOOK_AHEAD: i64 = 20_000;
const MOST_REHEARSALS: i64 = 1_000_000;

#[derive(Clone)]
pub(crate) struct Policy {
    when: [Condition; Decision::ALL.len()],
    /// Burning is asked about daily, and mostly of the officer's energy and the cost to the river alone.
    plain_burn: Option<Direct<2>>,
    /// For each event that offers a choice, when to take it.
    answers: Vec<Option<Condition>>,
    share: Share,
    /// The usual route, then the switches' own.
    pub(crate) routes: Vec<RouteChoice>,
    /// The first that holds, of those that name a route or a share, replaces the usual one.
    pub(crate) route_switches: Vec<Switch<usize>>,
    share_switches: Vec<Switch<Share>>,
    /// The games that are imagined at each question, and before play for each amendment. Both may be 0.
    pub(crate) look_ahead: u32,
    pub(crate) rehearsals: u32,
    /// What rehearsals have changed since it was read.
    pub(crate) adopted: Vec<Amendment>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Switch<T> {
    pub(crate) name: String,
    when: Condition,
    pub(crate) to: T,
}

impl Policy {
    /// It reads only the keys under `policy`.
    pub(crate) fn read(reader: &Reader, setup: &Setup) -> Result<Self> {
        let Setup {
            rules,
            facts,
            events,
            ..
        } = setup;
        let routes = vec![RouteChoice::read(reader, "policy.route", rules)?];
        let share = read_share(reader.at("policy.share").or("even"))?;
        let knobs = reader.knobs("policy.knobs")?;
        let mut when = Vec::new();
        for record in Decision::ALL.map(Decision::record) {
            let field = reader
                .at(format!("policy.when.{}", record.key))
                .or(if record.usual { "always" } else { "never" })
                .about(record.order);
            when.push(field.condition(&facts.scope(&knobs, record.occasion))?);
        }
        let when: [Condition; Decision::ALL.len()] =
            when.try_into().expect("each decision has been read");
        let plain_burn = when[Decision::Burn as usize]
            .of_only([Known::OfficerEnergy as usize, Known::CostToRiver as usize])
            .map(|burn| burn.counted_in(POINT.into()));
        let answers = events.answers(
            reader,
            0,
            "policy",
            &facts.all,
            &knobs,
            &Decision::ALL.map(|decision| decision.record().key),
        )?;
        let mut policy = Self {
            when,
            plain_burn,
            answers,
            share,
            routes,
            route_switches: Vec::new(),
            share_switches: Vec::new(),
            look_ahead: read_games(
                reader,
                LOOK_AHEAD,
                "Games imagined at each decision",
                MOST_LOOK_AHEAD,
            )?,
            rehearsals: read_games(
                reader,
                REHEARSALS,
                "Games imagined before play",
                MOST_REHEARSALS,
            )?,
            adopted: Vec::new(),
        };

        for (number, name) in reader.names("policy.switch").into_iter().enumerate() {
            let key = |part: &str| format!("policy.switch.{name}.{part}");
            let field = reader
                .at(key("when"))
                .about(format!("Switch to the plan for {name}"));
            if number == MOST_SWITCHES {
                return Err(field.problem(format!(
                    "a policy may have at most {MOST_SWITCHES} switches"
                )));
            }
            let when = field.condition(&facts.scope(&knobs, Occasion::Anytime))?;
            let has_route = reader.has(&key("route")) || !reader.names(&key("route")).is_empty();
            if has_route {
                let to = policy.routes.len();
                policy
                    .routes
                    .push(RouteChoice::read(reader, &key("route"), rules)?);
                policy.route_switches.push(Switch {
                    name: name.clone(),
                    when: when.clone(),
                    to,
                });
            }
            if reader.has(&key("share")) {
                let to = read_share(reader.at(key("share")))?;
                policy.share_switches.push(Switch { name, when, to });
            } else if !has_route {
                let problem = field.problem(format!("the switch `{name}` changes nothing"));
                return Err(problem.help("give it a `route`, a `share` or both"));
            }
        }
        Ok(policy)
    }

    #[inline(always)]
    pub(crate) fn when(&self, decision: Decision) -> &Condition {
        &self.when[decision as usize]
    }

    /// Whether it may do other than what is written.
    pub(crate) fn thinks(&self) -> bool {
        self.look_ahead > 0 || self.rehearsals > 0
    }

    /// Whether it is sure to answer that `question` as the `other` does. Routes go by their numbers.
    pub(crate) fn agrees_with(&self, other: &Self, question: Question) -> bool {
        match question {
            Question::Route => self.route_switches == other.route_switches,
            Question::Share => {
                self.share == other.share && self.share_switches == other.share_switches
            }
            Question::Decide(decision) => self.when(decision) == other.when(decision),
            Question::Offer(event) => self.answers.get(event) == other.answers.get(event),
        }
    }

    pub(crate) fn may_share(&self, share: Share) -> bool {
        self.share == share || self.share_switches.iter().any(|switch| switch.to == share)
    }
}

impl Player for &Policy {
    #[inline(always)]
    fn order(&mut self, view: &View) -> Order {
        match view.question() {
            Question::Route => {
                Order::Follow(first_that_holds(&self.route_switches, view).unwrap_or(0))
            }
            Question::Share => {
                Order::Share(first_that_holds(&self.share_switches, view).unwrap_or(self.share))
            }
            Question::Decide(Decision::Burn) if let Some(burn) = &self.plain_burn => {
                Order::Answer(burn.holds(view.energy_and_cost_to_river()))
            }
            Question::Decide(decision) => Order::Answer(view.holds(self.when(decision))),
            Question::Offer(event) => Order::Answer(match self.answers.get(event) {
                Some(Some(answer)) => view.holds(answer),
                _ => false,
            }),
        }
    }
}

#[inline(always)]
fn first_that_holds<T: Copy>(switches: &[Switch<T>], view: &View) -> Option<T> {
    for switch in switches {
        if view.holds(&switch.when) {
            return Some(switch.to);
        }
    }
    None
}

fn read_share(field: Field) -> Result<Share> {
    let shares = SHARES.map(|share| (share.name, share.means));
    field.about("How the pool is shared").choice(&shares)
}

/// A written policy does not have the key at all, so that no search or listing meets it.
fn read_games(reader: &Reader, name: &str, about: &str, most: i64) -> Result<u32> {
    let key = format!("policy.{name}");
    if !reader.has(&key) {
        return Ok(0);
    }
    Ok(reader.at(key).about(about).whole(0..=most)? as u32)
}
