//! How the printed rules speak of this game's facts, moments, men and effects.

use crate::play::facts::{Known, Words};
use crate::rules::Setup;
use crate::rules::characters::{End, State};
use crate::rules::facts::Other;
use crate::rules::terrain::RIVER;
use engine::expr::{Fact, Phrase, Quantity, Term};
use engine::house::Counter;
use engine::params::Value;
use engine::wording::{Lexicon, Player, Truths, Whom};

/// These only say how a policy shares the pool.
pub(super) const FOR_POLICIES: [&str; 3] = ["pool.least", "pool.portion", "pool.safe_score"];

impl Lexicon for Setup {
    fn terms(&self, key: &str) -> Vec<Term> {
        let counters = &self.facts.counters;
        let mut terms: Vec<_> = if key.starts_with("scoring.") {
            let term = |fact: &Fact| Term::new(fact, self.total(fact));
            self.facts.totals(0.0, 0.0).iter().map(term).collect()
        } else {
            let own = &self.facts.all[..self.facts.all.len() - counters.len()];
            let term = |(number, fact)| Term::new(fact, self.fact(number));
            own.iter().enumerate().map(term).collect()
        };
        terms.extend(counters.iter().map(Counter::term));
        terms
    }

    fn occasion(&self, moment: &str, truths: &mut Truths) -> String {
        let (opening, during) = match moment {
            "start" => ("at the start of the game", "on"),
            "morning" => ("each morning", "on"),
            "after_fight" => ("after each firefight", "on"),
            "after_hazards" => ("after the hazards", "on"),
            "at_bank" => ("on reaching the Sittang", "after"),
            _ => ("each evening", "after"),
        };
        let mut words = vec![opening.to_owned()];
        let is_by_night = truths.take_if_so("at_night");
        let marching = truths.take("marching");
        let is_a_march = marching.unwrap_or(is_by_night);
        let night = if is_by_night { "night " } else { "" };
        match marching {
            _ if is_a_march => words.push(format!("{during} a {night}march")),
            Some(_) => words.push(format!("{during} a {night}rest")),
            None => {}
        }
        for (number, terrain) in self.rules.ground.terrains.iter().enumerate() {
            if truths.take_if_so(&format!("in_{}", terrain.key)) {
                let Ground { lead, name } = self.ground(number);
                let lead = if is_a_march && lead == "in" {
                    "through"
                } else {
                    lead
                };
                words.push(format!("{lead} {name}"));
            }
        }
        for place in self.rules.places.iter() {
            if truths.take_if_so(&format!("at_{}", place.name)) {
                words.push(format!("at {}", within_a_sentence(&place.title)));
            }
        }
        if truths.take_if_so("has_launcher") {
            words.push("with the launcher".to_owned());
        } else if truths.take_if_so("has_lmg") {
            words.push("with the LMG".to_owned());
        }
        words.join(" ")
    }

    fn whom(&self, who: &Value) -> Whom {
        let who = who.to_string();
        let character = self.rules.characters.iter().find(|it| it.name == who);
        let (every, group) = match (character, &*who) {
            (Some(character), _) => (within_a_sentence(&character.title), None),
            (_, "officer") => ("the officer".to_owned(), None),
            (_, "everyone") => ("everyone".to_owned(), Some("the platoon")),
            (_, "walkers") => ("every walker".to_owned(), Some("the walkers")),
            (_, "fit_men") => ("every fit man".to_owned(), Some("the fit men")),
            (_, "wounded") => ("every wounded man".to_owned(), Some("the wounded men")),
            (_, "stretcher_cases") => (
                "every stretcher case".to_owned(),
                Some("the stretcher cases"),
            ),
            _ => ("every man".to_owned(), Some("the men")),
        };
        Whom {
            every,
            group: group.map(str::to_owned),
            pronoun: "he",
        }
    }

    fn effect(&self, key: &str, value: &Value, amount: &Quantity) -> String {
        let (verb, what) = key.split_once('_').unwrap_or(("", key));
        match (what, &*value.to_string()) {
            ("energy", _) => format!("{verb}s {}", energy(amount)),
            ("poles", _) => format!("{verb}s {}", amount.of("pole", "poles")),
            ("days", _) => format!("you lose {}", amount.of("day", "days")),
            ("rations", _) => format!("you {verb} {}", amount.of("ration", "rations")),
            ("face", _) => format!("you {verb} {}", amount.of("face", "face")),
            ("pool", _) => format!("the pool {verb}s {}", energy(amount)),
            ("men", _) if amount.number == Some(1.0) => {
                format!("one{} straggler, picked at random, rejoins", amount.mark())
            }
            ("men", _) => format!(
                "{}, picked at random, rejoin",
                amount.of("straggler", "stragglers")
            ),
            ("wound", "light") => "is lightly wounded".to_owned(),
            ("wound", "stretcher") => "is wounded and becomes a stretcher case".to_owned(),
            ("wound", "killed") => "is killed".to_owned(),
            ("wound", "bullet") => "is hit by a bullet".to_owned(),
            ("wound", _) => "is hit as if by a shell".to_owned(),
            _ => "drops out".to_owned(),
        }
    }

