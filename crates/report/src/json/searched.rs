//! The documents of `tune`, `optimise`, `levels` and `audit`.

use super::{differences, each, metrics, object};
use crate::answers::FITTED;
use crate::answers::advice::sentence;
use crate::answers::audit::faults;
use lab::Finding;
use lab::findings::{
    Audit, BestPlayer, Both, Choice, Levels, Offer, Optimise, Play, Player, Shift, Tip, Tune,
};
use serde_json::{Value, json};

fn ended(mut document: Value, finding: &Finding) -> Value {
    document["seed"] = finding.seed.into();
    document["partial"] = finding.partial.into();
    document
}

pub(super) fn tune(finding @ Finding { subject, .. }: &Finding, tune: &Tune) -> Value {
    let against = |play: &Play| {
        object(
            subject
                .sides
                .iter()
                .zip(&play.against)
                .map(|((side, _), mix)| (side, object(mix.clone()))),
        )
    };
    let player = |(player, play): (&Player, &Play)| {
        let (name, best_at) = match player {
            Player::AsSet => (None, None),
            Player::Named(name) => (Some(name.as_str()), None),
            Player::Best(metric) => (Some("best"), Some(&subject.metrics[*metric].name)),
        };
        let gain = object(subject.sides.iter().map(|(side, _)| side).zip(&play.gains));
        let policies = object(subject.sides.iter().map(|(side, _)| side).zip(&play.files));
        json!({ "name": name, "best_at": best_at, "metrics": metrics(subject, &play.played.metrics), "gain": gain, "policies": policies })
    };
    let shift = |shift: &Shift| {
        let choice = match shift.choice {
            Choice::Policy { side } => &subject.sides[side].0,
            Choice::Route => "route",
        };
        json!({ "choice": choice, "from": shift.from, "to": shift.to, "lead": shift.lead })
    };
    let offer = |offer @ Offer {
                     edit,
                     plays,
                     reached,
                     limits,
                     ..
                 }: &Offer| {
        let mut document = json!({
            "reached": reached,
            "kind": offer.kind,
            "drastic": each(&offer.harms, |harm| json!(harm.param.key)),
            "changes_best": each(offer.shifts.iter().flatten(), shift),
            "set": object(edit.iter().map(|(param, value)| (&param.key, value))),
            "metrics": metrics(subject, &plays[0].played.metrics),
            "players": each(tune.players.iter().zip(plays), player),
            "implausible": each(offer.implausible(), |(param, ..)| json!(param.key)),
            "limits": object(limits.iter().map(|(key, limit)| (key, limit))),
        });
        if let Some(play) = plays.iter().find(|play| !play.against.is_empty()) {
            document["against"] = against(play);
        }
        document
    };
    let mut document = offer(tune.best());
    document["before"] = metrics(subject, &tune.before.plays[0].played.metrics);
    document["alternatives"] = each(tune.offers.iter().skip(1), offer);
    document["other_numbers"] = tune.other_numbers.as_ref().map(offer).into();
    document["games"] = tune.games().into();
    document["fresh_seed"] = tune.fresh_seed.into();
    ended(document, finding)
}

pub(super) fn optimise(finding @ Finding { subject, .. }: &Finding, found: &Optimise) -> Value {
    let rivals = each(
        &found.rivals,
        |(name, played)| json!({ "name": name, "metrics": metrics(subject, &played.metrics), "difference": differences(subject, played) }),
    );
    let advice = each(&found.advice, |it| {
        let rests_on = it
            .rests_on
            .as_ref()
            .map(|it| json!({ "key": it.param.key, "value": it.value, "worth": it.worth }));
        let text = sentence(subject, it, &subject.metrics[found.goal.metric]);
        json!({ "text": text, "key": it.topic, "worth": it.worth, "rests_on": rests_on })
    });
    let document = json!({
        "set": object(found.changes.iter().map(|(param, _)| (&param.key, &param.value))),
        "metrics": metrics(subject, &found.played.metrics),
        "meets_requirements": found.goal.allows(&found.played.metrics),
        "side": subject.sides[found.side].0,
        "from": found.from,
        "dropped": found.dropped,
        "name": found.name,
        "advice": advice,
        "rivals": rivals,
        "games": found.played.games,
        "fresh_seed": found.fresh_seed,
    });
    ended(document, finding)
}

pub(super) fn both(finding @ Finding { subject, .. }: &Finding, found: &Both) -> Value {
    let sides = || subject.sides.iter().map(|(side, _)| side);
    let tip = |it: &Tip| json!({ "habit": it.title, "words": it.words, "worth": it.worth });
    let how_to_win = |player: &BestPlayer| each(&player.tips, tip);
    let gains = [0, 1].map(|side| found.replies.as_ref().map(|replies| replies[side].gain));
    let document = json!({
        "metrics": metrics(subject, &found.played.metrics),
        "gain": object(sides().zip(gains)),
        "settled": found.is_settled,
        "range": found.range(subject.score).map(|(low, high)| json!({ "low": low, "high": high })),
        "mix": object(sides().map(|side| (side, json!({ FITTED: 1.0 })))),
        "how_to_win": object(sides().zip(found.players.iter().map(how_to_win))),
        "before": metrics(subject, &found.as_set.metrics),
        "games": found.played.games,
        "fresh_seed": found.fresh_seed,
    });
    ended(document, finding)
}

pub(super) fn levels(finding: &Finding, found: &Levels) -> Value {
    let document = json!({
        "metric": finding.subject.metrics[found.metric].name,
        "levels": each(&found.levels, |it| json!({ "name": it.name, "from": it.from, "wanted": it.wanted, "share": it.share })),
        "set": object(found.file.iter().flat_map(|(settings, _)| settings.clone())),
        "games": found.games,
        "fresh_seed": found.fresh_seed,
    });
    ended(document, finding)
}

pub(super) fn audit(finding: &Finding, audit: &Audit) -> Value {
    ended(
        json!({ "findings": faults(finding, audit), "games": audit.games }),
        finding,
    )
}
