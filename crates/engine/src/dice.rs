//! Dice. A game's rolls depend only on the seed and the game's number, and each purpose has its
//! own stream, so two versions of the rules stay in step where they do the same thing.
//! Bits become dice here, so that no library upgrade can move a published figure.

const DRAWS: f64 = 4_294_967_296.0;
/// Thresholds of a [`Binomial`] that are tried together, since a branch on each is slower.
const AT_ONCE: usize = 4;

/// Hands out a game's streams.
pub trait Streams {
    type Stream: Draw;

    /// The same purpose and situation give the same rolls, however many others were made.
    fn stream(&self, purpose: u32, situation: u32) -> Self::Stream;

    /// The imagined dice, once a game that began with real ones has changed over to them.
    #[inline(always)]
    fn imagined(&self) -> Option<Dice> {
        None
    }

    /// Shows a draw that may have been set aside before a decision. A player who imagines the rest
    /// of the game from that decision has not seen it, and is shown another.
    #[inline(always)]
    fn turn_up(&self, draw: u32) -> u32 {
        draw
    }
}

/// A run of rolls. Every roll takes exactly one draw, and a low draw is a low roll.
pub trait Draw {
    fn draw(&mut self) -> u32;

    /// Several draws at once, which may be quicker than, and differ from, so many single ones.
    #[inline(always)]
    fn draws<const N: usize>(&mut self) -> [u32; N] {
        std::array::from_fn(|_| self.draw())
    }

    /// From 1 to `sides`.
    #[inline(always)]
    fn die(&mut self, sides: u32) -> u32 {
        face(self.draw(), sides)
    }

    #[inline(always)]
    fn total(&mut self, count: u32, sides: u32) -> u32 {
        let mut total = 0;
        for _ in 0..count {
            // A handful is too few to repay the vector loop that the compiler would make of this.
            std::hint::black_box(());
            total += self.die(sides);
        }
        total
    }

    #[inline(always)]
    fn happens(&mut self, chance: Chance) -> bool {
        chance.covers(self.draw())
    }
}

/// The face of a die that `draw` shows.
#[inline(always)]
pub fn face(draw: u32, sides: u32) -> u32 {
    ((u64::from(draw) * u64::from(sides)) >> 32) as u32 + 1
}

/// A seed for another use, unrelated to `seed`'s own games: a search's, or a confirmation's.
pub fn fresh_seed(seed: u64, purpose: u64) -> u64 {
    hash(hash(seed) ^ hash(purpose).rotate_left(32))
}

#[inline(always)]
pub(crate) fn hash(value: u64) -> u64 {
    Stream(value).next()
}

/// The dice of one game.
#[derive(Clone, Copy, Debug)]
pub struct Dice(u64);

impl Dice {
    #[inline(always)]
    pub fn new(seed: u64, game: u64) -> Self {
        Self(hash(hash(seed) ^ hash(!game).rotate_left(17)))
    }
}

/// The same numbers as `rand_xoshiro`'s SplitMix64. A game starts a hundred streams, and the library's constructor is a call
/// that cannot be inlined: it costs 2% more instructions in Sittang, and over 4% in the `dysentery` example.
#[derive(Clone, Debug)]
pub struct Stream(u64);

impl Stream {
    #[inline(always)]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}

impl Streams for Dice {
    type Stream = Stream;

    #[inline(always)]
    fn stream(&self, purpose: u32, situation: u32) -> Stream {
        // An odd multiplier scatters the streams' starting points round the generator's cycle.
        let name = u64::from(situation) << 32 | u64::from(purpose);
        Stream(self.0 ^ name.rotate_left(41).wrapping_mul(0xd134_2543_de82_ef95))
    }
}

impl Draw for Stream {
    #[inline(always)]
    fn draw(&mut self) -> u32 {
        (self.next() >> 32) as u32
    }

    #[inline(always)]
    fn draws<const N: usize>(&mut self) -> [u32; N] {
        let mut draws = [0; N];
        let mut bits = 0;
        // Each of the generator's numbers is enough for two draws.
        for (number, draw) in draws.iter_mut().enumerate() {
            bits = if number % 2 == 0 {
                self.next()
            } else {
                bits << 32
            };
            *draw = (bits >> 32) as u32;
        }
        draws
    }
}

/// A probability as a threshold on one draw, so that raising it only adds events.
/// A whole percentage agrees exactly with the d100 that the draw shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chance(u64);

impl Chance {
    pub const NEVER: Self = Self(0);

    /// Anything over 100 is certain.
    #[inline]
    pub fn percent(percent: f64) -> Self {
        Self((percent.clamp(0.0, 100.0) * DRAWS / 100.0).ceil() as u64)
    }

    #[inline(always)]
    pub fn covers(self, draw: u32) -> bool {
        u64::from(draw) < self.0
    }

    /// The rolls that it takes at the table: one, or none if it is impossible or certain.
    #[inline(always)]
    pub fn rolls(self) -> u32 {
        u32::from((1..=u32::MAX.into()).contains(&self.0))
    }

