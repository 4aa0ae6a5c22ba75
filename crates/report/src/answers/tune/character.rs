//! What each edit does to the character of the game: what it wrecks or keeps, and which way of playing it favours.

use crate::answers::gap::Gap;
use crate::answers::words::{self, all, called, named, printed};
use engine::words::capital;
use lab::findings::{Choice, Harm, HarmKind, Offer, OfferKind, Shift, Subject, Tune};

/// What sentences call it: "the gentlest edit".
pub fn offer_name(offer: &Offer) -> &'static str {
    match offer.kind {
        _ if !offer.reached => "the nearest edit",
        OfferKind::Gentlest => "the gentlest edit",
        OfferKind::Fewest => "the edit of fewest cells",
        OfferKind::Another => "the alternative edit",
        OfferKind::OtherNumbers => "the edit of other numbers",
    }
}

/// "makes the chance of air attack in the Yomas a certainty".
fn harm(subject: &Subject, Harm { param, to, kind }: &Harm) -> String {
    let name = called(subject, param);
    match kind {
        HarmKind::Certain => format!("makes {name} a certainty"),
        HarmKind::Impossible => format!("brings {name} to nothing"),
        HarmKind::Nothing => format!("leaves nothing of {name}"),
        HarmKind::AtItsLimit => format!("takes {name} as far as the rules allow"),
        HarmKind::Far => {
            let [from, to] = [&param.value, to].map(|value| printed(param, value));
            format!("takes {name} all the way from {from} to {to}")
        }
        HarmKind::Passes(other) => format!(
            "reverses the order of {name} and {}",
            called(subject, other)
        ),
        HarmKind::Skews(other) => {
            format!(
                "puts {name} out of proportion to {}",
                called(subject, other)
            )
        }
    }
}

/// The first two harms, and how many more cells there are.
fn harms_in_brief(subject: &Subject, offer: &Offer) -> String {
    const MOST_TOLD: usize = 2;
    let mut told: Vec<String> = offer
        .harms
        .iter()
        .take(MOST_TOLD)
        .map(|it| harm(subject, it))
        .collect();
    if let more @ 1.. = offer.harms.len().saturating_sub(MOST_TOLD) {
        let cells = words::counted(more as u64, "more cell", "more cells");
        told.push(format!("is as harsh on {cells}"));
    }
    all(told)
}

pub(super) fn harms(subject: &Subject, offer: &Offer) -> Option<String> {
    let name = capital(offer_name(offer));
    (!offer.harms.is_empty()).then(|| format!("{name} {}.", harms_in_brief(subject, offer)))
}

/// The first sentence, where every edit that was found does harm.
pub(super) fn wrecked(subject: &Subject, first: &Offer, targets: &str) -> String {
    let even = if first.kind == OfferKind::Gentlest {
        "even "
    } else {
        ""
    };
    format!(
        "As far as the search can tell, these numbers reach {targets} only by wrecking the rules: {even}{} {}.",
        offer_name(first),
        harms_in_brief(subject, first)
    )
}

/// What the first offer keeps, where it is the gentlest and there is another to tell it from.
pub(super) fn kept(tune: &Tune) -> Option<String> {
    let first = tune.best();
    (first.kind == OfferKind::Gentlest && tune.offers.len() > 1).then(|| {
        "That is the gentlest edit found: it makes nothing certain or impossible, and keeps the order of the cells that may move.".to_owned()
    })
}

fn choice(subject: &Subject, choice: Choice) -> String {
    match choice {
        Choice::Route => "straight route".to_owned(),
        Choice::Policy { .. } if subject.sides.len() == 1 => "ready-made policy".to_owned(),
        Choice::Policy { side } => format!("ready-made {} plan", capital(&subject.sides[side].0)),
    }
}

pub(super) fn shifts(subject: &Subject, tune: &Tune, offer: &Offer) -> Vec<String> {
    let metric = &subject.metrics[tune.ranked_by];
    let told = |shift: &Shift| {
        let lead = Gap {
            by: shift.lead,
            unit: metric.unit,
        };
        format!(
            "{} changes the best {} from {} to {}, which then leads it on {} by {}.",
            capital(offer_name(offer)),
            choice(subject, shift.choice),
            shift.from,
            shift.to,
            named(metric),
            lead.size()
        )
    };
    offer.shifts.iter().flatten().map(told).collect()
}

/// Names the offers under which the best ways of playing were not seen to change.
pub(super) fn unshifted(subject: &Subject, tune: &Tune) -> Option<String> {
    let is_unshifted = |offer: &&Offer| offer.shifts.as_ref().is_some_and(Vec::is_empty);
    let offers = tune.every_offer().filter(is_unshifted);
    let names: Vec<String> = offers.map(|offer| offer_name(offer).to_owned()).collect();
    let ways = match (subject.sides.len(), tune.has_routes) {
        (1, true) => "ready-made policy or straight route",
        (1, false) => "ready-made policy",
        _ => "ready-made plan",
    };
    let metric = named(&subject.metrics[tune.ranked_by]);
    (!names.is_empty()).then(|| {
        format!(
            "Which {ways} is best for {metric} does not clearly change with {}.",
            all(names).replace(" and ", " or ")
        )
    })
}
