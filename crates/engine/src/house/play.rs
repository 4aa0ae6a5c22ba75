//! Events in play. Nothing here allocates, and a set of men or units is a bit for each.

use super::deck::Deck;
use super::event::{Choice, Event, Events, Trigger};
use super::happening::{CardDraw, ChanceRoll, Happening, NOBODY, RowRoll, What};
use super::in_play::{GameInPlay, members, take_lowest};
use super::memory::{Sighting, Sign};
use super::outcome::{CounterChange, Effect, Outcome};
use super::reveal::Reveal;
use super::roll_table::RollTable;
use super::row::Row;
use super::{Counter, MOST_COUNTERS, MOST_EVENTS, Odds};
use crate::dice::{Chance, Draw};
use crate::expr::{Amount, Thrown, comes_true, worked_out};
use std::sync::Arc;

// Each part of an event has dice of its own, so that a change to one moves no other.
const MAIN_DICE: u32 = 0;
const CONDITION_DICE: u32 = 1;
const TABLE_DICE: u32 = 2;
const ROW_DICE: u32 = 3;
/// Each man's chance has these, plus his number.
const MEMBER_DICE: u32 = 64;

/// What came of rolling an outcome's chance.
#[derive(Clone, Copy)]
struct Hit {
    /// 0 or 1, unless it was rolled for each.
    times: u32,
    /// Those whom it falls on.
    struck: u64,
}

/// The event that is being played.
struct Playing<'p, S: GameInPlay> {
    events: &'p Events<S::Who, S::Effect>,
    event: &'p Event<S::Who, S::Effect>,
    number: usize,
    purpose: u32,
}

impl Trigger {
    /// Whether the event's condition holds and its dice leave it a chance, which on most days they do not.
    #[inline(always)]
    pub fn is_due<S: GameInPlay>(&self, events: &Events<S::Who, S::Effect>, game: &mut S) -> bool {
        if self.has_to_do_with_secrets && game.memory().sightings.is_some() {
            self.begin_sighting(events, game);
        }
        let at_a_glance = self.shortcut.answer(game.glance());
        if at_a_glance == Some(false) {
            return false;
        }
        let event = &*events.all[self.number];
        game.memory().event = self.number as u8;
        if at_a_glance.is_none() && !self.holds(event, game) {
            return false;
        }
        let is_left_a_chance =
            |possible: Chance| possible.covers(game.dice(self.purpose, MAIN_DICE).draw());
        if S::NARRATES || self.possible.is_none_or(is_left_a_chance) {
            return true;
        }
        // A person at the table has to make the rolls to learn that they all fail.
        let outcome = &event.outcome;
        let tries = match outcome.who {
            Some(who) if outcome.for_each => game.group(who).count_ones(),
            _ => u32::from(!outcome.for_each),
        };
        count_rolls(game, tries * outcome.fixed_rolls());
        false
    }

    #[inline(always)]
    fn holds<S: GameInPlay>(&self, event: &Event<S::Who, S::Effect>, game: &mut S) -> bool {
        let Event { when, title, .. } = event;
        if !when.has_dice() {
            return when.expression.holds(
                #[inline(always)]
                |fact| game.fact(fact),
            );
        }
        // Nobody rolls dice that cannot change the answer.
        if let Some(holds) = when.foregone(&|fact| Some(game.fact(fact))) {
            return holds;
        }
        let mut dice = game.dice(self.purpose, CONDITION_DICE);
        let thrown = when.throw(&mut dice, |fact| game.fact(fact));
        let holds = comes_true(when, &thrown, &|fact| game.fact(fact));
        count_rolls(game, when.rolls(&thrown, |fact| game.fact(fact)));
        game.hear(Happening::tested(title, when, thrown, holds));
        holds
    }

