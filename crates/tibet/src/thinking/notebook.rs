//! What a veteran notes as he practises, and what he learns from it: actor-critic, with generalised advantages.

use super::tactic::{Options, POSTURES, Tactic};
use crate::geometry::greater;
use crate::network::{Judgement, OPINIONS, TARGET_FACTS, Thought, add_scaled};
use crate::play::MOST_UNITS;
use engine::dice::{Draw, Stream};
use fearless_simd::Simd;

/// A unit's move is credited with this share of what its next is: the rest is his opinion from that unit then.
const TRACE: f32 = 0.7;
/// More than any battle has.
const MOST_TURNS: usize = 64;
/// How hard he is pulled towards a true opinion of a position, beside better orders.
const SELF_KNOWLEDGE: f32 = 0.5;
const MOST_OPTIONS: usize = Tactic::ALL.len();

/// A run of the network's opinions, among which one thing is chosen.
#[derive(Clone, Copy)]
pub(super) struct Head {
    first: usize,
    count: usize,
}

impl Head {
    pub(super) const TACTIC: Self = Self {
        first: 0,
        count: Tactic::ALL.len(),
    };
    pub(super) const AT_THE_HALT: Self = Self::TACTIC.followed_by(POSTURES.len());
    pub(super) const ON_THE_MARCH: Self = Self::AT_THE_HALT.followed_by(POSTURES.len());
    /// Nobody charges lying down.
    pub(super) const IN_A_CHARGE: Self = Self::ON_THE_MARCH.followed_by(2);
    pub(super) const LEAVE_WOUNDED: Self = Self::IN_A_CHARGE.followed_by(2);

    const fn followed_by(self, count: usize) -> Self {
        Self {
            first: self.first + self.count,
            count,
        }
    }

    pub(super) fn of_posture_for(tactic: Tactic) -> Self {
        match tactic {
            Tactic::Hold | Tactic::Batter => Self::AT_THE_HALT,
            _ if tactic.is_a_charge() => Self::IN_A_CHARGE,
            _ => Self::ON_THE_MARCH,
        }
    }

    #[inline(always)]
    pub(super) fn opinions(self, all: &[f32; OPINIONS]) -> &[f32] {
        &all[self.first..][..self.count]
    }
}

/// The places of his opinion of a position, and of a set-up. Each is its worth less a half.
pub(super) const OF_POSITION: usize = OPINIONS - 2;
pub(super) const OF_SET_UP: usize = OPINIONS - 1;
const _: () = assert!(Head::LEAVE_WOUNDED.first + Head::LEAVE_WOUNDED.count <= OF_POSITION);

/// The best thought of among the `options`, of which there is one at least.
#[inline(always)]
pub(super) fn favourite(opinions: &[f32], options: Options) -> usize {
    let mut best = 0;
    let mut highest = f32::NEG_INFINITY;
    for (nth, &opinion) in opinions.iter().enumerate() {
        let opinion = if options >> nth & 1 == 1 {
            opinion
        } else {
            f32::NEG_INFINITY
        };
        best = if opinion > highest { nth } else { best };
        highest = greater(opinion, highest);
    }
    best
}

/// The exponential of what is not above nothing, near enough, and the same on every processor.
#[inline(always)]
pub(super) fn exponential(power: f32) -> f32 {
    let mut value = greater(1.0 + power / 64.0, 0.7);
    for _ in 0..6 {
        value *= value;
    }
    value
}

/// The softmax of the `opinions`, with nothing for what is not among the `options`.
#[inline(always)]
pub(super) fn chances<const MOST: usize>(opinions: &[f32], options: Options) -> [f32; MOST] {
    let highest = opinions[favourite(opinions, options)];
    let mut chances = [0.0; MOST];
    let mut total = 0.0;
    for (nth, &opinion) in opinions.iter().enumerate() {
        let is_open = options >> nth & 1 == 1;
        chances[nth] = if is_open {
            exponential(opinion - highest)
        } else {
            0.0
        };
        total += chances[nth];
    }
    chances.map(|chance| chance / total)
}

/// One of those that have a chance.
#[inline(always)]
pub(super) fn drawn(chances: &[f32], dice: &mut Stream) -> usize {
    let mut roll = dice.draw() as f32 / u32::MAX as f32;
    let mut last = 0;
    for (nth, &chance) in chances
        .iter()
        .enumerate()
        .filter(|(_, chance)| **chance > 0.0)
    {
        last = nth;
        roll -= chance;
        if roll < 0.0 {
            break;
        }
    }
    last
}

