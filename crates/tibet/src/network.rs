//! A veteran's judgement: a small neural network, and the weights by which he picks a target.
//! It only adds and multiplies, in a fixed order, so every processor gives the same answer.

use crate::geometry::greater;
use fearless_simd::f32x8;
use fearless_simd::prelude::*;

pub(crate) const FACTS: usize = 96;
const FIRST_LAYER: usize = 64;
const SECOND_LAYER: usize = 32;
pub(crate) const OPINIONS: usize = 32;
pub(crate) const TARGET_FACTS: usize = 16;
const MOST_EIGHTS: usize = FIRST_LAYER / 8;

#[derive(Clone)]
#[repr(align(64))]
struct Layer<const IN: usize, const OUT: usize> {
    weights: [[f32; OUT]; IN],
    biases: [f32; OUT],
}

#[derive(Clone)]
pub(crate) struct Judgement {
    first: Layer<FACTS, FIRST_LAYER>,
    second: Layer<FIRST_LAYER, SECOND_LAYER>,
    last: Layer<SECOND_LAYER, OPINIONS>,
    pub(crate) of_targets: [f32; TARGET_FACTS],
}

/// One pass through the network, with all that learning from it needs.
#[derive(Clone)]
pub(crate) struct Thought {
    facts: [f32; FACTS],
    first: [f32; FIRST_LAYER],
    second: [f32; SECOND_LAYER],
    pub(crate) opinions: [f32; OPINIONS],
}

/// Calls `visit` with each place whose value is not zero. About half are, and listing the rest first spares a branch for each.
#[inline(always)]
fn for_each_nonzero<S: Simd, const N: usize>(
    simd: S,
    values: &[f32; N],
    mut visit: impl FnMut(usize),
) {
    for (block, values) in values.chunks(64).enumerate() {
        let mut places = 0;
        for (nth, eight) in values.chunks_exact(8).enumerate() {
            let zeros = f32x8::from_slice(simd, eight).simd_eq(0.0).to_bitmask();
            places |= (!zeros & 0xff) << (8 * nth);
        }
        while places != 0 {
            visit((64 * block + places.trailing_zeros() as usize).min(N - 1));
            places &= places - 1;
        }
    }
}

/// Each eight of the `values`. Left to itself, the compiler makes poor vectors of them.
#[inline(always)]
fn eights<S: Simd, const N: usize>(simd: S, values: &[f32; N]) -> [f32x8<S>; MOST_EIGHTS] {
    let mut eights = [f32x8::splat(simd, 0.0); MOST_EIGHTS];
    for nth in 0..N / 8 {
        eights[nth] = f32x8::from_slice(simd, &values[8 * nth..8 * nth + 8]);
    }
    eights
}

#[inline(always)]
fn store<S: Simd, const N: usize>(eights: &[f32x8<S>; MOST_EIGHTS], values: &mut [f32; N]) {
    for nth in 0..N / 8 {
        eights[nth].store_slice(&mut values[8 * nth..8 * nth + 8]);
    }
}

#[inline(always)]
pub(crate) fn add_scaled<S: Simd, const N: usize>(
    simd: S,
    sums: &mut [f32; N],
    values: &[f32; N],
    scale: f32,
) {
    let mut totals = eights(simd, sums);
    let values = eights(simd, values);
    for nth in 0..N / 8 {
        totals[nth] += values[nth] * scale;
    }
    store(&totals, sums);
}

