//! Whether the game is worth playing: when it is decided, which decisions matter, and what looking ahead gains.

use super::{Audited, Fault, Kind};
use crate::answers::Answer;
use crate::answers::gap::Gap;
use crate::answers::words::{self, all, mark, strongest};
use crate::chart::Chart;
use crate::frame::{Frame, Table};
use crate::{row, values};
use engine::estimate::{Estimate, Unit, grouped};
use engine::figure::{Axis, Curves, Figure, Plot, Scale, Series, Style};
use engine::game::Edge;
use engine::words::capital;
use lab::findings::interest::{KindOfDecision, MastersLead, Stakes, WhenDecided};

/// A sentence names so many kinds of decision, and a chart shows so many.
const MOST_NAMED: usize = 3;
const MOST_DRAWN: usize = 12;

/// A change in the chance of winning, for a table.
fn points(gain: Estimate) -> (Estimate, Unit) {
    (gain.times(100.0), Unit::Plain)
}

/// "3 points".
fn size(by: Estimate) -> String {
    let unit = Unit::Share;
    Gap { by, unit }.size()
}

/// "by the end of day 15".
fn usually_settled(found: &WhenDecided) -> String {
    match found.usually_settled {
        0 => "from the start".to_owned(),
        periods => format!("by the end of {} {periods}", found.period),
    }
}