    fn player(&self, _side: usize) -> Player {
        Player {
            name: "you".to_owned(),
            pronoun: "you",
        }
    }

    fn is_in_play(&self, key: &str) -> bool {
        !FOR_POLICIES.contains(&key)
    }
}

fn energy(amount: &Quantity) -> String {
    let part = match amount.number {
        Some(0.25) => "a quarter of a point",
        Some(0.5) => "half a point",
        Some(0.75) => "three quarters of a point",
        _ => return amount.of("energy", "energy"),
    };
    format!("{part}{}", amount.mark())
}

/// "the shallows", for "The shallows".
fn within_a_sentence(title: &str) -> String {
    let without_article = title.strip_prefix("The ");
    without_article.map_or(title.to_owned(), |rest| format!("the {rest}"))
}

/// "on" and "the road".
struct Ground {
    lead: &'static str,
    name: String,
}

impl Setup {
    fn ground(&self, number: usize) -> Ground {
        let terrain = self.rules.ground.terrain(number as u8);
        let name = terrain.label.to_lowercase();
        let (lead, name) = match &*terrain.key {
            "yomas" => ("in", "the Yomas".to_owned()),
            "paddy" | "scrub" => ("in", name),
            "village" | "chaung" => ("in", format!("a {name}")),
            "road" | "far_bank" => ("on", format!("the {name}")),
            _ if number == RIVER.into() => ("at", "the Sittang".to_owned()),
            _ => ("in", format!("any {name} hex")),
        };
        Ground { lead, name }
    }

    fn fact(&self, number: usize) -> Phrase {
        if let Some(&known) = Known::ALL.get(number) {
            return during_the_game(known);
        }
        let is = |subject: &str, what: String| {
            let verb = if subject == "you" { "are" } else { "is" };
            Phrase::truth(
                format!("{subject} {verb} {what}"),
                format!("{subject} {verb} not {what}"),
            )
        };
        let place = |number: usize| within_a_sentence(&self.rules.places[number].title);
        match self.facts.other(number - Known::ALL.len()) {
            Other::Here(terrain) => {
                let Ground { lead, name } = self.ground(terrain);
                is("you", format!("{lead} {name}"))
            }
            Other::Next(terrain) => {
                let Ground { lead, name } = self.ground(terrain);
                is("the next hex", format!("{lead} {name}"))
            }
            Other::At(number) => is("you", format!("at {}", place(number))),
            Other::NextPlace(number) => is("the next hex", format!("at {}", place(number))),
            Other::Character(number, state) => {
                let title = within_a_sentence(&self.rules.characters[number].title);
                match state {
                    State::Present => is(&title, "with you".to_owned()),
                    State::Fit => is(&title, "with you and fit".to_owned()),
                    State::Wounded => is(&title, "with you and wounded".to_owned()),
                    State::Energy => Phrase::number(format!("{title}’s energy")),
                }
            }
            Other::Counter(number) => self.facts.counters[number].term().phrase,
        }
    }