    /// Notes what the players know as the event's moment comes, whether or not it is due.
    #[cold]
    #[inline(never)]
    fn begin_sighting<S: GameInPlay>(&self, events: &Events<S::Who, S::Effect>, game: &mut S) {
        let event = &events.all[self.number];
        let is_open = |fact: &usize| match fact.checked_sub(events.first_counter) {
            Some(counter) => !events.counters[counter].is_secret,
            None => Some(*fact) != events.times_fact,
        };
        let changes = event.outcomes().flat_map(|it| &it.counter_changes);
        let changed = changes.map(|change| events.first_counter + change.counter);
        let open = event.facts.iter().copied().chain(changed).filter(is_open);
        let sighting = Sighting {
            event: self.number,
            facts: open.map(|fact| (fact, game.fact(fact))).collect(),
            exposed: event.outcome.who.map_or(NOBODY, |who| game.group(who)),
            signs: Vec::new(),
        };
        if let Some(sightings) = &mut game.memory().sightings {
            sightings.push(Arc::new(sighting));
        }
    }

    /// Plays an event that is due.
    #[inline(always)]
    pub fn play<S: GameInPlay>(&self, events: &Events<S::Who, S::Effect>, game: &mut S) {
        let playing = Playing {
            events,
            event: &events.all[self.number],
            number: self.number,
            purpose: self.purpose,
        };
        playing.play(game);
    }
}

impl<'p, S: GameInPlay> Playing<'p, S> {
    /// The chance, the choice, the event's own effects, and then a row of its table or a card for each time that it happened.
    #[inline(always)]
    fn play(&self, game: &mut S) {
        let event = self.event;
        let mut dice = game.dice(self.purpose, MAIN_DICE);
        let own_hit = self.roll_chance(&event.outcome, NOBODY, game, &mut dice);
        if own_hit.times == 0 || !self.is_accepted(game) {
            return;
        }
        game.hear(Happening(What::Happened(self.number)));

        let mut table_dice = game.dice(self.purpose, TABLE_DICE);
        let mut yet_to_roll = own_hit.struck;
        let mut outcome = &event.outcome;
        let mut hit = own_hit;
        // One loop serves the event and its rows, so that the game's effects are compiled into it once.
        for rolls_made in 0.. {
            self.take_effect(outcome, hit, game, &mut dice);
            if rolls_made == own_hit.times || (event.table.is_none() && event.deck.is_none()) {
                break;
            }
            if rolls_made == 0 {
                dice = game.dice(self.purpose, ROW_DICE);
            }
            let rolled_for = if event.outcome.for_each {
                take_lowest(&mut yet_to_roll)
            } else {
                own_hit.struck
            };
            let row = match (&event.table, &event.deck) {
                (Some(table), _) => self.roll_on(table, rolled_for, game, &mut table_dice),
                (_, Some(deck)) => self.draw_from(deck, rolled_for, game),
                _ => break,
            };
            outcome = &row.outcome;
            // Most cards and rows do nothing, and no roll follows the last of them.
            if !S::NARRATES && rolls_made + 1 == own_hit.times && outcome.does_nothing() {
                break;
            }
            hit = self.roll_chance(outcome, rolled_for, game, &mut dice);
        }
        // The remainder spares a bounds check.
        game.memory().times[self.number % MOST_EVENTS] += 1;
    }

    /// An event that offers no choice needs no consent.
    #[inline(always)]
    fn is_accepted(&self, game: &mut S) -> bool {
        let Some(Choice { offer, .. }) = &self.event.choice else {
            return true;
        };
        self.show(Sign::Offered, game);
        let taken = game.chooses(self.number);
        if taken {
            self.show(Sign::Accepted, game);
        }
        game.hear(Happening(What::Chose { offer, taken }));
        taken
    }

    #[inline(always)]
    fn show(&self, sign: Sign, game: &mut S) {
        if self.event.secrecy.matters() {
            game.notice(sign);
        }
    }

    /// The man or unit that a row is rolled or a card drawn for, if that is done for each.
    #[inline(always)]
    fn own(&self, rolled_for: u64) -> u64 {
        if self.event.outcome.for_each {
            rolled_for
        } else {
            NOBODY
        }
    }

