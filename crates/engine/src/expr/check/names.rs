//! What a name stands for: a word for yes or no, a knob, a counter, or a fact of the game.

use super::*;
use crate::expr::{Knob, Secret};
use crate::names::in_lower_case;
use crate::suggest;

pub(super) struct KnobUse {
    pub(super) key: String,
    pub(super) span: Range<usize>,
    pub(super) is_typed: bool,
}

impl Checker<'_> {
    /// A knob that is called `d6` stays a knob.
    pub(super) fn is_a_knob(&self, span: &Range<usize>) -> bool {
        let name = in_lower_case(&self.text[span.clone()]);
        self.scope.knob(&name).is_some()
    }

    pub(super) fn name(&mut self, span: Range<usize>) -> Result<Part, Fault> {
        let name = &*in_lower_case(&self.text[span.clone()]);
        let answer = |yes: bool| Part::new(Node::Number(yes.into()), Kind::YesOrNo, span.clone());
        match name {
            "always" | "true" => return Ok(answer(true)),
            "never" | "false" => return Ok(answer(false)),
            _ => {}
        }
        if let Some(knob) = self.scope.knob(name) {
            self.note_if_hiding(name);
            return Ok(self.knob(knob, span));
        }
        if let Some(number) = self.scope.counter_or_fact(name) {
            if self.scope.facts[number].is_counter {
                self.note_if_hiding(name);
            }
            return self.fact(number, span);
        }
        match name {
            "yes" | "on" => Ok(answer(true)),
            "no" | "off" => Ok(answer(false)),
            _ => {
                let cause = format!("there is no fact or knob `{name}`");
                fault(span, cause, self.help_with(name))
            }
        }
    }

    fn note_if_hiding(&mut self, name: &str) {
        if self.scope.hides_a_fact(name) {
            self.hiding.push(name.to_owned());
        }
    }

    fn knob(&mut self, knob: &Knob, span: Range<usize>) -> Part {
        self.knobs.push(KnobUse {
            key: [&*self.scope.knobs.prefix, &knob.name].join("."),
            span: span.clone(),
            is_typed: knob.is_typed,
        });
        let mut part = Part::literal(knob.value, span);
        if let Some(percent) = &mut part.percent {
            percent.is_a_knob = true;
        }
        part
    }

    fn fact(&self, number: usize, span: Range<usize>) -> Result<Part, Fault> {
        let fact = &self.scope.facts[number];
        if !self.scope.knows(fact) {
            let cause = match fact.moments {
                0 => format!("`{}` has no meaning in this scenario", fact.name),
                _ => format!("`{}` is not known at this moment", fact.name),
            };
            return fault(span, cause, format!("it is {}", fact.about));
        }
        if let (Writer::Player, Some(secret)) = (self.writer, fact.secret) {
            let name = &fact.name;
            let fix = match secret {
                Secret::Counter => format!(
                    "ask `known_{name}`, which is its start until an event has `reveal = \"{name}\"`; \
                     `{name}_revealed` says whether one has"
                ),
                Secret::FaceDownCard => "that card is drawn face down, since it or one like it \
                                         changes a secret; ask about the whole deck"
                    .to_owned(),
            };
            return fault(
                span,
                format!("`{name}` is a secret, which no player may see"),
                fix,
            );
        }
        Ok(Part::fact(number, fact, span))
    }

    fn help_with(&self, name: &str) -> String {
        if self.scope.facts.is_empty() {
            return "give a number, or dice such as 2d6+1".to_owned();
        }
        let knobs = self.scope.knobs;
        let facts = self
            .scope
            .facts
            .iter()
            .filter(|fact| self.scope.knows(fact));
        let known = facts
            .map(|fact| &*fact.name)
            .chain(knobs.all.iter().map(|knob| knob.name.as_str()))
            .chain(["always", "never"]);
        let nearest = suggest(name, known);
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
