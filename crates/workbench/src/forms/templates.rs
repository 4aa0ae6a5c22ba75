//! The kinds of rule that an author can add: those that every game has, and the game's own.

use super::DraftRules;
use super::schema::{COUNTERS, EVENTS, MODIFIERS};
use crate::protocol::{Action, Addition};
use engine::forms::{Home, Naming, Setting, Template, Variant, Variants};
use engine::words::capital;

pub(super) fn all(rules: &DraftRules) -> impl Iterator<Item = Template> {
    let of_the_game = rules.forms.templates.iter().cloned();
    [event(rules), counter()].into_iter().chain(of_the_game)
}

/// The tables that hold house rules, in the order that they are shown.
pub(super) fn house_tables(rules: &DraftRules) -> Vec<&str> {
    let templates = rules.forms.templates.iter();
    let of_the_game = templates.filter(|template| template.home == Home::HouseRules);
    let of_the_game = of_the_game.map(|template| template.table.as_str());
    [COUNTERS, EVENTS, MODIFIERS]
        .into_iter()
        .chain(of_the_game)
        .collect()
}

/// An action that adds each kind of rule that has this `home`.
pub(crate) fn adders(rules: &DraftRules, home: Home) -> Vec<Action> {
    let at_home = all(rules).filter(|template| template.home == home);
    let adder = |it: Template| adder(format!("Add {} {}", it.article, it.noun), &it);
    at_home.filter_map(adder).collect()
}

/// There is none if there would be nothing to pick from.
pub(super) fn adder(label: String, template: &Template) -> Option<Action> {
    let variants = template.variants.as_ref();
    let can_be_added = variants.is_none_or(|variants| !variants.all.is_empty());
    let table = template.table.clone();
    can_be_added.then(|| Action::dialog(label, Addition::Rule { table }))
}

fn event(rules: &DraftRules) -> Template {
    let moments = rules.outline.iter().flat_map(|it| &it.offers.moments);
    // The first moment comes only once in a game.
    let moment = moments.take(2).last();
    let by_chance = effects(rules).into_iter().map(|it| it.and("chance", 10));
    Template {
        table: EVENTS.to_owned(),
        home: Home::HouseRules,
        article: "an",
        noun: "event",
        prompt: "An event of your own",
        naming: Naming::Titled("title"),
        settings: Vec::from_iter(moment.map(|it| Setting::new("moment", it.as_str()))),
        variants: Some(Variants {
            label: "What comes of it, to begin with",
            all: by_chance.chain([table(), deck()]).collect(),
        }),
        extras: Vec::new(),
    }
}

pub(super) fn counter() -> Template {
    Template {
        table: COUNTERS.to_owned(),
        home: Home::HouseRules,
        article: "a",
        noun: "counter",
        prompt: "A counter of your own",
        naming: Naming::Titled("title"),
        settings: vec![Setting::new("start", 0)],
        variants: None,
        extras: vec![
            Variant::new("Its highest", "max", 10),
            Variant::new("Its lowest", "min", 0),
            Variant::new("Keep it secret from the players", "secret", true),
            unprinted(),
        ],
    }
}

pub(super) fn unprinted() -> Variant {
    Variant::new("Leave it out of the printed rules", "printed", false)
}

pub(super) fn table() -> Variant {
    Variant::new("A table to roll on", "roll", "2d6")
        .and("rows.2-6.text", "Nothing")
        .and("rows.7+.text", "Something")
}

pub(super) fn deck() -> Variant {
    Variant::new("A deck of cards", "cards.quiet.text", "Nothing").and("cards.quiet.copies", 3)
}

/// What an event, a row or a card may do.
pub(super) fn effects(rules: &DraftRules) -> Vec<Variant> {
    let mut effects = Vec::new();
    for (key, about, first) in rules.outline.iter().flat_map(|it| &it.offers.effects) {
        let first = match rules.forms.names_for(&format!("{EVENTS}.new.{key}")) {
            Some(names) => names.first().map(|name| name.written.as_str().into()),
            None => Some(first.clone()),
        };
        effects.extend(first.map(|first| Variant::new(capital(about), key, first)));
    }
    for counter in rules.names_in(COUNTERS) {
        let title = rules.title(COUNTERS, &counter);
        for (verb, words) in [("add", "Add to"), ("set", "Set")] {
            effects.push(Variant::new(
                format!("{words} {title}"),
                format!("{verb}.{counter}"),
                1,
            ));
        }
        if rules.value(&format!("{COUNTERS}.{counter}.secret")) == Some(&true.into()) {
            effects.push(Variant::new(format!("Reveal {title}"), "reveal", counter));
        }
    }
    effects
}
