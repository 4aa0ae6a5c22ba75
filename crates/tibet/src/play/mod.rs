//! One battle, from the lamas' die to the verdict. It allocates nothing.

mod charge;
mod command;
mod event;
mod field;
mod fire;
mod house;
mod melee;
mod morale;
mod movement;
mod room;
mod sight;
mod survey;
mod units;
mod victory;
mod view;

pub(crate) use event::{Blow, Event, Fate, Gait, Observer, Pace, Shelter, Volley};
pub(crate) use field::{Ending, Field};
pub(crate) use units::Units;

use crate::figures::Rank;
use crate::lanes::apart;
use crate::plan::{PlannedUnit, Setup};
use crate::rules::army::Member;
use crate::rules::charts::Cause;
use crate::rules::forces::Profile;
use crate::rules::{Rulebook, Side};
use engine::dice::{Dice, Draw, Stream, Streams};
use fearless_simd::Simd;
use survey::Survey;
use view::Noted;

/// Each has its own dice, so that a longer fight in one place changes no roll in another.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Lamas,
    MoveCards,
    FireCards,
    Leaderless,
    Move,
    Run,
    Stragglers,
    Melee,
    /// This and the next three take one number for each of a unit's arms, or for each test.
    Malfunction = 10,
    Fire = 20,
    Casualties = 30,
    Morale = 40,
}

pub(crate) struct Battle<'b, O, S> {
    /// As the modifiers in force leave it.
    pub(crate) setup: &'b Rulebook,
    unmodified: &'b Setup,
    pub(crate) field: Field,
    survey: Survey<S>,
    noted: Noted,
    dice: Dice,
    pub(crate) observer: O,
}

impl<'b, O: Observer, S: Simd> Battle<'b, O, S> {
    /// The table as it is set up.
    pub(crate) fn new(setup: &'b Setup, simd: S, dice: Dice, observer: O) -> Self {
        let mut field = Field::new(setup, setup.armies());
        for (id, unit) in setup.units().enumerate() {
            let has_waypoint = unit.orders.via.is_some();
            field.past_via.set(id, !has_waypoint);
            field
                .arrived
                .set(id, !has_waypoint && unit.orders.post == unit.start.at);
        }
        let mut survey = Survey::new(simd);
        // A mix of plans sets up afresh for every battle, so this is worth the fast instructions.
        simd.vectorize(
            #[inline(always)]
            || {
                for id in field.present {
                    survey.place(id, &field.units[id].body, field.present);
                }
            },
        );
        Self {
            setup,
            unmodified: setup,
            field,
            survey,
            noted: Noted::default(),
            dice,
            observer,
        }
    }

    /// Puts everything back as in `opening`, which is quicker than setting up afresh.
    pub(crate) fn start_again(&mut self, opening: &Battle<(), S>, dice: Dice) {
        self.field.clone_from(&opening.field);
        self.survey
            .copy_from(&opening.survey, self.unmodified.units().count());
        (self.dice, self.setup) = (dice, self.unmodified);
    }

    #[inline(always)]
    pub(crate) fn fight(&mut self) -> Ending {
        apart!(self, {
            self.dice_for_lamas();
            loop {
                self.begin_turn();
                if self.unmodified.has_house_rules {
                    self.open_turn();
                }
                self.tell(Event::Phase("Move"));
                self.by_cards(Purpose::MoveCards, self.field.present, Self::command);
                self.tell(Event::Phase("Fire"));
                let firers = self.ready_to_fire();
                self.by_cards(Purpose::FireCards, firers, Self::fire);
                self.tell(Event::Phase("Close combat"));
                self.close_combat();
                self.tell(Event::Phase("Morale"));
                self.morale();
                if self.unmodified.has_house_rules {
                    self.close_turn();
                }
                self.field.ending = self.judge();
                self.field.mark_course();
                self.tell(Event::TurnOver);
                if let Some(ending) = self.field.ending {
                    let ending = self.verdict(ending);
                    self.tell(Event::Over(ending));
                    return ending;
                }
            }
        })
    }

