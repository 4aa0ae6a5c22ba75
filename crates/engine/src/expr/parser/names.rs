//! What a name stands for: a word for yes or no, a knob, or a fact of the game.

use super::*;
use crate::expr::{Knob, Origin};
use crate::suggest;

pub(super) struct KnobUse {
    pub(super) key: String,
    pub(super) span: Range<usize>,
    pub(super) is_typed: bool,
}

impl<'p> Parser<'p> {
    fn knob(&self, name: &str) -> Option<&'p Knob> {
        self.scope
            .knobs
            .all
            .iter()
            .find(|knob| knob.name.to_lowercase() == name)
    }

    /// A knob that is called `d6` stays a knob.
    pub(super) fn is_a_knob(&self, span: &Range<usize>) -> bool {
        self.knob(&self.text[span.clone()].to_lowercase()).is_some()
    }

    pub(super) fn name(&mut self, name: &str, span: Range<usize>) -> Result<Part, Fault> {
        let Scope {
            facts,
            knobs,
            moment,
        } = *self.scope;
        let knob = self.knob(name);
        // Counters come last, and so hide a newcomer.
        let fact = facts.iter().rposition(|fact| fact.name == name);
        let fact = fact.filter(|&fact| knob.is_none() || facts[fact].origin == Origin::Game);
        let answer = |yes: bool| {
            Ok(Part::new(
                Node::Number(yes.into()),
                Kind::YesOrNo,
                span.clone(),
            ))
        };
        match (name, fact, knob) {
            ("always" | "true", ..) | ("yes" | "on", None, None) => answer(true),
            ("never" | "false", ..) | ("no" | "off", None, None) => answer(false),
            (_, Some(_), Some(_)) => {
                let cause = format!(
                    "`{name}` is both a fact of the game and a name under [{}]",
                    knobs.prefix
                );
                fault(span, cause, "rename yours")
            }
            (_, Some(fact), _) if facts[fact].moments & moment == 0 => {
                let cause = format!("`{name}` is not known at this moment");
                fault(span, cause, format!("it is {}", facts[fact].about))
            }
            (_, Some(fact), _) => {
                let part = Part::fact(fact, &facts[fact], span);
                self.note_if_foregone(&part);
                Ok(part)
            }
            (_, _, Some(knob)) => {
                let key = format!("{}.{}", knobs.prefix, knob.name);
                self.knobs.push(KnobUse {
                    key,
                    span: span.clone(),
                    is_typed: knob.is_typed,
                });
                let mut part = Part::literal(knob.value, span);
                part.percent
                    .iter_mut()
                    .for_each(|percent| percent.is_a_knob = true);
                Ok(part)
            }
            _ => fault(
                span,
                format!("there is no fact or knob `{name}`"),
                self.help_with(name),
            ),
        }
    }

    fn help_with(&self, name: &str) -> String {
        let Scope {
            facts,
            knobs,
            moment,
        } = *self.scope;
        if facts.is_empty() {
            return "give a number, or dice such as 2d6+1".to_owned();
        }
        let known = facts
            .iter()
            .filter(|fact| fact.moments & moment != 0)
            .map(|fact| &*fact.name);
        let known = known.chain(knobs.all.iter().map(|knob| knob.name.as_str()));
        let nearest = suggest(name, known.chain(["always", "never"]));
        if !nearest.starts_with("choose") {
            nearest
        } else if knobs.prefix.is_empty() {
            format!("{nearest}\nor, if it is a counter of yours, put `{name} = 0` under [counters]")
        } else {
            format!(
                "{nearest}\nor, if it is your own, add it first: as a number, put `{name} = 0` under [{}]; \
                 as a counter, under [counters]",
                knobs.prefix
            )
        }
    }
}
