//! How the printed rules speak of a battle's facts, moments, units and effects.

use super::muster::Muster;
use crate::plan::{self, Setup};
use crate::play::situation;
use crate::rules::Side;
use crate::rules::address::Address;
use crate::rules::brief::in_a_sentence;
use crate::rules::ground::Fate;
use crate::rules::situation::Extent;
use engine::expr::{Fact, Phrase, Quantity, Term};
use engine::house::Counter;
use engine::params::Value;
use engine::wording::{Lexicon, Player, Truths, Whom};
use engine::words::listed;

impl Lexicon for Setup {
    fn terms(&self, key: &str) -> Vec<Term> {
        let mut parts = key.split('.');
        let is_in_a_plan = parts
            .next()
            .is_some_and(|it| self.sides.keys().contains(&it));
        // A plan's answer to an event sees what the event does.
        let mut terms: Vec<_> = if is_in_a_plan && parts.next() != Some("when") {
            let term = |fact: &Fact| Term::new(fact, self.seen_by_a_unit(fact));
            plan::facts(self).iter().map(term).collect()
        } else {
            let term = |fact: &Fact| Term::new(fact, self.of_the_battle(fact));
            situation::facts(&Extent::printed(self))
                .iter()
                .map(term)
                .collect()
        };
        terms.extend(self.house.events.counters.iter().map(Counter::term));
        terms
    }

    fn occasion(&self, moment: &str, _truths: &mut Truths) -> String {
        let opening = match moment {
            "start" => "at the start of the battle",
            "turn_start" => "at the start of each turn",
            _ => "at the end of each turn",
        };
        opening.to_owned()
    }

    fn whom(&self, who: &Value) -> Whom {
        let typed = match who {
            Value::List(names) => Vec::from_iter(names.iter().map(Value::to_string)).join(","),
            names => names.to_string(),
        };
        let named = typed
            .split(',')
            .map(|name| self.units_called(&name.trim().to_lowercase()));
        let mut named: Vec<_> = named.collect();
        if named.len() == 1 {
            return named.remove(0);
        }
        let each = |whom: Whom| whom.group.unwrap_or(whom.every);
        let group = listed(&Vec::from_iter(named.into_iter().map(each)));
        Whom {
            every: format!("each of {group}"),
            group: Some(group),
            pronoun: "it",
        }
    }

    fn effect(&self, key: &str, value: &Value, amount: &Quantity) -> String {
        let piece = || self.piece_called(&value.to_string());
        match key {
            "hits" => format!("takes {}", amount.of("hit", "hits")),
            "pin" => "is pinned".to_owned(),
            "shake" => "is shaken".to_owned(),
            "jam" => "has its gun jammed".to_owned(),
            "wake" => "wakes".to_owned(),
            "open" => format!("{} is opened to both sides", piece()),
            "breach" => format!("{} is breached", piece()),
            _ => format!("{} is taken off the table", piece()),
        }
    }

    fn player(&self, side: usize) -> Player {
        Player {
            name: self.sides[Side::BOTH[side]].the.clone(),
            pronoun: "they",
        }
    }

    fn is_in_play(&self, key: &str) -> bool {
        Muster::of(self).uses(key)
    }
}

impl Setup {
    /// One name of a `who`: a side, a role, a kind or a unit, perhaps after a side.
    fn units_called(&self, typed: &str) -> Whom {
        let (first_word, rest) = typed.split_once(' ').unwrap_or((typed, "everyone"));
        let side = self
            .sides
            .choices()
            .into_iter()
            .find(|(key, _)| *key == first_word);
        let rest = side.map_or(typed, |_| rest.trim());
        let side = side.map(|(_, side)| side);
        let whose = side.map_or(String::new(), |side| {
            format!("{} ", self.sides[side].adjective)
        });
        let all = |sort: &str| Whom {
            every: format!("every {whose}{sort}unit"),
            group: Some(format!("the {whose}{sort}units")),
            pronoun: "it",
        };
        let Some(address) = Address::parse(rest, &self.kinds).filter(|it| *it != Address::All)
        else {
            return all("");
        };
        let is_of_side = |own: Side| side.is_none_or(|side| side == own);
        let units = self
            .units()
            .filter(|it| is_of_side(it.profile.side) && address.names(it.label));
        let units: Vec<_> = units.collect();
        match (&units[..], address) {
            ([only], _) => Whom {
                every: format!("the unit “{}”", only.name),
                group: None,
                pronoun: "it",
            },
            (_, Address::Kind(kind)) => all(&format!("“{}” ", self.kinds[usize::from(kind)].name)),
            ([], _) => all(&format!("“{}” ", engine::words::label(rest))),
            _ => {
                let names = Vec::from_iter(units.iter().map(|unit| format!("“{}”", unit.name)));
                let group = format!("the units {}", listed(&names));
                Whom {
                    every: format!("each of {group}"),
                    group: Some(group),
                    pronoun: "it",
                }
            }
        }
    }

    fn piece_called(&self, key: &str) -> String {
        let mut pieces = self.ground.terrain.pieces.iter();
        let piece = pieces.find(|piece| piece.key.eq_ignore_ascii_case(key.trim()));
        in_a_sentence(piece.map_or(key, |piece| &piece.name))
    }

