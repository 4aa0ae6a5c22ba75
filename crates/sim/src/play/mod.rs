//! One game in play, a file for each section of the rules. Nothing here allocates, and everything
//! is inlined into a function that [`Lanes::apart`] has given the processor's best instructions.

/// Plays a part of the game as a function of its own, which keeps rare rules out of the main loop.
macro_rules! apart {
    ($breakout:ident, $part:expr) => {{
        let lanes = $breakout.lanes;
        lanes.apart(
            #[inline(always)]
            || $part,
        )
    }};
}

mod armour;
mod attacks;
pub(crate) mod changeover;
mod day;
mod evening;
mod events;
pub(crate) mod facts;
mod firefight;
mod hazards;
pub(crate) mod lanes;
mod loads;
mod meetings;
pub(crate) mod note;
pub(crate) mod platoon;
pub(crate) mod player;
mod pool;
mod river;
pub(crate) mod rolls;
mod stragglers;
pub(crate) mod totals;
pub(crate) mod trials;

use crate::energy::{Energies, Energy};
use crate::men::Men;
use crate::rules::combat::Bands;
use crate::rules::decisions::Decision;
use crate::rules::events::Events;
use crate::rules::route::Route;
use crate::rules::terrain::Hazard;
use crate::rules::{Rules, Setup};
use engine::dice::{Chance, Draw, Streams};
use engine::house::{GameInPlay, Verdict};
use facts::Circumstances;
use lanes::Lanes;
use note::{Check, Die, Note, Observer, Table};
use platoon::{Cause, Fate, Platoon};
use player::{Command, Order, Player, Question, View};
use pool::Owed;
use rolls::Rolling;

/// Each purpose has its own dice. The five hazards come first, in their order.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    Hazards = 5,
    Village,
    Route,
    Gift,
    River,
    Suicide,
    Stagger,
    LinkUp,
}

pub(crate) struct Breakout<'g, S, L, O, P> {
    pub(crate) platoon: Platoon,
    setup: &'g Setup,
    command: Command<'g, P>,
    /// As the modifiers in force leave them.
    rules: &'g Rules,
    events: &'g Events,
    streams: S,
    lanes: L,
    observer: &'g mut O,
    /// The one that the platoon is following.
    route: &'g Route,
    circumstances: Circumstances,
    owed: Owed,
}

impl<'g, S: Streams, L: Lanes, O: Observer, P: Player + Copy> Breakout<'g, S, L, O, P> {
    /// At dawn on the first day.
    #[inline(always)]
    pub(crate) fn new(
        setup: &'g Setup,
        command: Command<'g, P>,
        streams: S,
        lanes: L,
        observer: &'g mut O,
    ) -> Self {
        Self {
            setup,
            command,
            rules: &setup.rules,
            events: &setup.events,
            streams,
            lanes,
            observer,
            route: &command.routes.all[0],
            circumstances: Circumstances::default(),
            owed: Owed::default(),
            platoon: Platoon::without_counters(setup, command.routes.start),
        }
    }

    /// Goes back to that dawn with other dice, which is quicker than making a new game.
    #[inline(always)]
    pub(crate) fn start_again(&mut self, streams: S) {
        self.streams = streams;
        self.rules = &self.setup.rules;
        self.events = &self.setup.events;
        self.route = &self.command.routes.all[0];
        self.circumstances = Circumstances::default();
        self.owed = Owed::default();
        self.platoon
            .start_again(self.setup, self.command.routes.start);
    }

    /// At the dawn on which the `platoon` stands.
    #[inline(always)]
    pub(crate) fn resumed(
        setup: &'g Setup,
        command: Command<'g, P>,
        streams: S,
        lanes: L,
        observer: &'g mut O,
        platoon: &Platoon,
    ) -> Self {
        let (rules, events) = setup.under(platoon.memory.modifiers.into());
        Self {
            setup,
            command,
            rules,
            events,
            streams,
            lanes,
            observer,
            route: &command.routes.all[platoon.route],
            circumstances: Circumstances::default(),
            owed: Owed::default(),
            platoon: platoon.clone(),
        }
    }

    #[inline(always)]
    fn note(&mut self, note: Note) {
        self.observer.note(note, &self.platoon, self.lanes);
    }

    #[inline(always)]
    fn rolls(&self, purpose: Purpose) -> S::Stream {
        self.streams
            .stream(purpose as u32, self.platoon.situation())
    }

    #[inline(always)]
    fn ask(&mut self, question: Question) -> Order {
        let mut player = self.command.player;
        let was_real = self.streams.imagined().is_none();
        let order = player.order(&View {
            question,
            setup: self.setup,
            routes: self.command.routes,
            platoon: &self.platoon,
            facts: &|fact| self.fact(fact),
        });
        if was_real && let Some(dice) = self.streams.imagined() {
            self.platoon.imagine_secrets(self.setup, dice);
            // An event that is in play judges the modifiers itself when it is over.
            if !matches!(question, Question::Offer(_)) {
                self.judge_stale_modifiers();
            }
        }
        order
    }

    #[inline(always)]
    fn decide(&mut self, decision: Decision) -> bool {
        let yes = match self.command.habits.answer(decision) {
            Some(yes) => yes,
            None => matches!(self.ask(Question::Decide(decision)), Order::Answer(true)),
        };
        self.note(Note::Decided(decision, yes));
        yes
    }

    #[inline(always)]
    fn check(&mut self, check: Check, chance: Chance, draw: u32) -> bool {
        let draw = self.streams.turn_up(draw);
        self.platoon.rolls[check.into()] += chance.rolls();
        self.note(Note::Check {
            check,
            chance,
            draw,
        });
        chance.covers(draw)
    }

    /// Whether a d6 comes up `needs` or more.
    #[inline(always)]
    fn d6(&mut self, die: Die, needs: u32, dice: &mut S::Stream) -> bool {
        let rolled = dice.die(6);
        self.platoon.rolls[die.into()] += u32::from((2..=6).contains(&needs));
        self.note(Note::Die {
            die,
            man: Men::NOBODY,
            rolled,
            needs,
            happened: rolled >= needs,
        });
        rolled >= needs
    }

    #[inline(always)]
    fn look_up(&mut self, table: Table, bands: Bands, draw: u32) -> usize {
        let draw = self.streams.turn_up(draw);
        self.platoon.rolls[table.into()] += 1;
        self.note(Note::Table { table, bands, draw });
        bands.outcome(draw)
    }

    /// One of `men`, of whom there must be some, chosen evenly.
    #[inline(always)]
    fn pick(&self, men: Men, dice: &mut S::Stream) -> Men {
        self.lanes.chosen(men, 1 << (dice.die(men.count()) - 1))
    }

    #[inline(always)]
    fn lose(&mut self, men: Men, fate: Fate, cause: Cause) {
        self.platoon.record(men, fate);
        self.platoon.lost_to[usize::from(cause.0)] += men.but_officer().count() as u8;
        self.platoon.remove(men);
        self.note(Note::Lost { men, fate, cause });
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        !(self.platoon.present & self.setup.needed).any()
    }
}
