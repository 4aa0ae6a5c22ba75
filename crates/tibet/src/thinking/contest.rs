//! The rules with a commander for each side, whether he follows a plan or thinks for himself.

use super::commander::{Commander, Veteran};
use super::drill::set_ups;
use super::opening::{leanings, opinion, table};
use super::rollout::play_out;
use crate::lanes;
use crate::plan::mind::{Habit, Mind};
use crate::plan::{Plan, Setup};
use crate::play::Position;
use crate::rules::army::Army;
use crate::rules::{BySide, Side};
use engine::dice::Dice;
use engine::learning::School;
use engine::master::Imagination;
use fearless_simd::{Fallback, Simd};
use std::sync::{Arc, OnceLock};

/// The battles in which a veteran tries taking an event's choice, and as many in which he does not.
const REHEARSALS: u32 = 400;
/// About how many battles between plans take as long as one with a veteran, and as a master's hundred imagined games at each decision.
const VETERAN_SLOWNESS: f64 = 3.0;
const MASTER_SLOWNESS: u64 = 1_000;

/// It is cheap to copy.
#[derive(Clone)]
pub(crate) struct Contest {
    pub(crate) setup: Setup,
    /// Each side's ways of drawing up, worked out when first wanted and shared by every pairing under these rules.
    drills: Arc<BySide<OnceLock<Vec<Army>>>>,
    preparation: Arc<OnceLock<Preparation>>,
}

/// What the veterans of one pairing settle once for all its battles.
pub(super) struct Preparation {
    /// The chance of each set-up of the side that goes first, and of each of the other's once it has seen that.
    pub(super) first: Vec<f32>,
    pub(super) replies: Vec<Vec<f32>>,
    /// The events whose choices each side takes, as bits.
    takes: BySide<u64>,
}

impl Contest {
    pub(crate) fn new(setup: Setup) -> Self {
        Self {
            setup,
            drills: Arc::default(),
            preparation: Arc::default(),
        }
    }

    pub(crate) fn with_plan(&self, side: Side, plan: Arc<Plan>) -> Self {
        let mut setup = self.setup.clone();
        setup.plans[side] = plan;
        Self {
            drills: Arc::clone(&self.drills),
            ..Self::new(setup)
        }
    }

    pub(super) fn mind(&self, side: Side) -> Option<&Mind> {
        self.setup.plans[side].mind.as_deref()
    }

    pub(crate) fn has_a_thinker(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.mind(side).is_some())
    }

    pub(crate) fn is_between_thinkers(&self) -> bool {
        Side::BOTH.into_iter().all(|side| self.mind(side).is_some())
    }

    pub(super) fn look_ahead(&self, side: Side) -> u32 {
        self.mind(side).map_or(0, |mind| mind.look_ahead)
    }

    pub(crate) fn slowness(&self) -> u64 {
        let imagined: u32 = Side::BOTH.map(|side| self.look_ahead(side)).iter().sum();
        // A veteran looks at every unit before he moves one.
        let usual = match self.has_a_thinker() {
            true => VETERAN_SLOWNESS * self.size() * self.size(),
            false => self.size(),
        };
        let usual = usual.round().max(1.0) as u64;
        usual + MASTER_SLOWNESS * u64::from(imagined) / 100
    }

    /// Every way in which a veteran might draw up the side. The first takes no thought.
    pub(super) fn drill(&self, side: Side) -> &[Army] {
        self.drills[side].get_or_init(|| set_ups(&self.setup, side))
    }

    /// Those that are open to the side's present commander.
    pub(super) fn set_ups(&self, side: Side) -> &[Army] {
        let written = std::slice::from_ref(&self.setup.plans[side].army);
        let drill = self
            .mind(side)
            .filter(|mind| !mind.sets_up_as_written)
            .map(|mind| {
                let drill = self.drill(side);
                if mind.may(Habit::ChoosingGround) {
                    drill
                } else {
                    &drill[..drill.len().min(1)]
                }
            });
        drill.filter(|drill| !drill.is_empty()).unwrap_or(written)
    }

    /// How a side that cannot yet see the enemy supposes that he will stand.
    pub(super) fn supposed(&self, side: Side) -> &Army {
        self.drill(side)
            .first()
            .unwrap_or(&self.setup.plans[side].army)
    }

    pub(super) fn preparation(&self) -> &Preparation {
        self.preparation.get_or_init(|| match lanes::fastest() {
            Some(simd) => self.prepare(simd),
            None => self.prepare(Fallback::new()),
        })
    }

    fn prepare(&self, simd: impl Simd) -> Preparation {
        let first = self.setup.briefs.first_to_set_up();
        let leanings = |side, enemy: &dyn Fn() -> Army| match (self.mind(side), self.set_ups(side))
        {
            (Some(mind), armies @ [_, _, ..]) => {
                let veteran = Veteran::new(mind, 0);
                let enemy = enemy();
                let of = |army| opinion(&veteran, &table(&self.setup, army, &enemy, simd), side);
                leanings(armies.iter().map(of))
            }
            _ => vec![1.0],
        };
        let reply = |seen: &Army| leanings(first.enemy(), &|| seen.clone());
        Preparation {
            first: leanings(first, &|| self.supposed(first.enemy()).clone()),
            replies: self.set_ups(first).iter().map(reply).collect(),
            takes: BySide::new(|side| self.rehearse_choices(side)),
        }
    }

    /// He takes each choice always or never, whichever wins more often against another like himself.
    fn rehearse_choices(&self, side: Side) -> u64 {
        let Some(mind) = self.mind(side) else {
            return 0;
        };
        let wins = |takes: u64| {
            let armies = BySide::new(|side| self.supposed(side));
            let position =
                Position::between(&self.setup, armies, Fallback::new(), Dice::new(0, 0), ());
            let commanders = self.imagined_commanders(side, takes);
            let dice = |nth| Imagination::new(0, 0).dice(nth);
            let worth = |nth| play_out(&position, commanders, dice(nth), side, None);
            (0..REHEARSALS).map(worth).sum::<f64>()
        };
        let offers = self.setup.plans[side].answers.iter().enumerate();
        let open = offers.filter(|(event, answer)| answer.is_some() && !mind.is_answered[*event]);
        open.fold(0, |takes, (event, _)| {
            match wins(takes | 1 << event) > wins(takes) {
                true => takes | 1 << event,
                false => takes,
            }
        })
    }

    pub(super) fn commanders_taking(&self, takes: BySide<u64>) -> BySide<Commander<'_>> {
        let written = self.setup.players();
        BySide::new(|side| Commander {
            written: written[side],
            veteran: self.mind(side).map(|mind| Veteran::new(mind, takes[side])),
        })
    }

    pub(crate) fn commanders(&self) -> BySide<Commander<'_>> {
        self.commanders_taking(self.preparation().takes)
    }

    /// Both sides as the thinker of `side` imagines them. He does not know the enemy's plan, and supposes him to be a veteran who takes every offer.
    pub(super) fn imagined_commanders(&self, side: Side, takes: u64) -> BySide<Commander<'_>> {
        let mut commanders = self.commanders_taking(BySide::new(|_| takes));
        commanders[side.enemy()].veteran = self.mind(side).map(Veteran::imagined);
        if let Some(veteran) = &mut commanders[side].veteran {
            veteran.under_orders = Default::default();
        }
        commanders
    }

    pub(crate) fn has_a_master(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.look_ahead(side) > 0)
    }
}