impl Audited<'_> {
    pub(super) fn interest_faults(&self) -> Vec<Fault> {
        let audit = self.audit;
        let faults = [
            audit.when_decided.as_ref().map(|it| self.when_decided(it)),
            audit
                .stakes
                .as_ref()
                .map(|it| self.decisions_that_matter(it)),
            audit.masters_lead.as_ref().map(|it| self.masters_lead(it)),
        ];
        faults.into_iter().flatten().collect()
    }

    pub(super) fn show_interest(&self, answer: &mut Answer) {
        if let Some(found) = &self.audit.when_decided {
            answer.charts.push(self.settling_chart(found));
        }
        if let Some(stakes) = &self.audit.stakes {
            answer.tables.push(self.stakes_table(stakes));
            answer.charts.push(self.stakes_chart(stakes));
        }
        if let Some(lead) = &self.audit.masters_lead {
            answer.tables.push(self.departures_table(lead));
        }
    }

    fn when_decided(&self, found: &WhenDecided) -> Fault {
        let WhenDecided {
            period,
            setup,
            halfway,
            ..
        } = found;
        let many = &self.subject.many;
        let setup = self.playing(setup);
        let settled = usually_settled(found);
        let mut text = format!(
            "With {setup}, half the {many} are nine-tenths settled {settled}, and half are over by {period} {}",
            found.usually_over
        );
        let when = match halfway {
            0 => "at the start".to_owned(),
            _ => format!("after {period} {halfway}"),
        };
        let upset = match self.is_duel() {
            true => format!("the side that is behind {when} wins"),
            false => format!("the result that looks less likely {when} comes about"),
        };
        if let Some(comebacks) = found.comebacks {
            text += &format!(
                "; {upset} in {} of those still in play",
                comebacks.spoken(Unit::Share)
            );
        }
        let fault = Fault::new(Kind::WhenDecided, text + ".").with(
            format!("{} nine-tenths settled halfway through", capital(many)),
            found.settled[*halfway],
            Unit::Share,
        );
        match found.comebacks {
            Some(share) => fault.with("Comebacks from halfway through", share, Unit::Share),
            None => fault,
        }
    }

    fn settling_chart(&self, found: &WhenDecided) -> Chart {
        let series = |name: &str, shares: &[Estimate]| Series {
            name: name.to_owned(),
            points: (0..).map(f64::from).zip(shares.iter().copied()).collect(),
        };
        let period = &found.period;
        let curves = Curves::new(
            Style::Lines,
            Axis::new(format!("{}s played", capital(period)), Scale::Whole),
            Axis::new(capital(&self.subject.many), Scale::Share),
            vec![
                series("Settled", &found.settled),
                series("Over", &found.over),
            ],
        );
        Chart::from(&Figure {
            name: "when-decided".to_owned(),
            title: format!(
                "Half the {} are settled {}",
                self.subject.many,
                usually_settled(found)
            ),
            caption: format!(
                "A {} is settled once a win, or a loss, is at least 90% likely, as judged by playing on up to {} times from the start of each {period}. {} with {}, seed {}; bands are 95% intervals.",
                self.subject.one,
                found.playouts,
                words::games(found.games, self.subject),
                self.playing(&found.setup),
                self.seed
            ),
            plot: Plot::Curves(vec![curves]),
        })
    }

    /// "how to move a unit (British)".
    fn kind_of_decision(&self, kind: &KindOfDecision) -> String {
        match self.is_duel() {
            true => format!(
                "{} ({})",
                kind.words,
                capital(&self.subject.sides[kind.side].0)
            ),
            false => kind.words.clone(),
        }
    }

    /// "days 4 to 11".
    fn moments(&self, kind: &KindOfDecision) -> Option<String> {
        let period = &self.audit.when_decided.as_ref()?.period;
        Some(match kind.mostly? {
            [first, last] if first == last => format!("{period} {first}"),
            [first, last] => format!("{period}s {first} to {last}"),
        })
    }

    fn decisions_that_matter(&self, stakes: &Stakes) -> Fault {
        let one = &self.subject.one;
        let decisions = stakes.decisions.about(Unit::Plain);
        let real = match stakes.real_choices.mean {
            0.0 => "none was found to be a real choice".to_owned(),
            _ => format!(
                "{} are real choices",
                stakes.real_choices.about(Unit::Plain)
            ),
        };
        let mut text = format!(
            "Of {decisions} decisions in a {one}, {real}, where the best order wins at least {} more {} in 100 than the others",
            Edge::REAL * 100.0,
            self.subject.many
        );
        let named = |kind: &KindOfDecision| match self.moments(kind) {
            Some(moments) => format!("{}, mostly on {moments}", self.kind_of_decision(kind)),
            None => self.kind_of_decision(kind),
        };
        let clear = stakes.kinds.iter().filter(|kind| kind.gain.low > 0.0);
        let clear: Vec<_> = clear.take(MOST_NAMED).map(named).collect();
        if !clear.is_empty() {
            text += &format!(". Most hangs on {}", clear.join("; then on "));
        }
        Fault::new(Kind::DecisionsThatMatter, text + ".")
            .with(
                format!("Decisions in a {one}"),
                stakes.decisions,
                Unit::Plain,
            )
            .with(
                format!("Real choices in a {one}"),
                stakes.real_choices,
                Unit::Plain,
            )
    }

    fn stakes_sample(&self, stakes: &Stakes) -> String {
        format!(
            "The best order's gain over the average of the others, in points of the chance of winning, added up over one {}. {} with {}, seed {}, playing on as often as each choice needed; ranges are 95% intervals.",
            self.subject.one,
            words::games(stakes.games, self.subject),
            strongest(self.subject),
            self.seed
        )
    }

    fn stakes_table(&self, stakes: &Stakes) -> Table {
        let rows = stakes.kinds.iter().map(|kind| {
            row![
                capital(&self.kind_of_decision(kind)),
                (kind.decisions, Unit::Plain),
                (kind.real_choices, Unit::Plain),
                points(kind.gain),
                self.moments(kind)
            ]
        });
        let headings = [
            "Decision",
            "Times asked",
            "Real choices",
            "Points at stake",
            "Mostly on",
        ];
        let title = format!("What hangs on the decisions of one {}", self.subject.one);
        Table::of("stakes", &title, &headings, rows).noted([self.stakes_sample(stakes)])
    }

    fn stakes_chart(&self, stakes: &Stakes) -> Chart {
        let drawn = stakes.kinds.iter().take(MOST_DRAWN);
        let bars =
            drawn.map(|kind| values![capital(&self.kind_of_decision(kind)), points(kind.gain)]);
        let title = match stakes.kinds.first().filter(|kind| kind.gain.low > 0.0) {
            Some(kind) => format!("Most hangs on {}", self.kind_of_decision(kind)),
            None => "What hangs on each kind of decision".to_owned(),
        };
        let bars = Frame::new(["name", "value"], bars.collect::<Vec<_>>());
        Chart::ranking(
            bars.plotted(&[("name", "name"), ("value", "mean")]),
            Axis::new(
                format!("Points at stake in a {}", self.subject.one),
                Scale::Number,
            ),
            vec![mark(0.0, "")],
        )
        .titled("decisions-that-matter", title, self.stakes_sample(stakes))
    }

    fn masters_lead(&self, found: &MastersLead) -> Fault {
        let guide = strongest(self.subject);
        let mut text = match found.lead.low > 0.0 {
            true => format!(
                "raises the chance of winning {} above {guide}",
                size(found.lead)
            ),
            false if found.departures.is_empty() => {
                format!(
                    "never overruled {guide} in {}",
                    words::games(found.games, self.subject)
                )
            }
            false => format!("does not clearly beat {guide}"),
        };
        let clear = found.departures.iter().filter(|it| it.gain.low > 0.0);
        let clear = clear
            .take(MOST_NAMED)
            .map(|it| format!("{} ({})", it.order, size(it.gain)));
        let clear: Vec<_> = clear.map(|order| format!("to {order}")).collect();
        if found.lead.low > 0.0 && !clear.is_empty() {
            text += &format!(", chiefly by knowing when {}", all(clear));
        }
        let text = format!("Master, who looks ahead at every decision, {text}.");
        Fault::new(Kind::MastersLead, text).with(
            format!("Master's gain over {guide}"),
            found.lead,
            Unit::Share,
        )
    }

    fn departures_table(&self, found: &MastersLead) -> Table {
        let rows = found
            .departures
            .iter()
            .map(|it| row![capital(&it.order), (it.times, Unit::Plain), points(it.gain)]);
        let times = format!("Times a {}", self.subject.one);
        let note = format!(
            "From {}, with up to {} more imagined at each decision. He overruled the policy {} times a {}.",
            words::games(found.games, self.subject),
            grouped(engine::master::USUAL_BUDGET.into()),
            found.overrulings.about(Unit::Plain),
            self.subject.one
        );
        let headings = ["Order", &times, "Points gained"];
        Table::of("master", "What master does differently", &headings, rows).noted([note])
    }
}
