//! What a plan says of a commander who thinks for himself: `veteran`, `master`, or a file made from either.

use super::orders::{Measure, OrderKey, Spot};
use super::tables::OrderTables;
use crate::network::Judgement;
use crate::play::Units;
use crate::rules::Rulebook;
use crate::rules::address::names_in;
use crate::rules::army::Army;
use engine::learning::{self, JUDGEMENT};
use engine::master::LOOK_AHEAD;
use engine::params::Reader;
use engine::{Result, suggest};

const MOST_LOOK_AHEAD: i64 = 20_000;
pub(crate) const FORBID: &str = "forbid";

engine::kinds! {
    /// Something that a veteran can be forbidden, to see what it is worth.
    pub(crate) enum Habit {
        ChoosingGround, LongShots, ChoosingTargets, Charging, FallingBack, Flanking, TakingCover, OpenOrder, LyingDown,
    }
}

impl Habit {
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::ChoosingGround => "choosing_ground",
            Self::LongShots => "long_shots",
            Self::ChoosingTargets => "choosing_targets",
            Self::Charging => "charging",
            Self::FallingBack => "falling_back",
            Self::Flanking => "flanking",
            Self::TakingCover => "taking_cover",
            Self::OpenOrder => "open_order",
            Self::LyingDown => "lying_down",
        }
    }
}

pub(crate) struct Mind {
    pub(crate) judgement: Box<Judgement>,
    /// The games that he imagines at a decision; none for a veteran.
    pub(crate) look_ahead: u32,
    forbidden: [bool; Habit::ALL.len()],
    /// Whether the plan gives any orders or attachments, and so sets up the army itself.
    pub(crate) sets_up_as_written: bool,
    /// The units that follow written orders, and not his judgement.
    pub(crate) under_orders: Units,
    /// For each event, whether the plan itself answers its choice.
    pub(crate) is_answered: Vec<bool>,
}

impl Mind {
    /// `None` for a plan that is all written.
    pub(super) fn read(
        reader: &Reader,
        rulebook: &Rulebook,
        tables: &OrderTables,
        army: &Army,
    ) -> Result<Option<Self>> {
        let side = &rulebook.sides[army.side].key;
        let at = |leaf: &str| reader.at(format!("{side}.{leaf}"));
        let has = |leaf: &str| reader.has(&format!("{side}.{leaf}"));
        if !has(JUDGEMENT) {
            return Ok(None);
        }
        let field = at(JUDGEMENT).about("What the veteran has learned");
        let weights = learning::read(&field, Judgement::SIZE)?;
        let mut look_ahead = 0;
        if has(LOOK_AHEAD) {
            let field = at(LOOK_AHEAD).about("Games imagined at each decision");
            look_ahead = field.whole(0..=MOST_LOOK_AHEAD)? as u32;
        }
        let mut forbidden = [false; Habit::ALL.len()];
        if has(FORBID) {
            let field = at(FORBID).about("What the veteran may not do");
            for typed in names_in(&field)? {
                let habit = Habit::ALL.into_iter().find(|habit| habit.key() == typed);
                let habit = habit.ok_or_else(|| {
                    let problem = field.problem(format!("`{typed}` is not something to forbid"));
                    problem.help(suggest(&typed, Habit::ALL.map(Habit::key)))
                })?;
                forbidden[habit as usize] = true;
            }
        }
        let is_for_play = |order: &OrderKey| {
            use Measure::{StartX, StartY};
            !matches!(
                order,
                OrderKey::Named(Spot::Start) | OrderKey::Measure(StartX | StartY)
            )
        };
        let mut under_orders = Units::default();
        for (member, id) in army.members.iter().zip(rulebook.first_unit(army.side)..) {
            let mut orders = OrderKey::all().filter(is_for_play);
            under_orders.set(
                id,
                orders.any(|order| tables.obeyed(member, order).is_some()),
            );
        }
        let gives = |table: &&str| !reader.keys(&format!("{side}.{table}")).is_empty();
        let events = rulebook.house.events.all.iter();
        Ok(Some(Self {
            judgement: Judgement::of(&weights),
            sets_up_as_written: ["orders", "attach"].iter().any(gives)
                || has("knobs.sangar_jingals"),
            // The answer that is there when none is given must not pass for one, once a plan has been written out.
            is_answered: events
                .map(|event| {
                    at(&format!("when.{}", event.name))
                        .value()
                        .is_ok_and(|it| it.to_string() != "never")
                })
                .collect(),
            look_ahead,
            forbidden,
            under_orders,
        }))
    }

    #[inline(always)]
    pub(crate) fn may(&self, habit: Habit) -> bool {
        !self.forbidden[habit as usize]
    }
}