    #[inline(always)]
    fn draw_from(
        &self,
        deck: &'p Deck<S::Who, S::Effect>,
        drawn_for: u64,
        game: &mut S,
    ) -> &'p Row<S::Who, S::Effect> {
        look_at(game, drawn_for);
        let among = game.memory().counter(deck.counter);
        let place = deck.draw(game);
        count_rolls(game, 1);
        let card = &deck.cards[place];
        let row = &deck.rows[place];
        self.show(Sign::Card(row.outcome.look), game);
        game.hear(Happening(What::Card(CardDraw {
            deck: &self.event.title,
            title: &card.title,
            text: &card.text,
            one: self.own(drawn_for),
            among,
            is_face_down: self.events.counters[card.counter].is_secret,
            is_shuffled: card.reshuffles || among == 1,
            firing: deck.first_firing + place,
        })));
        row
    }

    #[inline(always)]
    fn roll_on(
        &self,
        table: &'p RollTable<S::Who, S::Effect>,
        rolled_for: u64,
        game: &mut S,
        dice: &mut S::Dice,
    ) -> &'p Row<S::Who, S::Effect> {
        look_at(game, rolled_for);
        let thrown = table.roll.throw(dice, |fact| game.fact(fact));
        let total = worked_out(&table.roll, &thrown, &|fact| game.fact(fact)).round() as i64;
        count_rolls(game, table.roll.rolls(&thrown, |fact| game.fact(fact)));
        let place = table.place_of(total);
        let row = &table.rows[place];
        game.hear(Happening(What::Row(RowRoll {
            title: &self.event.title,
            roll: &table.roll,
            thrown,
            total,
            one: self.own(rolled_for),
            band: table.bands[place],
            words: &row.words,
            firing: table.first_firing + place,
        })));
        row
    }

    /// The outcome may fall on any of `among`, unless it names others.
    #[inline(always)]
    fn roll_chance(
        &self,
        outcome: &Outcome<S::Who, S::Effect>,
        among: u64,
        game: &mut S,
        dice: &mut S::Dice,
    ) -> Hit {
        let exposed = match outcome.who {
            Some(who) => game.group(who),
            None => game.remaining(among),
        };
        let draw = dice.draw();
        if outcome.for_each {
            let struck = match &outcome.binomial {
                // Drawing how many and then who is the same as rolling for each.
                Some(binomial) => {
                    count_rolls(game, exposed.count_ones() * outcome.fixed_rolls());
                    let count = binomial.successes(exposed.count_ones(), draw);
                    pick(exposed, count, game, dice)
                }
                None => self.roll_for_each(outcome, exposed, game, dice),
            };
            let hit = Hit {
                times: struck.count_ones(),
                struck,
            };
            self.tell_chance(outcome, None, hit, game);
            return hit;
        }
        let roll = outcome.odds.roll(draw, game, dice);
        count_rolls(game, outcome.odds.rolls_of(&roll, game));
        let struck = match &outcome.how_many {
            _ if !roll.succeeds() => NOBODY,
            Some(amount) => {
                let (count, thrown) = work_out(amount, game, dice);
                narrate(game, || What::HowMany {
                    amount,
                    thrown,
                    count,
                });
                // Each is chosen by a roll, unless there is no choice.
                let count = count as u32;
                if count < exposed.count_ones() {
                    count_rolls(game, count);
                }
                pick(exposed, count, game, dice)
            }
            None => exposed,
        };
        let hit = Hit {
            times: roll.succeeds().into(),
            struck,
        };
        self.tell_chance(outcome, Some(roll), hit, game);
        hit
    }

    /// For a chance that may differ from one man to the next. Gives those whom it strikes.
    #[inline(always)]
    fn roll_for_each(
        &self,
        outcome: &Outcome<S::Who, S::Effect>,
        exposed: u64,
        game: &mut S,
        dice: &mut S::Dice,
    ) -> u64 {
        let mut struck = NOBODY;
        for one in members(exposed) {
            // A row may be rolled on many times in a day, so only the event's own chance has dice for each man.
            let mut his_dice = game.dice(self.purpose, MEMBER_DICE + one.trailing_zeros());
            let dice = if self.is_own(outcome) {
                &mut his_dice
            } else {
                &mut *dice
            };
            look_at(game, one);
            let roll = outcome.odds.roll(dice.draw(), game, dice);
            count_rolls(game, outcome.odds.rolls_of(&roll, game));
            narrate(game, || What::Each {
                title: &self.event.title,
                odds: &outcome.odds,
                roll,
                one,
            });
            struck |= if roll.succeeds() { one } else { NOBODY };
        }
        struck
    }

    /// With no `roll`, it was rolled for each.
    #[inline(always)]
    fn tell_chance(
        &self,
        outcome: &Outcome<S::Who, S::Effect>,
        roll: Option<ChanceRoll>,
        hit: Hit,
        game: &mut S,
    ) {
        if !S::NARRATES {
            return;
        }
        let event = self.event;
        let is_own = self.is_own(outcome);
        let it_matters_who =
            outcome.touches_each() || (is_own && outcome.for_each && event.touches_each());
        let named = if it_matters_who { hit.struck } else { NOBODY };
        let is_certain = roll.is_some() && outcome.odds.is_certain();
        let is_told_by_a_choice_or_row =
            !is_own || event.choice.is_some() || !event.rows().is_empty();
        if is_certain && named == NOBODY && is_told_by_a_choice_or_row {
            return;
        }
        game.hear(Happening(What::Rolled {
            title: &event.title,
            odds: &outcome.odds,
            roll,
            happened: hit.times > 0,
            struck: named,
            noun: self.events.nouns.one,
        }));
    }

    /// Whether it is the event's own, and not a row's.
    #[inline(always)]
    fn is_own(&self, outcome: &Outcome<S::Who, S::Effect>) -> bool {
        std::ptr::eq(outcome, &self.event.outcome)
    }

    #[inline(always)]
    fn take_effect(
        &self,
        outcome: &Outcome<S::Who, S::Effect>,
        hit: Hit,
        game: &mut S,
        dice: &mut S::Dice,
    ) {
        if hit.times == 0 {
            return;
        }
        if outcome.is_seen {
            self.show(Sign::Effect(outcome.look), game);
        }
        for effect in &outcome.effects {
            apply(effect, hit, game, dice);
        }
        for change in &outcome.counter_changes {
            let counter = &self.events.counters[change.counter];
            for _ in 0..hit.times {
                change_counter(change, counter, game, dice);
            }
            if change.is_a_clue {
                let count = game.memory().counter(change.counter);
                game.notice(Sign::Count(count));
            }
        }
        for reveal in &outcome.reveals {
            self.reveal(reveal, game);
        }
    }

    #[inline(always)]
    fn reveal(&self, reveal: &Reveal, game: &mut S) {
        let counter = reveal.secret;
        let memory = game.memory();
        let value = memory.counter(counter);
        memory.set_counter(reveal.known, value);
        memory.set_counter(reveal.revealed, 1);
        game.notice(Sign::Revealed { counter, value });
        let title = &self.events.counters[counter].title;
        game.hear(Happening(What::Revealed { title, value }));
    }
}

