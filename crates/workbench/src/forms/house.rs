//! The House rules tab: counters, events and their tables, modifiers, the game's own kinds of rule, and scoring.

use super::DraftRules;
use super::additions::{new_rule, templates};
use super::schema::{
    ALWAYS_THERE, COUNTERS, EVENTS, LEVELS, MODIFIERS, NEEDED, POINTS, SCORING, edits, leaf,
    new_number,
};
use crate::protocol::{Action, Addition, Block, Edit, Menu};
use engine::forms::{Setting, Template};
use engine::params::below;
use engine::words::{capital, label};

const HINT: &str = "An event happens at a moment of play. A counter remembers something. \
                    A modifier changes other rules while a condition holds.";

/// The tables that hold house rules, in the order that they are shown.
pub(super) fn kinds(rules: &DraftRules) -> Vec<&str> {
    let of_the_game = game_kinds(rules).map(|template| template.table.as_str());
    [COUNTERS, EVENTS, MODIFIERS]
        .into_iter()
        .chain(of_the_game)
        .collect()
}

fn game_kinds(rules: &DraftRules) -> impl Iterator<Item = &Template> {
    let templates = rules.forms.templates.iter();
    templates.filter(|template| !rules.is_in_a_plan(&template.table))
}

pub(super) fn form(rules: &DraftRules) -> Vec<Block> {
    let add = |it: &Template| new_rule(format!("Add {} {}", it.article, it.noun), it);
    let mut actions: Vec<_> = templates(rules).iter().filter_map(add).collect();
    actions.push(Action::dialog("Add a modifier", Addition::Modifier));
    actions.extend(game_kinds(rules).filter_map(add));

    let text = HINT.to_owned();
    let mut blocks = vec![Block::Hint { text }, Block::Tools { actions }];
    blocks.extend(Rule::all(rules, COUNTERS).map(|rule| rule.counter()));
    blocks.extend(Rule::all(rules, EVENTS).map(|rule| rule.event()));
    blocks.extend(Rule::all(rules, MODIFIERS).map(|rule| rule.modifier()));
    for Template { table, noun, .. } in game_kinds(rules) {
        blocks.extend(Rule::all(rules, table).map(|rule| rule.card(noun, rule.fields())));
    }
    blocks.push(scoring(rules));
    blocks
}

/// Whether `key` is a setting of a house rule, which the rule can do without.
pub(super) fn is_removable(rules: &DraftRules, key: &str) -> bool {
    let mut parts = key.splitn(3, '.');
    let (Some(kind), Some(_), Some(setting)) = (parts.next(), parts.next(), parts.next()) else {
        return false;
    };
    if !kinds(rules).contains(&kind) || rules.as_given(key).is_none() {
        return false;
    }
    if below(setting, "rows").is_some() {
        return leaf(setting) != "from";
    }
    let mut first_settings = game_kinds(rules).flat_map(|template| &template.settings);
    let is_fixed = NEEDED.contains(&setting)
        || ALWAYS_THERE.contains(&setting)
        || setting.starts_with("for_each_")
        || first_settings.any(|first| first.key == setting);
    !is_fixed
}

/// One counter, event, modifier or other rule.
struct Rule<'r> {
    rules: &'r DraftRules,
    kind: &'r str,
    name: String,
    table: String,
}

/// Something that a rule can be given, unless it has the first of these settings already.
struct Extra {
    label: String,
    settings: Vec<Setting>,
}

fn extra(label: impl Into<String>, setting: Setting) -> Extra {
    Extra {
        label: label.into(),
        settings: vec![setting],
    }
}

impl<'r> Rule<'r> {
    fn all(rules: &'r DraftRules, kind: &'r str) -> impl Iterator<Item = Self> {
        rules.names_in(kind).into_iter().map(move |name| Self {
            rules,
            kind,
            table: format!("{kind}.{name}"),
            name,
        })
    }

    fn card(&self, noun: &str, blocks: Vec<Block>) -> Block {
        let mut removals = vec![Edit::remove(&self.table)];
        removals.extend(self.answer_keys().into_iter().map(Edit::remove));
        Block::Card {
            title: self.rules.title(self.kind, &self.name),
            subtitle: noun.to_owned(),
            delete: Some(Action::edits("Delete", removals)),
            blocks,
        }
    }

