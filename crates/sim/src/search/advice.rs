//! A policy's parts, as orders that a magazine could print.

use crate::play::facts::{Known, Words};
use crate::policy::Plan;
use crate::rules::Setup;
use crate::rules::characters::State;
use crate::rules::decisions::{Decision, SHARES, Wording};
use crate::rules::facts::Other;
use crate::rules::route::ROUTES;
use crate::rules::terrain::{FAR_BANK, RIVER, ROAD, YOMAS};
use engine::expr::Clause;
use engine::moves::Advice;
use engine::params::{Kind, Params, Source, is_within};
use engine::words::{capital, listed};
use indexmap::IndexSet;

pub(crate) fn advice(setup: &Setup, plan: &Plan, key: &str, params: &Params) -> Option<Advice> {
    let adviser = Adviser {
        setup,
        plan,
        params,
    };
    match key.split('.').collect::<Vec<_>>()[..] {
        ["policy", "when", name] => adviser.on_decision(key, name),
        ["policy", "route", ..] => adviser.on_route(),
        ["policy", "share", ..] => adviser.on_choice("policy.share"),
        ["policy", "switch", name, ..] => Some(adviser.on_switch(name)),
        _ => None,
    }
}

struct Adviser<'a> {
    setup: &'a Setup,
    plan: &'a Plan,
    params: &'a Params,
}

/// The title and order of a route or a share.
struct Choice {
    title: &'static str,
    order: String,
}

impl Adviser<'_> {
    fn on_decision(&self, key: &str, name: &str) -> Option<Advice> {
        let mut records = Decision::ALL.into_iter().map(Decision::record);
        let Some(record) = records.find(|record| record.key == name) else {
            let phrase = |fact: &str, holds| phrase(self.setup, fact, holds);
            return self.setup.events.advice(key, self.params, &phrase);
        };
        let when = self.condition(key)?;
        let (title, words) = match when.to_string().as_str() {
            "always" => (record.always.title, record.always.order.to_owned()),
            "never" => (record.never.title, record.never.order.to_owned()),
            _ => (
                record.always.title,
                format!("{} only when {}", record.order, self.words(&when)),
            ),
        };
        Some(Advice {
            topic: key.to_owned(),
            title: title.to_owned(),
            words,
        })
    }

    fn on_choice(&self, key: &str) -> Option<Advice> {
        let choice = self.choice(key)?;
        Some(Advice {
            topic: key.to_owned(),
            title: choice.title.to_owned(),
            words: capital(&choice.order),
        })
    }

    fn on_route(&self) -> Option<Advice> {
        let mut advice = self.on_choice("policy.route")?;
        let grid = self.params.get("map.grid");
        let is_ours = grid.is_some_and(|grid| grid.source == Source::Assumed);
        let whose = if is_ours { " of our assumed map" } else { "" };
        let hexes = self.setup.rules.map.names(&self.usual_hexes());
        advice.words += &format!(" (hexes {hexes}{whose})");
        Some(advice)
    }

    fn on_switch(&self, name: &str) -> Advice {
        let topic = format!("policy.switch.{name}");
        let when = self.condition(&format!("{topic}.when"));
        let choices: Vec<_> = ["route", "share"]
            .iter()
            .filter_map(|part| self.choice(&format!("{topic}.{part}")))
            .collect();
        let (title, words) = match (when, choices.first()) {
            (Some(when), Some(first)) if when != Clause::fixed(false) => {
                let orders: Vec<_> = choices.iter().map(|it| it.order.clone()).collect();
                (
                    first.title,
                    format!("When {}, {}", self.words(&when), listed(&orders)),
                )
            }
            _ => (
                "one plan",
                format!("Do without the plan for “{}”", name.replace('_', " ")),
            ),
        };
        Advice {
            topic,
            title: title.to_owned(),
            words,
        }
    }

    fn condition(&self, key: &str) -> Option<Clause> {
        self.params.spelt_out(key).map(|text| Clause::parse(&text))
    }

    fn words(&self, clause: &Clause) -> String {
        clause.words(&|fact, holds| phrase(self.setup, fact, holds))
    }

    fn usual_hexes(&self) -> Vec<usize> {
        self.plan.routes.all[0].hexes(&self.setup.rules.map)
    }

    fn choice(&self, key: &str) -> Option<Choice> {
        let param = self
            .params
            .iter()
            .find(|param| is_within(&param.key, key))?;
        if matches!(param.kind, Kind::Choice(_))
            && let Some(Wording { title, order }) = wording(&param.value.to_string())
        {
            return Some(Choice {
                title,
                order: order.to_owned(),
            });
        }
        let mut places = self.setup.rules.places.iter();
        if let Some(place) = places.find(|place| place.name == param.value.to_string()) {
            return Some(Choice {
                title: "a chosen route",
                order: format!("make for {}", place.title),
            });
        }
        if key != "policy.route" {
            let order = "take the route given in the policy's file".to_owned();
            return Some(Choice {
                title: "a second route",
                order,
            });
        }
        let order = match &self.terrains_chosen()[..] {
            [] => "keep to one route".to_owned(),
            terrains => format!("go by way of {}", listed(terrains)),
        };
        Some(Choice {
            title: "a chosen route",
            order,
        })
    }

    /// The terrains of the usual route, but for those that every route has.
    fn terrains_chosen(&self) -> Vec<String> {
        let rules = &self.setup.rules;
        let terrains = self
            .usual_hexes()
            .into_iter()
            .filter_map(|hex| rules.map.terrain(hex));
        let chosen: IndexSet<_> = terrains
            .filter(|it| ![YOMAS, ROAD, RIVER].contains(it))
            .collect();
        let name = |terrain| rules.ground.terrain(terrain).key.replace('_', " ");
        chosen.into_iter().map(name).collect()
    }
}

