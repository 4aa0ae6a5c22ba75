//! A veteran's judgement: a small neural network, and the weights by which he picks a target.
//! It only adds and multiplies, in a fixed order, so every processor gives the same answer.

use crate::geometry::greater;

pub(crate) const FACTS: usize = 96;
const FIRST_LAYER: usize = 64;
const SECOND_LAYER: usize = 32;
pub(crate) const OPINIONS: usize = 32;
pub(crate) const TARGET_FACTS: usize = 16;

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
fn for_each_nonzero<const N: usize>(values: &[f32; N], mut visit: impl FnMut(usize)) {
    for (block, values) in values.chunks(64).enumerate() {
        let mut places = 0_u64;
        for (nth, &value) in values.iter().enumerate() {
            places |= u64::from(value != 0.0) << nth;
        }
        while places != 0 {
            visit((64 * block + places.trailing_zeros() as usize).min(N - 1));
            places &= places - 1;
        }
    }
}

#[inline(always)]
pub(crate) fn add_scaled<const N: usize>(sums: &mut [f32; N], values: &[f32; N], scale: f32) {
    for nth in 0..N {
        sums[nth] += scale * values[nth];
    }
}

/// Summed in eight lanes, so that it can be done by vector instructions and yet in one order.
#[inline(always)]
pub(crate) fn dot<const N: usize>(ones: &[f32; N], others: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (ones, others) in ones
        .as_chunks::<8>()
        .0
        .iter()
        .zip(others.as_chunks::<8>().0)
    {
        for lane in 0..8 {
            lanes[lane] += ones[lane] * others[lane];
        }
    }
    let [a, b, c, d, e, f, g, h] = lanes;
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
    fn apply(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut sums = self.biases;
        for_each_nonzero(
            inputs,
            #[inline(always)]
            |nth| add_scaled(&mut sums, &self.weights[nth], inputs[nth]),
        );
        sums
    }

    /// Adds the change that would move the outputs for these `inputs` as `wanted`.
    #[inline(always)]
    fn note(&mut self, inputs: &[f32; IN], wanted: &[f32; OUT]) {
        add_scaled(&mut self.biases, wanted, 1.0);
        for_each_nonzero(
            inputs,
            #[inline(always)]
            |nth| add_scaled(&mut self.weights[nth], wanted, inputs[nth]),
        );
    }

    /// What is wanted of the rectified `inputs`, if that is `wanted` of the outputs.
    #[inline(always)]
    fn passed_back(&self, inputs: &[f32; IN], wanted: &[f32; OUT]) -> [f32; IN] {
        let mut of_inputs = [0.0; IN];
        for_each_nonzero(
            inputs,
            #[inline(always)]
            |nth| of_inputs[nth] = dot(&self.weights[nth], wanted),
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
    pub(crate) fn think(&self, facts: &[f32; FACTS]) -> Thought {
        let first = rectified(self.first.apply(facts));
        let second = rectified(self.second.apply(&first));
        Thought {
            facts: *facts,
            opinions: self.last.apply(&second),
            first,
            second,
        }
    }

    /// Backpropagation: adds to `gradient` the change that would move the opinions of `thought` as `wanted`.
    #[inline(always)]
    pub(crate) fn learn(&self, thought: &Thought, wanted: &[f32; OPINIONS], gradient: &mut Self) {
        gradient.last.note(&thought.second, wanted);
        let of_second = self.last.passed_back(&thought.second, wanted);
        gradient.second.note(&thought.first, &of_second);
        let of_first = self.second.passed_back(&thought.first, &of_second);
        gradient.first.note(&thought.facts, &of_first);
    }
}