/// An effect on each falls on each one struck. Any other comes as many times as the outcome did.
#[inline(always)]
fn apply<S: GameInPlay>(effect: &Effect<S::Effect>, hit: Hit, game: &mut S, dice: &mut S::Dice) {
    let on_each = effect.record.on_each;
    let is_constant = |amount: &Amount| amount.constant().is_some();
    // An amount that is the same for everyone need not be worked out for each.
    let all_at_once = on_each && effect.amount.as_ref().is_none_or(is_constant);
    let mut waiting = if on_each {
        game.remaining(hit.struck)
    } else {
        NOBODY
    };
    let repeats = if all_at_once {
        1
    } else if on_each {
        waiting.count_ones()
    } else {
        hit.times
    };
    for _ in 0..repeats {
        let struck = if all_at_once {
            waiting
        } else {
            take_lowest(&mut waiting)
        };
        look_at(game, struck);
        let mut value = 0.0;
        if let Some(amount) = &effect.amount {
            let thrown;
            (value, thrown) = work_out(amount, game, dice);
            narrate(game, || What::Effect {
                about: effect.record.about,
                amount,
                thrown,
                value,
                struck,
            });
        }
        game.apply(effect.kind, struck, value, dice);
    }
}

#[inline(always)]
fn change_counter<S: GameInPlay>(
    change: &CounterChange,
    counter: &Counter,
    game: &mut S,
    dice: &mut S::Dice,
) {
    let (value, thrown) = work_out(&change.amount, game, dice);
    // The remainder spares a bounds check.
    let number = change.counter % MOST_COUNTERS;
    let memory = game.memory();
    let before = memory.counters[number];
    let from = if change.adds { before } else { 0 };
    let now = (from + value as i32).clamp(counter.least, counter.most);
    memory.counters[number] = now;
    memory.changed_counters |= u64::from(now != before) << number;
    narrate(game, || What::Counted {
        title: &counter.title,
        is_secret: counter.is_secret,
        amount: &change.amount,
        thrown,
        value,
        before,
        now,
    });
}