struct Note {
    unit: usize,
    turn: usize,
    thought: Thought,
    /// How the opinions would move to make his choices likelier, and to make him less sure of them.
    to_repeat: [f32; OPINIONS],
    to_doubt: [f32; OPINIONS],
}

struct ShotNote {
    turn: usize,
    to_repeat: [f32; TARGET_FACTS],
}

pub(super) struct Notebook {
    notes: Vec<Note>,
    shots: Vec<ShotNote>,
    /// His thought of each unit as the army was set up.
    pub(super) set_up: Vec<Thought>,
    /// For choosing by lot.
    pub(super) dice: Stream,
}

impl Notebook {
    pub(super) fn new(dice: Stream) -> Self {
        Self {
            notes: Vec::new(),
            shots: Vec::new(),
            set_up: Vec::new(),
            dice,
        }
    }

    #[inline(always)]
    pub(super) fn note(&mut self, unit: usize, turn: u32, thought: &Thought) {
        self.notes.push(Note {
            unit,
            turn: turn as usize,
            thought: thought.clone(),
            to_repeat: [0.0; OPINIONS],
            to_doubt: [0.0; OPINIONS],
        });
    }

    /// Chooses by lot, as part of the decision that was last noted.
    #[inline(always)]
    pub(super) fn choose(&mut self, head: Head, options: Options) -> usize {
        let note = self
            .notes
            .last_mut()
            .expect("a thought comes before a choice");
        let opinions = head.opinions(&note.thought.opinions);
        let chances: [f32; MOST_OPTIONS] = chances(opinions, options);
        let chosen = drawn(&chances[..head.count], &mut self.dice);
        let weighed = opinions.iter().zip(&chances);
        let mean: f32 = weighed.map(|(opinion, chance)| opinion * chance).sum();
        for (nth, &opinion) in opinions.iter().enumerate() {
            note.to_repeat[head.first + nth] = f32::from(nth == chosen) - chances[nth];
            note.to_doubt[head.first + nth] = chances[nth] * (mean - opinion);
        }
        chosen
    }

    #[inline(always)]
    pub(super) fn note_shot(&mut self, turn: u32, to_repeat: [f32; TARGET_FACTS]) {
        let turn = turn as usize;
        self.shots.push(ShotNote { turn, to_repeat });
    }

    /// Adds to `gradient` what a battle of that `worth` teaches, and turns to a clean page.
    #[inline(always)]
    pub(super) fn learn<S: Simd>(
        &mut self,
        simd: S,
        judgement: &Judgement,
        worth: f32,
        curiosity: f32,
        gradient: &mut Judgement,
    ) {
        // Going backwards: what each unit's next move came to, and for a unit that made no more, the next turn's average.
        let mut of_next_move = [None; MOST_UNITS];
        let mut of_later_turn = worth - 0.5;
        let mut advantages = [0.0; MOST_TURNS];
        for turn in self.notes.chunk_by(|one, next| one.turn == next.turn).rev() {
            let share = 1.0 / turn.len() as f32;
            let mut of_this_turn = 0.0;
            for note in turn {
                let expected = note.thought.opinions[OF_POSITION];
                let advantage = of_next_move[note.unit].unwrap_or(of_later_turn) - expected;
                let mut wanted = [0.0; OPINIONS];
                add_scaled(simd, &mut wanted, &note.to_repeat, advantage);
                add_scaled(simd, &mut wanted, &note.to_doubt, curiosity);
                wanted[OF_POSITION] = SELF_KNOWLEDGE * advantage;
                judgement.learn(simd, &note.thought, &wanted, gradient);
                let outcome = expected + TRACE * advantage;
                of_next_move[note.unit] = Some(outcome);
                of_this_turn += share * outcome;
                advantages[note.turn] += share * advantage;
            }
            of_later_turn = of_this_turn;
        }
        self.notes.clear();
        for shot in self.shots.drain(..) {
            add_scaled(
                simd,
                &mut gradient.of_targets,
                &shot.to_repeat,
                advantages[shot.turn],
            );
        }
        let opinions = self
            .set_up
            .iter()
            .map(|thought| thought.opinions[OF_SET_UP]);
        let expected = opinions.sum::<f32>() / self.set_up.len() as f32;
        let mut wanted = [0.0; OPINIONS];
        // His opinions of the first few turns are not to be trusted over the result.
        wanted[OF_SET_UP] = SELF_KNOWLEDGE * ((of_later_turn + worth - 0.5) / 2.0 - expected);
        for thought in &self.set_up {
            judgement.learn(simd, thought, &wanted, gradient);
        }
    }
}
