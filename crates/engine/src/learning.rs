//! How a player who has judgement improves it by practice: Adam, on gradients that the game works out.
//! It has no threads, and gives the same numbers on every processor.

use crate::Result;
use crate::moves::Move;
use crate::params::{Field, Value};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE_64;

/// The key, in a side's table, of the numbers that a veteran has learned.
pub const JUDGEMENT: &str = "judgement";
/// A weight is written in sixteen bits, as so many of these.
const FINEST: f32 = 1.0 / 4096.0;
const LETTERS_A_LINE: usize = 116;
/// How much of the past is kept at each step: of the gradient, of its square, and of the weights that are given out.
const MOMENTUM: f32 = 0.9;
const STEADINESS: f32 = 0.995;
const SETTLING: f32 = 0.99;

/// A game in which a veteran can practise.
pub trait School: Sync {
    /// That of the first side which has any.
    fn judgement(&self) -> Option<Vec<f32>>;

    /// Plays the `lesson`, with this `judgement` for every side that has any, and gives the way
    /// in which to move each weight so as to do better.
    fn practise(&self, judgement: &[f32], lesson: Lesson) -> Vec<f32>;

    /// About how many usual games take as long as one of these.
    fn size(&self) -> f64;

    /// What the side's veteran is seen to do in so many games, and how to forbid each thing.
    fn habits(&self, side: usize, seed: u64, games: u64) -> Vec<Habit>;
}

#[derive(Clone, Copy)]
pub struct Lesson {
    pub seed: u64,
    pub games: u64,
    /// How much he is rewarded for keeping several orders in use, as a share of a win.
    pub curiosity: f32,
}

pub struct Habit {
    /// A word or two: "charging".
    pub title: String,
    /// An order without its full stop: "Charge with the swords from about 9 inches".
    pub words: String,
    pub forbidden: Move,
}

#[derive(Clone)]
pub struct Pupil {
    pub weights: Vec<f32>,
    /// A running average of the weights, which wanders less than they do.
    pub settled: Vec<f32>,
    gradient: Vec<f32>,
    squares: Vec<f32>,
    /// The share of `squares` that is still the nothing that it began with.
    unfilled: f32,
}

impl Pupil {
    pub fn new(weights: Vec<f32>) -> Self {
        Self {
            settled: weights.clone(),
            gradient: vec![0.0; weights.len()],
            squares: vec![0.0; weights.len()],
            unfilled: 1.0,
            weights,
        }
    }

    /// Moves each weight by about `rate` at most, by the sum of what the `lessons` taught.
    pub fn learn(&mut self, lessons: &[Vec<f32>], rate: f32) {
        let mut taught = vec![0.0; self.weights.len()];
        for lesson in lessons {
            taught
                .iter_mut()
                .zip(lesson)
                .for_each(|(sum, it)| *sum += it);
        }
        self.unfilled *= STEADINESS;
        let limit = FINEST * f32::from(i16::MAX);
        for (nth, taught) in taught.into_iter().enumerate() {
            let gradient = &mut self.gradient[nth];
            let squares = &mut self.squares[nth];
            // The tiny terms keep an idle weight's sums from dwindling into numbers that are slow to work with.
            *gradient = MOMENTUM * *gradient + (1.0 - MOMENTUM) * taught + 1e-20;
            *squares = STEADINESS * *squares + (1.0 - STEADINESS) * taught * taught + 1e-12;
            let usual = (*squares / (1.0 - self.unfilled)).sqrt();
            let weight = &mut self.weights[nth];
            *weight = (*weight + rate * *gradient / usual).clamp(-limit, limit);
            self.settled[nth] = SETTLING * self.settled[nth] + (1.0 - SETTLING) * *weight;
        }
    }
}

/// The weights as the text of a policy's `judgement`.
pub fn written(weights: &[f32]) -> Value {
    let bytes = |weight: &f32| ((weight / FINEST).round() as i16).to_le_bytes();
    let letters = BASE_64.encode(Vec::from_iter(weights.iter().flat_map(bytes)));
    let lines = letters.as_bytes().chunks(LETTERS_A_LINE);
    Value::Text(
        lines
            .map(|line| String::from_utf8_lossy(line) + "\n")
            .collect(),
    )
}

/// The reverse of [`written`], for so many weights.
pub fn read(field: &Field, count: usize) -> Result<Vec<f32>> {
    let letters: String = field.text()?.split_whitespace().collect();
    let bytes = BASE_64.decode(letters).ok();
    let bytes = bytes.filter(|bytes| bytes.len() == 2 * count).ok_or_else(|| {
        let problem = field.problem(format!("`{}` is damaged", field.key()));
        problem.help("playtest writes it, and it cannot be edited; for ours, write `extends = \"veteran\"` in its place")
    })?;
    let weight = |&pair| f32::from(i16::from_le_bytes(pair)) * FINEST;
    Ok(bytes.as_chunks().0.iter().map(weight).collect())
}