    /// From 0 to 1.
    #[inline]
    pub fn share(self) -> f64 {
        self.0 as f64 / DRAWS
    }

    /// The percentage, to six places.
    pub fn as_percent(self) -> f64 {
        (self.share() * 1e8).round() / 1e6
    }

    /// "37 against 30%".
    pub fn against(self, draw: u32) -> String {
        format!(
            "{} against {}%",
            d100(draw, &[self]),
            (self.as_percent() * 100.0).round() / 100.0
        )
    }
}

/// The d100 that a draw shows, to two more places where a target is not a whole number.
pub fn d100(draw: u32, targets: &[Chance]) -> String {
    let is_whole = |target: &Chance| target.as_percent().fract() == 0.0;
    if targets.iter().all(is_whole) {
        face(draw, 100).to_string()
    } else {
        (f64::from(face(draw, 10_000)) / 100.0).to_string()
    }
}

/// How many of `n` tries succeed, from one draw: the distribution of rolling each, to the
/// draw's 32 bits. As with a [`Chance`], a lower draw or a higher chance only adds successes.
#[derive(Clone, Debug)]
pub struct Binomial {
    /// For each `n` in turn: the last draw with at least 1, 2 ... `n` successes, plus one;
    /// then [`AT_ONCE`] zeros.
    thresholds: Vec<u64>,
    chance: f64,
    rolls_each: u32,
}

impl Binomial {
    /// For up to `most` tries at `chance`, from 0 to 1.
    pub fn new(chance: f64, most: usize) -> Self {
        let chance = chance.clamp(0.0, 1.0);
        let mut at_least = vec![0.0; most + 2];
        at_least[0] = 1.0;
        let mut thresholds = Vec::with_capacity((most + 1) * (most + 2 * AT_ONCE) / 2);
        for n in 0..=most {
            thresholds.extend(
                at_least[1..n + 1]
                    .iter()
                    .map(|tail| (tail * DRAWS + 0.5) as i64 as u64),
            );
            thresholds.extend([0; AT_ONCE]);
            for k in (1..n + 2).rev() {
                at_least[k] += chance * (at_least[k - 1] - at_least[k]);
            }
        }
        Self {
            thresholds,
            chance,
            rolls_each: Chance::percent(100.0 * chance).rolls(),
        }
    }

    /// The rolls that each try takes at the table.
    #[inline(always)]
    pub fn rolls_each(&self) -> u32 {
        self.rolls_each
    }

    #[inline]
    pub fn chance(&self) -> f64 {
        self.chance
    }

    #[inline(always)]
    fn row(&self, n: u32) -> &[u64] {
        let n = n as usize;
        &self.thresholds[(n * n - n) / 2 + n * AT_ONCE..]
    }

    /// The draws that give at least one success in `n` tries, or in fewer.
    pub fn any(&self, n: u32) -> Chance {
        Chance(self.row(n)[0])
    }

    #[inline(always)]
    pub fn successes(&self, n: u32, draw: u32) -> u32 {
        let row = self.row(n);
        let draw = u64::from(draw);
        let few = row[..AT_ONCE]
            .iter()
            .map(|&threshold| u32::from(draw < threshold))
            .sum();
        if few < AT_ONCE as u32 {
            few
        } else {
            row.iter()
                .take_while(|&&threshold| draw < threshold)
                .count() as u32
        }
    }

    /// The same without a table, for a chance that is known only during play. Up to 1,000 tries.
    #[inline(always)]
    pub fn once(chance: f64, n: u32, draw: u32) -> u32 {
        // Counting the rarer outcome keeps the first term from underflowing.
        let (rare, draw) = if chance > 0.5 {
            ((1.0 - chance).max(0.0), draw)
        } else {
            (chance, !draw)
        };
        // The chance that the rarer outcome comes just `count` times.
        let mut term = power(1.0 - rare, n);
        let odds = rare / (1.0 - rare);
        // The draw as a share of 1, less the chances of all lower counts.
        let mut left = (f64::from(draw) + 0.5) / DRAWS;
        let mut count = 0;
        for so_far in 0..AT_ONCE as u32 {
            left -= term;
            count += u32::from(left > 0.0);
            term *= odds * (f64::from(n.saturating_sub(so_far)) * (1.0 / f64::from(so_far + 1)));
        }
        count = count.min(n);
        while left > term && count < n {
            left -= term;
            term *= odds * f64::from(n - count) / f64::from(count + 1);
            count += 1;
        }
        if chance > 0.5 { n - count } else { count }
    }
}

/// By repeated squaring, since `powi` may round differently on another processor.
#[inline(always)]
fn power(base: f64, exponent: u32) -> f64 {
    let mut power = 1.0;
    let mut square = base;
    let mut bits = exponent;
    while bits != 0 {
        // Six bits cover a platoon, and a lookup in place of each branch keeps them quick.
        for _ in 0..6 {
            power *= [1.0, square][bits as usize & 1];
            square *= square;
            bits >>= 1;
        }
    }
    power
}