impl Odds {
    /// Rolls once for something that is no event, and tells it under `title`.
    #[inline(always)]
    pub fn happens<S: GameInPlay>(&self, title: &str, game: &mut S, dice: &mut S::Dice) -> bool {
        let roll = self.roll(dice.draw(), game, dice);
        let rolls = self.rolls_of(&roll, game);
        game.memory().rolls.add(rolls);
        game.hear(Happening(What::Rolled {
            title,
            odds: self,
            roll: Some(roll),
            happened: roll.succeeds(),
            struck: NOBODY,
            noun: "",
        }));
        roll.succeeds()
    }

    #[inline(always)]
    fn rolls_of(&self, roll: &ChanceRoll, game: &impl GameInPlay) -> u32 {
        self.rolls(roll.chance, &roll.thrown, |fact| game.fact(fact))
    }

    /// The `draw` is made first, so that a formula's own `dice` do not move it.
    #[inline(always)]
    fn roll<S: GameInPlay>(&self, draw: u32, game: &S, dice: &mut S::Dice) -> ChanceRoll {
        let (chance, thrown) = self.now(dice, &|fact| game.fact(fact));
        ChanceRoll {
            chance,
            thrown,
            draw,
        }
    }
}

/// So many of `among`, chosen evenly, or all if there are fewer.
#[inline(always)]
fn pick<S: GameInPlay>(among: u64, count: u32, game: &S, dice: &mut S::Dice) -> u64 {
    let mut spared = among;
    for _ in 0..count.min(among.count_ones()) {
        spared -= game.nth(spared, dice.die(spared.count_ones()) - 1);
    }
    among - spared
}

/// Makes the facts about one man or unit speak of this `one`. For nobody they speak of the first.
#[inline(always)]
fn look_at(game: &mut impl GameInPlay, one: u64) {
    game.memory().one = (one.trailing_zeros() % u64::BITS) as u8;
}

/// What it comes to, and what its dice showed.
#[inline(always)]
fn work_out<S: GameInPlay>(amount: &Amount, game: &mut S, dice: &mut S::Dice) -> (f64, Thrown) {
    let (value, thrown) = amount.value(dice, &|fact| game.fact(fact));
    count_rolls(game, amount.rolls(&thrown, |fact| game.fact(fact)));
    (value, thrown)
}

#[inline(always)]
fn count_rolls(game: &mut impl GameInPlay, rolls: u32) {
    game.memory().count_rolls(rolls);
}

/// Tells what no tally counts. Even to put it together unheard would slow a game.
#[inline(always)]
fn narrate<'h, S: GameInPlay>(game: &mut S, what: impl FnOnce() -> What<'h>) {
    if S::NARRATES {
        game.hear(Happening(what()));
    }
}
