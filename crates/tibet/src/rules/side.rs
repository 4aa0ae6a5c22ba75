//! The two sides, what each is called, and a value for each.

use engine::Result;
use engine::params::Reader;
use engine::words::{capital, label};
use std::ops::{Index, IndexMut};

/// Both sides together fit one 32-bit set.
pub(crate) const MOST_UNITS_A_SIDE: usize = 16;
/// The sides of a battle that has no `[sides]`, and their names.
pub(crate) const USUAL_KEYS: [&str; 2] = ["british", "tibetan"];
const USUAL_NAMES: [&str; 2] = ["The British", "The Tibetans"];
/// A side's plan is the table of its key, so these are taken.
const TAKEN: &str = "all areas arrivals bases charging counters description events everyone extends \
    firing forces format lamas modifiers morale moving options policy print rulings sangar scoring \
    set sides table terrain title troops units victory weapons";

/// The first side's wins are the headline, and its card is red.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn enemy(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// What one side is called.
pub(crate) struct Named {
    /// "tibetan", which names its forces, facts, metrics and plan.
    pub(crate) key: String,
    /// "Tibetans", to stand alone.
    pub(crate) plural: String,
    /// "Tibetan" or "Raiders’", to stand before a noun.
    pub(crate) adjective: String,
    /// "the Tibetans", to stand in a sentence.
    pub(crate) the: String,
}

pub(crate) type Sides = BySide<Named>;

impl Named {
    fn new(key: &str, name: &str) -> Self {
        let bare = name.strip_prefix("The ").or(name.strip_prefix("the "));
        let plural = capital(bare.unwrap_or(name));
        let adjective = if plural == label(key) + "s" {
            label(key)
        } else if plural.ends_with('s') {
            format!("{plural}’")
        } else {
            plural.clone()
        };
        Self {
            key: key.to_owned(),
            the: bare.map_or(name.to_owned(), |bare| format!("the {bare}")),
            plural,
            adjective,
        }
    }

    /// "Tibetan" or "Raiders", to name a line of a chart or a row of a table.
    pub(crate) fn alone(&self) -> &str {
        self.adjective.trim_end_matches('’')
    }

    fn read(reader: &Reader, key: &str) -> Result<Self> {
        let is_plain = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || it == '_';
        let is_a_word = key.starts_with(|it: char| it.is_ascii_lowercase());
        let table = reader.at(format!("sides.{key}"));
        if !is_a_word || !key.chars().all(is_plain) {
            let problem = table.problem(format!("`{key}` cannot be a side's key"));
            return Err(problem.help(
                "use small letters and underscores, as in `sides.hill_men`, and put the rest in `name`",
            ));
        }
        if TAKEN.split_whitespace().any(|taken| taken == key) {
            let problem = table.problem(format!("`{key}` already means something else"));
            return Err(problem.help("give the side another key, and put this one in its `name`"));
        }
        let usual = USUAL_KEYS.iter().position(|usual| *usual == key);
        let usual = usual.map_or(format!("The {}", key.replace('_', " ")), |nth| {
            USUAL_NAMES[nth].to_owned()
        });
        let field = reader.at(format!("sides.{key}.name")).or(usual);
        let name = engine::words::one_line(&field.about("Name in reports").text()?);
        Ok(Self::new(key, name.trim()))
    }
}

impl Sides {
    pub(super) fn read(reader: &Reader) -> Result<Self> {
        let keys = reader.names("sides");
        match keys.len() {
            0 => Ok(Self::new(|side| {
                Named::new(USUAL_KEYS[side as usize], USUAL_NAMES[side as usize])
            })),
            2 => Self::try_new(|side| Named::read(reader, &keys[side as usize])),
            count => {
                let last = reader.at(format!("sides.{}", keys[count - 1]));
                let cause = format!(
                    "a battle has two sides, and this has {count}: {}",
                    keys.join(", ")
                );
                let mend = "give a table such as [sides.raiders] for each of the two, and check their spelling";
                Err(last.problem(cause).help(mend))
            }
        }
    }

    pub(crate) fn keys(&self) -> [&str; 2] {
        Side::BOTH.map(|side| self[side].key.as_str())
    }

    /// Each with its key, for a parameter that names one.
    pub(crate) fn choices(&self) -> [(&str, Side); 2] {
        Side::BOTH.map(|side| (self[side].key.as_str(), side))
    }
}

/// One value for each side, indexed by [`Side`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BySide<T>([T; 2]);

impl<T> BySide<T> {
    /// Asks for the first side's value first.
    pub fn new(of: impl FnMut(Side) -> T) -> Self {
        Self(Side::BOTH.map(of))
    }

    pub(crate) fn try_new<E>(
        mut of: impl FnMut(Side) -> std::result::Result<T, E>,
    ) -> std::result::Result<Self, E> {
        Ok(Self([of(Side::First)?, of(Side::Second)?]))
    }

    /// The first side's value first.
    pub(crate) fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