/// Summed in eight lanes, so that it can be done by vector instructions and yet in one order.
#[inline(always)]
pub(crate) fn dot<S: Simd, const N: usize>(simd: S, ones: &[f32; N], others: &[f32; N]) -> f32 {
    let ones = eights(simd, ones);
    let others = eights(simd, others);
    let mut lanes = ones[0] * others[0];
    for nth in 1..N / 8 {
        lanes += ones[nth] * others[nth];
    }
    let [a, b, c, d, e, f, g, h] = <[f32; 8]>::from(lanes);
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

#[inline(always)]
fn rectified<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value = greater(*value, 0.0);
    }
    values
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    const SIZE: usize = (IN + 1) * OUT;
    const BLANK: Self = Self {
        weights: [[0.0; OUT]; IN],
        biases: [0.0; OUT],
    };

    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut sums = eights(simd, &self.biases);
        for_each_nonzero(
            simd,
            inputs,
            #[inline(always)]
            |input| {
                let weights = eights(simd, &self.weights[input]);
                for nth in 0..OUT / 8 {
                    sums[nth] += weights[nth] * inputs[input];
                }
            },
        );
        let mut outputs = [0.0; OUT];
        store(&sums, &mut outputs);
        outputs
    }

    /// Adds the change that would move the outputs for these `inputs` as `wanted`.
    #[inline(always)]
    fn note<S: Simd>(&mut self, simd: S, inputs: &[f32; IN], wanted: &[f32; OUT]) {
        add_scaled(simd, &mut self.biases, wanted, 1.0);
        for_each_nonzero(
            simd,
            inputs,
            #[inline(always)]
            |nth| add_scaled(simd, &mut self.weights[nth], wanted, inputs[nth]),
        );
    }

    /// What is wanted of the rectified `inputs`, if that is `wanted` of the outputs.
    #[inline(always)]
    fn passed_back<S: Simd>(&self, simd: S, inputs: &[f32; IN], wanted: &[f32; OUT]) -> [f32; IN] {
        let mut of_inputs = [0.0; IN];
        for_each_nonzero(
            simd,
            inputs,
            #[inline(always)]
            |nth| of_inputs[nth] = dot(simd, &self.weights[nth], wanted),
        );
        of_inputs
    }

    fn parts(&mut self) -> [&mut [f32]; 2] {
        [self.weights.as_flattened_mut(), &mut self.biases]
    }
}

impl Judgement {
    pub(crate) const SIZE: usize = Layer::<FACTS, FIRST_LAYER>::SIZE
        + Layer::<FIRST_LAYER, SECOND_LAYER>::SIZE
        + Layer::<SECOND_LAYER, OPINIONS>::SIZE
        + TARGET_FACTS;

    pub(crate) fn blank() -> Box<Self> {
        Box::new(Self {
            first: Layer::BLANK,
            second: Layer::BLANK,
            last: Layer::BLANK,
            of_targets: [0.0; TARGET_FACTS],
        })
    }

    /// One that knows nothing, with weights from `random`, which is between -1 and 1.
    pub(crate) fn untaught(mut random: impl FnMut() -> f32) -> Box<Self> {
        let mut judgement = Self::blank();
        let layers = [
            (judgement.first.weights.as_flattened_mut(), 0.3),
            (judgement.second.weights.as_flattened_mut(), 0.3),
            (judgement.last.weights.as_flattened_mut(), 0.02),
        ];
        for (weights, scale) in layers {
            weights.fill_with(|| scale * random());
        }
        judgement
    }

    /// From [`Self::SIZE`] weights.
    pub(crate) fn of(mut weights: &[f32]) -> Box<Self> {
        let mut judgement = Self::blank();
        for part in judgement.parts() {
            let (own, rest) = weights.split_at(part.len());
            part.copy_from_slice(own);
            weights = rest;
        }
        judgement
    }

    pub(crate) fn weights(mut self: Box<Self>) -> Vec<f32> {
        let mut weights = Vec::with_capacity(Self::SIZE);
        self.parts().for_each(|part| weights.extend(&*part));
        weights
    }

    fn parts(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let layers = [self.first.parts(), self.second.parts(), self.last.parts()];
        layers
            .into_iter()
            .flatten()
            .chain([&mut self.of_targets[..]])
    }

    #[inline(always)]
    pub(crate) fn think<S: Simd>(&self, simd: S, facts: &[f32; FACTS]) -> Thought {
        let first = rectified(self.first.apply(simd, facts));
        let second = rectified(self.second.apply(simd, &first));
        Thought {
            facts: *facts,
            opinions: self.last.apply(simd, &second),
            first,
            second,
        }
    }

    /// Backpropagation: adds to `gradient` the change that would move the opinions of `thought` as `wanted`.
    #[inline(always)]
    pub(crate) fn learn<S: Simd>(
        &self,
        simd: S,
        thought: &Thought,
        wanted: &[f32; OPINIONS],
        gradient: &mut Self,
    ) {
        gradient.last.note(simd, &thought.second, wanted);
        let of_second = self.last.passed_back(simd, &thought.second, wanted);
        gradient.second.note(simd, &thought.first, &of_second);
        let of_first = self.second.passed_back(simd, &thought.first, &of_second);
        gradient.first.note(simd, &thought.facts, &of_first);
    }
}