/// Of the share or the route that has this `name`.
fn wording(name: &str) -> Option<Wording> {
    let share = SHARES.into_iter().find(|it| it.name == name);
    let route = ROUTES.into_iter().find(|it| it.name == name);
    share.map(|it| it.wording).or(route.map(|it| it.wording))
}

/// A number as a noun, or a statement that a truth `holds` or does not.
fn phrase(setup: &Setup, fact: &str, holds: bool) -> Option<String> {
    if let Some(own) = setup.events.phrase(fact, holds) {
        return Some(own);
    }
    let number = setup.facts.all.iter().position(|it| it.name == fact)?;
    if let Some(known) = Known::ALL.get(number) {
        let words = match known.words()? {
            Words::Number(noun) => noun,
            Words::Truth { yes, .. } if holds => yes,
            Words::Truth { no, .. } => no,
        };
        return Some(words.to_owned());
    }
    let not = if holds { "" } else { "not " };
    let place = |number: usize| &setup.rules.places[number].title;
    let (hex, terrain) = match setup.facts.other(number - Known::ALL.len()) {
        Other::Here(terrain) => ("your hex", terrain as u8),
        Other::Next(terrain) => ("the next hex", terrain as u8),
        Other::At(number) => return Some(format!("you are {not}at {}", place(number))),
        Other::NextPlace(number) => return Some(format!("the next hex is {not}{}", place(number))),
        Other::Character(number, state) => {
            let title = &setup.rules.characters[number].title;
            return Some(match state {
                State::Present => format!("{title} is {not}with you"),
                State::Fit => format!("{title} is {not}fit"),
                State::Wounded => format!("{title} is {not}wounded"),
                State::Energy => format!("the energy of {title}"),
            });
        }
        Other::Counter(_) => return None,
    };
    let is_the_only_one = [YOMAS, ROAD, RIVER, FAR_BANK].contains(&terrain);
    let the = if is_the_only_one { "the " } else { "" };
    let key = &setup.rules.ground.terrain(terrain).key;
    let ground = key.replace('_', " ").replace("yomas", "Yomas");
    Some(format!("{hex} is {not}{the}{ground}"))
}

/// "7 more men in 100 arrive".
pub(crate) fn gain(metric: &str, by: f64) -> Option<String> {
    let (one, many, does, they_do) = match metric {
        "survival" => ("man", "men", "arrives", "arrive"),
        "win" => ("game", "games", "is won", "are won"),
        "officer_survives" => ("officer", "officers", "arrives", "arrive"),
        _ => return None,
    };
    let (out_of, whole) = if by.abs() < 0.0095 {
        ("1,000", 1000.0)
    } else {
        ("100", 100.0)
    };
    let count = (by.abs() * whole).round();
    let way = if by > 0.0 { "more" } else { "fewer" };
    let (noun, verb) = if count == 1.0 {
        (one, does)
    } else {
        (many, they_do)
    };
    (count >= 1.0).then(|| format!("{count} {way} {noun} in {out_of} {verb}"))
}
