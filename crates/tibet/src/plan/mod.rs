//! Written plans: one side's keys, compiled against the rules into a set-up and each unit's orders,
//! and the player who follows them.

mod deploy;
pub(crate) mod front;
pub(crate) mod landmarks;
pub(crate) mod mind;
mod muster;
pub(crate) mod orders;
mod outlook;
mod player;
mod setup;
mod tables;
mod tactics;
mod targets;
mod warnings;

pub(crate) use muster::sangar_jingals;
pub(crate) use outlook::facts::{facts, phrase};
pub use player::{PlanPlayer, WrittenPlan};
pub(crate) use setup::Setup;
pub(crate) use tables::addresses_heard;

use crate::rules::army::{Army, Member, SetUpOrder};
use crate::rules::forces::Profile;
use crate::rules::{Rulebook, Side};
use engine::Result;
use engine::expr::Condition;
use engine::house::Counter;
use engine::learning::JUDGEMENT;
use engine::params::Reader;
use mind::Mind;
use muster::Muster;
use orders::Orders;
use std::ops::Deref;
use std::sync::Arc;
use tables::OrderTables;

pub(crate) struct Plan {
    /// Its answers to the questions of setting up, in order, and the army that they make.
    pub(crate) set_up: Vec<SetUpOrder>,
    pub(crate) army: Army,
    pub(crate) units: Vec<PlannedUnit>,
    /// For each event that offers this side a choice, when the plan takes it.
    pub(crate) answers: Vec<Option<Condition>>,
    pub(crate) mind: Option<Box<Mind>>,
}

/// A member of the army, with its orders.
pub(crate) struct PlannedUnit {
    member: Member,
    pub(crate) name: String,
    /// As it is under no modifier.
    pub(crate) profile: Arc<Profile>,
    pub(crate) orders: Orders,
}

impl Deref for PlannedUnit {
    type Target = Member;

    fn deref(&self) -> &Member {
        &self.member
    }
}

impl Plan {
    /// Reads only keys of the side's own table.
    pub(crate) fn read(reader: &Reader, rulebook: &Rulebook, side: Side) -> Result<Self> {
        let house = &rulebook.house;
        let key = &rulebook.sides[side].key;
        let knobs = reader.knobs(&format!("{key}.knobs"))?;
        let mut seen = facts(rulebook);
        seen.extend(house.events.counters.iter().map(Counter::fact));
        let tables = OrderTables::read(reader, rulebook, side, &seen, &knobs)?;

        let mut muster = Muster::new(reader, rulebook, side, &tables)?;
        let members = muster.army.members.iter();
        let mut orders: Vec<_> = members
            .map(|member| tables.orders_for(member, rulebook))
            .collect();
        if reader.has(&format!("{key}.{JUDGEMENT}")) {
            tables.draw_up_at_the_front(&muster.army, &mut orders);
        }
        deploy::deploy(&mut muster, &mut orders)?;
        let Muster { army, set_up, .. } = muster;

        let units = planned(rulebook, &army, orders);
        warnings::warn_of_idle_orders(reader, rulebook, &tables, &units);
        warnings::warn_of_idle_attachments(reader, rulebook, side);

        let events = &house.events;
        let answers = events.answers(reader, side as usize, key, &house.facts, &knobs, &[])?;
        Ok(Self {
            mind: Mind::read(reader, rulebook, &tables, &army)?.map(Box::new),
            set_up,
            army,
            units,
            answers,
        })
    }

    /// An army that a veteran has drawn up, with no orders.
    pub(crate) fn standing(rulebook: &Rulebook, army: Army) -> Self {
        let orders = army.members.iter().map(|it| Orders::none(it.start.at));
        Self {
            set_up: Vec::new(),
            units: planned(rulebook, &army, orders.collect()),
            answers: Vec::new(),
            mind: None,
            army,
        }
    }
}

fn planned(rulebook: &Rulebook, army: &Army, orders: Vec<Orders>) -> Vec<PlannedUnit> {
    let planned = |(nth, orders)| {
        let member: Member = army.members[nth];
        PlannedUnit {
            name: army.name(rulebook, nth),
            profile: Arc::clone(&rulebook.profiles[member.profile]),
            member,
            orders,
        }
    };
    orders.into_iter().enumerate().map(planned).collect()
}