    /// A fact about a finished game.
    fn total(&self, fact: &Fact) -> Phrase {
        for character in self.rules.characters.iter() {
            if let Some(end) = End::ALL
                .into_iter()
                .find(|&end| character.word_for(end) == fact.name)
            {
                return fate(&within_a_sentence(&character.title), end);
            }
        }
        let men = |who: &str| {
            let [one, many] = [["was", "man"], ["were", "men"]]
                .map(|[was, man]| (man, who.replace("{was}", was)));
            Phrase::number(format!("the number of men who {}", many.1))
                .counted(format!("# {{{} {}|{} {}}}", one.0, one.1, many.0, many.1))
                .each(format!("each man who {}", one.1))
        };
        let officer = |end| fate("the officer", end);
        match &*fact.name {
            "men" => men("set out"),
            "arrived" => men("arrived"),
            "killed" => men("{was} killed"),
            "suicides" => men("died by suicide"),
            "drowned" => men("drowned"),
            "left_wounded" => men("{was} abandoned wounded"),
            "starved" => men("{was} abandoned collapsed"),
            "stranded" => men("dropped out or {was} still marching at the end"),
            "stragglers" => men("dropped out and did not rejoin"),
            "left_behind" => men("{was} left"),
            "wounded_brought_in" => men("{was} brought in as a stretcher case"),
            "survival" => Phrase::number("the percentage of the men who arrived")
                .each("each per cent of the men who arrived"),
            "burned" => Phrase::number("the energy burned").each("each point of energy burned"),
            "deeds" => Phrase::number("the number of deeds")
                .counted("the officer did # {deed|deeds}")
                .each("each deed"),
            "fights_won" => Phrase::number("the number of firefights won")
                .counted("you won # {firefight|firefights}")
                .each("each firefight won"),
            "days" => Phrase::number("the number of days played")
                .counted("the game lasted # {day|days}")
                .each("each day played"),
            "crossed" => Phrase::either_way("you {reached|did not reach} the river"),
            "lmg_brought_in" => Phrase::either_way("the LMG was {|not }brought in"),
            "launcher_brought_in" => Phrase::either_way("the launcher was {|not }brought in"),
            "officer_survives" => officer(End::Arrived),
            "officer_killed" => officer(End::Killed),
            "officer_suicide" => officer(End::Suicide),
            "officer_drowned" => officer(End::Drowned),
            "officer_left" => officer(End::Left),
            "officer_stranded" => officer(End::Stranded),
            "died_in_deed" => Phrase::either_way("the officer {died|did not die} in a deed"),
            "may_win" if self.rules.rulings.win_needs_arrival => {
                Phrase::either_way("the officer {either|neither} arrived {or|nor} died in a deed")
            }
            "may_win" => Phrase::Certain,
            "face" => Phrase::number("your face"),
            _ => Phrase::number(fact.about),
        }
    }
}

fn fate(who: &str, end: End) -> Phrase {
    let (yes, no) = match end {
        End::Arrived => ("arrived", "did not arrive"),
        End::Killed => ("was killed", "was not killed"),
        End::Suicide => ("killed himself", "did not kill himself"),
        End::Drowned => ("drowned", "did not drown"),
        End::Left => ("was abandoned", "was not abandoned"),
        End::Stranded => ("was stranded", "was not stranded"),
    };
    Phrase::truth(format!("{who} {yes}"), format!("{who} {no}"))
}

/// The words that advice uses, with what a rule needs besides.
fn during_the_game(known: Known) -> Phrase {
    let usual = match known.words() {
        Some(Words::Truth { yes, no }) => Phrase::truth(yes, no),
        Some(Words::Number(noun)) => Phrase::number(noun),
        None => Phrase::number("the number of times that this has happened before"),
    };
    let time = |unit| Phrase::Time {
        noun: usual.words().to_owned(),
        unit,
    };
    let clause = match known {
        Known::Day => return time("day "),
        Known::Date => return time(""),
        Known::Times => {
            let counted = usual.counted("this has happened # {time|times} before");
            return counted.none("this has not happened before");
        }
        Known::ManEnergy => return Phrase::number("his energy"),
        Known::ManWounded => return Phrase::either_way("he is {|not }wounded"),
        Known::ManBearing => {
            return Phrase::either_way("he {bore a|bore no} stretcher on the last march");
        }
        Known::Guerrillas => return Phrase::either_way("the enemy are {|not }guerrillas"),
        Known::Patrol => return Phrase::either_way("the enemy are {|not }a patrol on foot"),
        Known::Lorries => return Phrase::either_way("the enemy {came|did not come} in lorries"),
        Known::Enemy => return Phrase::number("the number of the enemy not yet hit"),
        Known::Men => "you have # {man|men}",
        Known::FitMen => "you have # fit {man|men}",
        Known::WalkingWounded => "you have # walking wounded",
        Known::StretcherCases => "you have # stretcher {case|cases}",
        Known::Collapsed => "you have # collapsed {man|men}",
        Known::MenLost => "you have lost # {man|men}",
        Known::LeftBehind => "you have left # {man|men} behind",
        Known::Rations => "you have # {ration|rations}",
        Known::Deeds => "the officer has done # {deed|deeds}",
        Known::Grenades => "you have # {grenade|grenades}",
        Known::DaysRested => "you have rested # {day|days} in this hex",
        Known::Round => "# {round has|rounds have} been fought",
        Known::HitsTaken => "you have taken # {hit|hits}",
        Known::HitsMade => "you have made # {hit|hits}",
        Known::Stragglers => "there {is|are} # {straggler|stragglers}",
        _ => return usual,
    };
    usual.counted(clause)
}