    /// The keys with which the players answer an event's choice.
    fn answer_keys(&self) -> Vec<String> {
        if self.kind != EVENTS {
            return Vec::new();
        }
        let sides = self.rules.sides().iter();
        sides
            .filter_map(|side| self.rules.answer_key(side, &self.name))
            .collect()
    }

    fn fields(&self) -> Vec<Block> {
        let inner = ["rows", "cards"].map(|part| format!("{}.{part}", self.table));
        let keys = self.rules.keys_in(&self.table).into_iter();
        keys.filter(|key| inner.iter().all(|table| below(key, table).is_none()))
            .map(|key| field(self.rules, &self.table, key))
            .collect()
    }

    fn counter(&self) -> Block {
        let is_one_number = self.rules.param(&self.table).is_some();
        let mut blocks = if is_one_number {
            vec![Block::labelled(&self.table, "At the start")]
        } else {
            self.fields()
        };
        let limits = vec![
            extra("Its highest", Setting::new("max", 10)),
            extra("Its lowest", Setting::new("min", 0)),
        ];
        let actions = lacking(self.rules, &self.table, limits);
        blocks.push(Block::menu("Add to the counter", actions));
        self.card("counter", blocks)
    }

    fn event(&self) -> Block {
        let mut blocks = self.fields();
        for key in self.answer_keys() {
            if self.rules.param(&key).is_some() {
                blocks.push(Block::labelled(key, "The player takes it when"));
            }
        }
        blocks.extend(rows(self.rules, &format!("{}.rows", self.table)));
        blocks.extend(cards(self.rules, &format!("{}.cards", self.table)));

        let mut choice = extra("A choice for the player", Setting::new("choice", "Take it"));
        if let [first, _, ..] = self.rules.sides() {
            choice.settings.push(Setting::new("side", first.as_str()));
        }
        let mut table = extra("A table to roll on", Setting::new("roll", "2d6"));
        table
            .settings
            .push(Setting::new("rows.2-6.text", "Nothing"));
        table
            .settings
            .push(Setting::new("rows.7+.text", "Something"));
        let has_deck = !self
            .rules
            .names_in(&format!("{}.cards", self.table))
            .is_empty();
        let mut extras = effects(self.rules);
        extras.push(choice);
        extras.extend((!has_deck).then_some(table));
        extras.push(extra("Words for print", Setting::new("text", "")));
        let mut actions = lacking(self.rules, &self.table, extras);
        actions.push(self.new_knob("A number for this event’s condition or formulas"));
        blocks.push(Block::menu("Add to the event", actions));
        self.card("event", blocks)
    }

    fn modifier(&self) -> Block {
        let table = self.table.clone();
        let actions = vec![
            Action::dialog("Another change", Addition::Change { table }),
            self.new_knob("A number for this modifier’s condition"),
        ];
        let mut blocks = self.fields();
        blocks.push(Block::menu("Add to the modifier", actions));
        self.card("modifier", blocks)
    }

    fn new_knob(&self, prompt: &str) -> Action {
        new_number(
            "A number of my own",
            format!("{}.knobs", self.table),
            prompt,
        )
    }
}

/// Its label leaves out the rule's title, which its card has.
fn field(rules: &DraftRules, table: &str, key: &str) -> Block {
    let setting = below(key, table).unwrap_or(key);
    let about = match rules.param(key) {
        Some(param) => param.description.clone(),
        None => label(&setting.replace('.', " ")),
    };
    let short = about.split_once(": ").map_or(&*about, |(_, rest)| rest);
    match below(setting, "knobs") {
        Some(knob) if about.contains(' ') => Block::labelled(key, format!("{short} ({knob})")),
        _ => Block::labelled(key, short),
    }
}

/// An action for each of the `extras` that `table` does not have.
fn lacking(rules: &DraftRules, table: &str, extras: Vec<Extra>) -> Vec<Action> {
    let is_lacking = |extra: &Extra| {
        let key = format!("{table}.{}", extra.settings[0].key);
        rules.value(&key).is_none()
    };
    let action = |extra: Extra| Action::edits(extra.label, edits(table, &extra.settings));
    extras.into_iter().filter(is_lacking).map(action).collect()
}

