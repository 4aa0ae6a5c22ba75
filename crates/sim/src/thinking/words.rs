//! Questions, ideas and amendments in the reader's words. Each can follow a colon.

use crate::play::player::{Order, Question, View};
use crate::policy::{Amendment, Idea, Term};
use crate::rules::Setup;
use crate::rules::decisions::{Decision, SHARES, Share};
use crate::rules::route::ROUTES;
use engine::words::spelt;

/// "whether to rest for the day".
pub(super) fn question(view: &View) -> String {
    match view.question() {
        Question::Route => "which way to go".to_owned(),
        Question::Share => "how to share the pool".to_owned(),
        Question::Decide(decision) => format!("whether to {}", answer(decision, true)),
        Question::Offer(event) => format!("whether to {}", offer(view.setup(), event, true)),
    }
}

/// "rest for the day". It names no hex, so that ideas of one kind can be counted together.
pub(crate) fn idea(view: &View, idea: Idea) -> String {
    match (view.question(), idea.order, idea.term) {
        (_, _, Term::Halt(days)) => {
            format!(
                "halt for up to {} days, burning the officer's energy",
                spelt(days.into())
            )
        }
        (_, _, Term::EndOfHalt) => "end the halt".to_owned(),
        (_, Order::Enter(_), _) => "step off the planned route".to_owned(),
        (_, Order::Follow(_), _) => "take another of the policy's routes".to_owned(),
        (_, Order::Share(way), _) => share(way),
        (Question::Decide(decision), Order::Answer(yes), Term::Once) => answer(decision, yes),
        (Question::Decide(decision), Order::Answer(yes), _) => fixed_answer(decision, yes),
        (Question::Offer(event), Order::Answer(take), Term::Once) => {
            offer(view.setup(), event, take)
        }
        (Question::Offer(event), Order::Answer(take), _) => fixed_offer(view.setup(), event, take),
        (Question::Route | Question::Share, Order::Answer(_), _) => {
            unreachable!("every idea is a legal order")
        }
    }
}

/// "take the shortest way".
pub(crate) fn amendment(setup: &Setup, amendment: Amendment) -> String {
    match amendment {
        Amendment::Offer { event, take } => fixed_offer(setup, event, take),
        Amendment::Answer { decision, yes } => fixed_answer(decision, yes),
        Amendment::Share(way) => share(way),
        Amendment::NamedRoute(route) => ROUTES[route].wording.order.to_owned(),
        Amendment::Row(row) => format!("march due east along row {row}"),
    }
}

fn answer(decision: Decision, yes: bool) -> String {
    let record = decision.record();
    if yes { record.order } else { record.refusal }.to_lowercase()
}

fn fixed_answer(decision: Decision, yes: bool) -> String {
    let record = decision.record();
    if yes { record.always } else { record.never }
        .order
        .to_lowercase()
}

fn share(way: Share) -> String {
    let named = SHARES.iter().find(|named| named.means == way);
    named
        .expect("every share has a name")
        .wording
        .order
        .to_owned()
}

fn offer(setup: &Setup, event: usize, take: bool) -> String {
    let choice = setup.events.all[event].choice.as_ref();
    let offer = &choice.expect("only a choice is offered").offer;
    format!("say {} to “{offer}”", if take { "yes" } else { "no" })
}

fn fixed_offer(setup: &Setup, event: usize, take: bool) -> String {
    format!("always {}", offer(setup, event, take))
}