    fn seen_by_a_unit(&self, fact: &Fact) -> Phrase {
        match [true, false].map(|holds| plan::phrase(&fact.name, holds)) {
            [Some(noun), Some(same)] if noun == same => Phrase::number(noun),
            [Some(yes), Some(no)] => Phrase::truth(yes, no),
            _ => self.of_the_battle(fact),
        }
    }

    fn of_the_battle(&self, fact: &Fact) -> Phrase {
        let of_side = |side: Side| {
            let name = fact
                .name
                .strip_prefix(&self.sides[side].key)?
                .strip_prefix('_')?;
            self.of_a_side(side, name)
        };
        let phrase = self.of_the_whole(&fact.name);
        let phrase = phrase.or_else(|| Side::BOTH.into_iter().find_map(of_side));
        let phrase = phrase.or_else(|| self.of_the_ground(&fact.name));
        phrase.unwrap_or_else(|| Phrase::number(fact.about))
    }

    fn of_the_whole(&self, name: &str) -> Option<Phrase> {
        let scorers = &self.sides[self.scorer].the;
        let of_scorers = |yes: &str, no: &str| {
            Phrase::truth(format!("{scorers} {yes}"), format!("{scorers} {no}"))
        };
        Some(match name {
            "turn" => Phrase::Time {
                noun: "the number of the turn".to_owned(),
                unit: "turn ",
            },
            "turns_left" => Phrase::number("the number of turns after this one")
                .counted("there {is|are} # {turn|turns} after this one"),
            "range" => Phrase::number("the distance in inches between the nearest steady enemies"),
            "crossed" => Phrase::either_way("{a|no} unit that counts has passed its side’s line"),
            "lamas" => Phrase::number("the number of lamas who came")
                .counted("# {lama|lamas} came")
                .each("each lama who came"),
            "times" => Phrase::number("the number of times that this has happened before")
                .counted("this has happened # {time|times} before")
                .none("this has not happened before"),
            "unit_figures" => {
                Phrase::number("the number of its figures").counted("it has # {figure|figures}")
            }
            "unit_strength" => Phrase::number("the percentage of its figures that it has left"),
            "unit_led" => Phrase::either_way("it has {a|no} leader"),
            "turns" => Phrase::number("the number of turns played")
                .counted("the battle lasted # {turn|turns}")
                .each("each turn played"),
            "field_won" => of_scorers("won the field", "did not win the field"),
            "cleared" => of_scorers(
                "met their goal before time ran out",
                "did not meet their goal before time ran out",
            ),
            "routed" => of_scorers("were routed", "were not routed"),
            "undecided" => {
                Phrase::either_way("the goals {left the battle undecided|decided the battle}")
            }
            "victory_points" => Phrase::number("their total of victory points"),
            _ => return None,
        })
    }

    /// The fact whose `name` follows the side's key.
    fn of_a_side(&self, side: Side, name: &str) -> Option<Phrase> {
        let whose = &self.sides[side].adjective;
        let counted = |sort: &str, thing: &str, state: &str| {
            Phrase::number(format!("the number of {sort}{whose} {thing}s {state}"))
                .counted(format!(
                    "there {{is|are}} # {sort}{whose} {{{thing}|{thing}s}} {state}"
                ))
                .each(format!("each {sort}{whose} {thing} {state}"))
        };
        let units = |place: &str| counted("steady ", "unit", place);
        Some(match name {
            "losses" => counted("", "figure", "killed or wounded"),
            "killed" => counted("", "figure", "killed"),
            "fled" => counted("", "figure", "fled from the table"),
            "left" => counted("", "figure", "left on the table"),
            "strength" => Phrase::number(format!(
                "the percentage of {whose} figures left on the table"
            ))
            .each(format!(
                "each per cent of {whose} figures left on the table"
            )),
            "units" => units("on the table"),
            "leaders_lost" => counted("", "leader", "of any rank killed or wounded"),
            "commanders_lost" => counted("", "commander", "killed or wounded"),
            "guns_lost" => counted("", "gun", "destroyed or fled"),
            "marched_off" => counted("", "figure", "marched off by the edge of the goal"),
            "in_zone" => units("in the ground that must be cleared"),
            "north_of_line" => units("beyond the line that must be passed"),
            _ => {
                let key = name.strip_prefix("in_")?;
                let mut places = self.ground.terrain.places.iter();
                let place = places.find(|place| place.key.eq_ignore_ascii_case(key))?;
                units(&format!("within {}", in_a_sentence(&place.name)))
            }
        })
    }

    /// "the north gate is open".
    fn of_the_ground(&self, name: &str) -> Option<Phrase> {
        let (key, word) = name.rsplit_once('_')?;
        let fate = [Fate::Opened, Fate::Breached, Fate::Removed]
            .into_iter()
            .find(|it| it.word() == word)?;
        let (yes, no) = match fate {
            Fate::Opened => ("is open", "is shut"),
            Fate::Breached => ("has been breached", "has not been breached"),
            Fate::Removed => ("is gone", "is still there"),
        };
        let piece = self.piece_called(key);
        Some(Phrase::truth(
            format!("{piece} {yes}"),
            format!("{piece} {no}"),
        ))
    }
}