/// What an event or a row may do.
fn effects(rules: &DraftRules) -> Vec<Extra> {
    let Some(outline) = &rules.outline else {
        return Vec::new();
    };
    let mut effects = Vec::new();
    for (key, about, first) in &outline.offers.effects {
        effects.push(extra(capital(about), Setting::new(key, first.clone())));
    }
    for counter in rules.names_in(COUNTERS) {
        for (verb, words) in [("add", "Add to"), ("set", "Set")] {
            let setting = Setting::new(format!("{verb}.{counter}"), 1);
            effects.push(extra(format!("{words} {}", label(&counter)), setting));
        }
    }
    let [_, many] = outline.offers.nouns;
    effects.push(extra(
        format!("How many {many} it falls on"),
        Setting::new("how_many", 1),
    ));
    effects
}

fn rows(rules: &DraftRules, table: &str) -> Vec<Block> {
    let mut labels = rules.names_in(table);
    if labels.is_empty() {
        return Vec::new();
    }
    labels.sort_by_key(|label| first_total(label));
    let mut blocks: Vec<_> = labels.into_iter().map(|it| row(rules, table, it)).collect();
    let table = table.to_owned();
    let action = Action::dialog("Add a row", Addition::Row { table });
    blocks.push(Block::Button { action });
    blocks
}

/// Each card of an event's deck, folded away under its name.
fn cards(rules: &DraftRules, deck: &str) -> Vec<Block> {
    let card = |name: String| {
        let table = format!("{deck}.{name}");
        let keys = rules.keys_in(&table).into_iter();
        Block::Group {
            title: format!("Card: {}", rules.title(deck, &name)),
            open: false,
            blocks: keys.map(|key| field(rules, &table, key)).collect(),
        }
    };
    rules.names_in(deck).into_iter().map(card).collect()
}

/// The number that a row's label begins with.
fn first_total(label: &str) -> Option<i64> {
    let is_past_it = |&(place, letter): &(usize, char)| place > 0 && !letter.is_ascii_digit();
    let end = label.char_indices().find(is_past_it);
    label[..end.map_or(label.len(), |(place, _)| place)]
        .parse()
        .ok()
}

fn row(rules: &DraftRules, table: &str, label: String) -> Block {
    let row = format!("{table}.{label}");
    let edge = format!("{row}.from");
    let keys = rules.keys_in(&row).into_iter();
    let given = keys.filter(|key| *key != edge && rules.as_given(key).is_some());
    let mut extras = effects(rules);
    extras.extend([
        extra("Whom it falls on", Setting::new("who", "everyone")),
        extra("A chance", Setting::new("chance", 50)),
        extra("Its name", Setting::new("text", "")),
    ]);
    Block::Row {
        table: table.to_owned(),
        label,
        blocks: given.map(|key| field(rules, &row, key)).collect(),
        edge: rules.param(&edge).map(|param| param.key.clone()),
        menu: Menu {
            label: "Add to the row".to_owned(),
            actions: lacking(rules, &row, extras),
        },
        delete: Action::edits("Delete row", vec![Edit::remove(&row)]),
    }
}

fn scoring(rules: &DraftRules) -> Block {
    let keys = rules.keys_in(SCORING);
    if keys.is_empty() {
        let edits = edits(SCORING, &rules.forms.first_scoring);
        let action = Action::edits("Score by victory points", edits);
        return Block::card("Scoring", vec![Block::Button { action }]);
    }
    let is_formula = |key: &&str| below(key, SCORING) == Some(leaf(key));
    let (formulas, numbers): (Vec<_>, Vec<_>) = keys.into_iter().partition(is_formula);
    let mut blocks: Vec<_> = formulas.into_iter().map(Block::field).collect();
    for key in numbers {
        let Some(param) = rules.param(key) else {
            blocks.push(Block::field(key));
            continue;
        };
        let about = param.description.trim_start_matches("Scoring: ");
        blocks.push(match below(key, POINTS) {
            Some(name) => Block::labelled(key, format!("{about} ({name})")),
            None => Block::labelled(key, about),
        });
    }
    let actions = [
        ("A number for the formulas", POINTS),
        ("A level of victory", LEVELS),
    ]
    .map(|(words, table)| new_number(words, table, words));
    blocks.push(Block::menu("Add to the scoring", actions.into()));
    Block::card("Scoring", blocks)
}
