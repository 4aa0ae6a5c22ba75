//! The dice of an expression, a handful at a time: throwing them, and every way that they can fall.

use super::node::Node;
use crate::dice::Draw;
use crate::throw::Throw;

/// The most handfuls of dice in one expression.
pub(super) const MOST_HANDFULS: usize = 8;
/// Dice with more ways to fall than this are not worked out.
const MOST_FALLS: usize = 20_000;

/// `2d6`, `(d3)d6` or `count(4d6 >= 5)`. The expression asks for what it comes to as one more fact.
#[derive(Clone, Debug)]
pub(super) struct Handful {
    /// With the most dice that it can have.
    pub(super) throw: Throw,
    /// The number of dice, if that is worked out in play.
    pub(super) how_many: Option<Node>,
    /// The test that a die must pass, if the dice are counted and not added. In it this handful is one die.
    pub(super) counted: Option<Node>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Handfuls {
    pub(super) all: Vec<Handful>,
    /// The number that the first has among the facts.
    pub(super) first: usize,
}

/// What each handful came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Thrown(pub(crate) [u32; MOST_HANDFULS]);

/// One way for all the handfuls to fall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fall {
    pub(crate) thrown: Thrown,
    pub(crate) chance: f64,
}

type Facts<'f> = &'f dyn Fn(usize) -> f64;

impl Handfuls {
    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(crate) fn explode(&self) -> bool {
        self.all.iter().any(|handful| handful.throw.explodes())
    }

    /// Whether it is plain what adding 1 means. Dice that are counted, or read as tens and units, leave a doubt.
    pub(crate) fn have_pips(&self) -> bool {
        self.all
            .iter()
            .all(|handful| handful.counted.is_none() && !handful.throw.is_tens_and_units())
    }

    /// The sides of the largest die.
    pub(crate) fn sides(&self) -> Option<u32> {
        self.all.iter().map(|handful| handful.throw.sides()).max()
    }

    /// The dice, if `node` is their total and nothing more.
    pub(crate) fn alone(&self, node: &Node) -> Option<&Throw> {
        let [
            Handful {
                throw,
                how_many: None,
                counted: None,
            },
        ] = &self.all[..]
        else {
            return None;
        };
        (*node == Node::Fact(self.first)).then_some(throw)
    }

    /// Whether any fact of the game says how many dice there are, or what they must show.
    pub(crate) fn hang_on_play(&self) -> bool {
        (0..self.first).any(|fact| self.depend_on(fact))
    }

    /// Whether the number of dice, or what they must show, depends on `fact`.
    pub(super) fn depend_on(&self, fact: usize) -> bool {
        let mut nodes = self
            .all
            .iter()
            .flat_map(|handful| handful.how_many.iter().chain(&handful.counted));
        nodes.any(|node| node.uses(fact))
    }

    /// The game's `facts`, and after them the handfuls.
    #[inline(always)]
    pub(super) fn known(
        &self,
        thrown: &Thrown,
        facts: impl Fn(usize) -> f64,
    ) -> impl Fn(usize) -> f64 {
        #[inline(always)]
        move |fact| match fact.checked_sub(self.first) {
            Some(nth) => thrown.0[nth % MOST_HANDFULS].into(),
            None => facts(fact),
        }
    }

    #[inline(never)]
    pub(super) fn throw(&self, dice: &mut impl Draw, facts: Facts) -> Thrown {
        let mut thrown = Thrown::default();
        for nth in 0..self.len() {
            let throw = self.dice_of(nth, &thrown, facts);
            thrown.0[nth] = throw.roll(dice, |face| self.worth(nth, face, &thrown, facts));
        }
        thrown
    }

    /// The rolls that it took to throw them so: one for each die that is counted, and one for each sum.
    #[inline(never)]
    pub(super) fn rolls(&self, thrown: &Thrown, facts: Facts) -> u32 {
        let rolls = |(nth, handful): (usize, &Handful)| {
            let dice = self.dice_of(nth, thrown, facts).count;
            if handful.counted.is_some() {
                dice
            } else {
                dice.min(1)
            }
        };
        self.all.iter().enumerate().map(rolls).sum()
    }

    /// Every way that they can fall when the facts are these, unless there are too many.
    pub(crate) fn falls(&self, facts: Facts) -> Option<Vec<Fall>> {
        let mut falls = vec![Fall {
            thrown: Thrown::default(),
            chance: 1.0,
        }];
        for nth in 0..self.len() {
            let depends_on_others = (0..nth).any(|other| self.depend_on(self.first + other));
            let mut totals = None;
            let mut next = Vec::new();
            for Fall { thrown, chance } in falls {
                if totals.is_none() || depends_on_others {
                    let worth = |face| self.worth(nth, face, &thrown, facts);
                    totals = self.dice_of(nth, &thrown, facts).totals(worth);
                }
                for (total, own_chance) in totals.as_ref()?.possible() {
                    let mut fall = Fall {
                        thrown,
                        chance: chance * own_chance,
                    };
                    fall.thrown.0[nth] = total;
                    next.push(fall);
                }
                if next.len() > MOST_FALLS {
                    return None;
                }
            }
            falls = next;
        }
        Some(falls)
    }

    /// The falls in which every die shows its lowest, and its highest.
    pub(crate) fn extremes(&self, facts: Facts) -> [Thrown; 2] {
        [false, true].map(|highest| {
            let mut thrown = Thrown::default();
            for nth in 0..self.len() {
                let throw = self.dice_of(nth, &thrown, facts);
                let (least, most) = throw.ends_of_one();
                let face = if highest { most } else { least };
                thrown.0[nth] = throw.kept() * self.worth(nth, face, &thrown, facts);
            }
            thrown
        })
    }

    /// The dice of the `nth` handful, once those before it are `thrown`.
    #[inline(always)]
    fn dice_of(&self, nth: usize, thrown: &Thrown, facts: Facts) -> Throw {
        let mut throw = self.all[nth].throw;
        if let Some(how_many) = &self.all[nth].how_many {
            throw.count = throw
                .count
                .min(how_many.value(&self.known(thrown, facts)).round() as u32);
        }
        throw
    }

    /// What a die that shows `face` adds to the `nth` handful.
    #[inline(always)]
    fn worth(&self, nth: usize, face: u32, thrown: &Thrown, facts: Facts) -> u32 {
        let Some(test) = &self.all[nth].counted else {
            return face;
        };
        let mut with_this_die = *thrown;
        with_this_die.0[nth] = face;
        u32::from(test.value(&self.known(&with_this_die, facts)) != 0.0)
    }
}
