//! How far the strongest play found is above the historical, and whether it leaves a player any choice.

use super::{Audited, Fault, Kind};
use crate::answers::gap::Gap;
use crate::answers::words::{named, strongest, titled};
use lab::findings::audit::{Best, BestSide, Rival};

impl Audited<'_> {
    pub(super) fn best_faults(&self) -> Vec<Fault> {
        let Some(best) = &self.audit.best else {
            return Vec::new();
        };
        let sides = self.subject.sides.iter().zip(&best.sides);
        sides
            .flat_map(|((side, _), found)| {
                [
                    self.best_play(best, side, found),
                    self.choice(best, side, found),
                ]
            })
            .collect()
    }

    /// "7 points better than historical".
    fn lead(&self, best: &Best, Rival { name, lead, .. }: &Rival) -> String {
        let unit = self.subject.metrics[best.metric].unit;
        let by = match (lead.excludes_zero(), Gap { by: *lead, unit }.size()) {
            (false, _) => "not clearly better".to_owned(),
            (true, size) => format!(
                "{size} {}",
                if lead.mean > 0.0 { "better" } else { "worse" }
            ),
        };
        format!("{by} than {}", self.contender(name))
    }

    /// One side's way of playing, for a sentence.
    fn contender(&self, name: &str) -> String {
        match name {
            "veteran" if self.is_duel() => "the built-in veteran".to_owned(),
            _ => self.playing(name),
        }
    }

    fn best_play(&self, best: &Best, side: &String, found: &BestSide) -> Fault {
        let metric = &self.subject.metrics[best.metric];
        let result = best.played.metrics[best.metric];
        let name = named(metric);
        let shown = result.spoken(metric.unit);
        let lead = self.lead(best, &found.usual);
        let text = match self.is_duel() {
            false => {
                format!(
                    "The strongest written policy that a short search finds brings {name} to {shown}, {lead}."
                )
            }
            true => format!(
                "Between veterans who have practised this battle, {name} is {shown}, and the {} veteran is {lead}.",
                engine::words::label(side)
            ),
        };
        let whose = if self.is_duel() {
            format!("{} gain", engine::words::label(side))
        } else {
            "Gain".to_owned()
        };
        Fault::new(Kind::BestPlay, text)
            .about([side])
            .with(
                format!("{} with {}", titled(metric), strongest(self.subject)),
                result,
                metric.unit,
            )
            .with(
                format!("{whose} over {}", found.usual.name),
                found.usual.lead,
                metric.unit,
            )
    }

    fn choice(&self, best: &Best, side: &String, found: &BestSide) -> Fault {
        let whose = if self.is_duel() {
            format!(" for the {} side", engine::words::label(side))
        } else {
            String::new()
        };
        let lead = self.lead(best, &found.next);
        let (kind, text) = match found.beats_all {
            true => (
                Kind::OneWayToPlay,
                format!(
                    "One way of playing beats all others tried{whose}: {} is {lead}, the next best.",
                    self.contender(&found.name)
                ),
            ),
            false => (
                Kind::SeveralWaysToPlay,
                format!(
                    "No one way of playing stands out{whose}: {} is {lead}.",
                    self.contender(&found.name)
                ),
            ),
        };
        Fault::new(kind, text).about([side])
    }
}