    pub(crate) fn dice_for_lamas(&mut self) {
        let die = self.dice.stream(Purpose::Lamas as u32, 0).die(6);
        self.field.lamas = self
            .setup
            .rules
            .lamas
            .on
            .iter()
            .filter(|&&least| die >= least)
            .count() as u32;
        let hosts = &self.unmodified.plans[Side::Tibetan].army.lama_hosts;
        for host in &hosts[..self.field.lamas as usize] {
            let host = self.setup.first_unit(Side::Tibetan) + host;
            self.field.units[host].figures[Rank::Lama] += 1;
            self.field.units[host].began_with += 1;
            self.field.tolls[Side::Tibetan as usize].began_with +=
                u32::from(self.field.present.has(host));
        }
        self.tell(Event::Lamas { die });
    }

    pub(crate) fn begin_turn(&mut self) {
        let field = &mut self.field;
        field.turn += 1;
        field.shot_at_before = std::mem::take(&mut field.shot_at);
        [
            field.moved,
            field.rushed,
            field.charging,
            field.charged,
            field.upset,
        ] = [Units::default(); 5];
    }

    /// Turns cards from a fresh deck, red for the British, until each of `units` has acted.
    #[inline(always)]
    pub(crate) fn by_cards(
        &mut self,
        purpose: Purpose,
        units: Units,
        act: impl Fn(&mut Self, usize),
    ) {
        let mut deck = self.dice.stream(purpose as u32, self.field.turn);
        let (mut waiting, british) = (units & self.field.present, self.field.of(Side::British));
        let (mut cards, mut reds) = (52, 26);
        while waiting.any() {
            let (red, black) = (waiting & british, waiting - british);
            let is_red = if red.any() & black.any() {
                deck.die(cards) <= reds
            } else {
                red.any()
            };
            let id = std::hint::select_unpredictable(is_red, red, black).first();
            (cards, reds, waiting) = (
                cards - 1,
                reds - u32::from(is_red),
                waiting - Units::one(id),
            );
            if self.field.present.has(id) {
                self.tell(Event::Card(Side::BOTH[usize::from(!is_red)]));
                act(self, id);
            }
        }
    }

    fn planned(&self, id: usize) -> &'b PlannedUnit {
        self.unmodified.unit(id)
    }

    /// As the modifiers in force leave it.
    pub(crate) fn profile(&self, id: usize) -> &'b Profile {
        let member: &Member = self.planned(id);
        &self.setup.profiles[member.profile]
    }

    #[inline(always)]
    fn tell(&mut self, event: Event) {
        self.observer.see(event, &self.field);
    }

    /// This unit's dice for this purpose in this turn; `nth` tells its arms or its tests apart.
    #[inline(always)]
    fn rolls(&self, purpose: Purpose, nth: usize, id: usize) -> Stream {
        self.dice.stream(
            purpose as u32 + nth as u32,
            self.field.turn << 16 | u32::from(self.field.units[id].dice_key),
        )
    }

    /// Counts the figures just taken from a unit, and how many of them were `killed`. No `cause` means an event.
    #[inline(always)]
    fn lose(&mut self, id: usize, lost: u32, killed: u32, cause: Option<Cause>) {
        let profile = self.profile(id);
        let unit = &mut self.field.units[id];
        unit.wounded += (lost - killed) as u8 * u8::from(profile.troops.carriers > 0);
        let toll = &mut self.field.tolls[profile.side as usize];
        toll.lost += lost;
        if let Some(cause) = cause {
            toll.lost_to[cause as usize] += lost;
        }
        toll.killed += killed;
    }

    #[inline(always)]
    fn take_stock(&mut self, id: usize) {
        self.field.weak.set(
            id,
            self.field.units[id].strength() < self.setup.rules.morale.critical_below,
        );
        if self.field.units[id].figures.total() == 0 {
            self.field.present.set(id, false);
            self.tell(Event::Destroyed { unit: id });
            self.abandon(id, self.field.units[id].wounded);
        }
    }

    fn abandon(&mut self, id: usize, wounded: u8) {
        if wounded > 0 {
            self.field.units[id].wounded -= wounded;
            self.field.tolls[self.profile(id).side as usize].abandoned += u32::from(wounded);
            self.tell(Event::Abandoned {
                unit: id,
                wounded: wounded.into(),
            });
        }
    }

    /// The men of a unit who are free to shoot or fight: on the move, some carry the wounded.
    fn free_men(&self, id: usize) -> u32 {
        let unit = &self.field.units[id];
        let carrying = u32::from(unit.wounded) * self.profile(id).troops.carriers;
        u32::from(unit.figures[Rank::Man])
            .saturating_sub(carrying * u32::from(self.field.moved.has(id)))
    }
}
