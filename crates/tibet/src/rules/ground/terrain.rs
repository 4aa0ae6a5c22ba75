//! The table as the author wrote it: its pieces of terrain, its named areas, and what can happen to them.

use super::Going;
use super::measures::Measures;
use super::shape::Shape;
use super::wall::{Height, Wall};
use crate::geometry::{Body, Point, point};
use crate::rules::reading::{inches, name, names};
use crate::rules::{Side, Sides};
use engine::expr::Fact;
use engine::params::{Field, Reader};
use engine::{Result, suggest};

pub(crate) const MOST_PIECES: usize = 32;
const MOST_AREAS: usize = 16;
pub(crate) const MOST_STRETCHES: usize = 64;
/// Of water, cliffs, fords and roads together, since every way round them is worked out.
const MOST_CORNERS_IN_THE_WAY: usize = 96;
pub(crate) const MOST_CHANGES: usize = 10;
pub(crate) const SANGAR_HALF: Point = point(2.0, 2.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Wall,
    Gate,
    Rough,
    Hill,
    RoughHill,
    Wood,
    Building,
    Entrenchment,
    Sangar,
    Road,
    Ford,
    Water,
    Cliff,
}

impl Kind {
    const ALL: [(&str, Self); 14] = [
        ("wall", Self::Wall),
        ("rough", Self::Rough),
        ("hill", Self::Hill),
        ("rough hill", Self::RoughHill),
        ("building", Self::Building),
        ("fort", Self::Building),
        ("entrenchment", Self::Entrenchment),
        ("sangar", Self::Sangar),
        ("gate", Self::Gate),
        ("wood", Self::Wood),
        ("road", Self::Road),
        ("ford", Self::Ford),
        ("water", Self::Water),
        ("cliff", Self::Cliff),
    ];

    pub(crate) fn going(self) -> Going {
        match self {
            Self::Rough | Self::Wood | Self::Ford => Going::ROUGH,
            Self::Hill => Going::HILL,
            Self::RoughHill => Going::ROUGH_HILL,
            Self::Building => Going::BUILDING,
            Self::Entrenchment => Going::TRENCH,
            Self::Sangar => Going::SANGAR,
            Self::Wall | Self::Gate | Self::Road | Self::Water | Self::Cliff => Going::default(),
        }
    }

    /// Whether it hides what is beyond it.
    pub(super) fn is_tall(self) -> bool {
        matches!(
            self,
            Self::Hill | Self::RoughHill | Self::Wood | Self::Building
        )
    }

    pub(crate) fn is_impassable(self) -> bool {
        matches!(self, Self::Water | Self::Cliff)
    }

    /// Whether it gives a way over what is impassable.
    pub(crate) fn is_a_way_over(self) -> bool {
        matches!(self, Self::Road | Self::Ford)
    }
}

pub(crate) struct Piece {
    /// Its name under `[terrain]`, and in print.
    pub(crate) key: String,
    pub(crate) name: String,
    pub(crate) kind: Kind,
    /// A wall or a gate has stretches, and anything else a shape.
    pub(crate) walls: Vec<Wall>,
    pub(crate) shape: Option<Shape>,
    /// The hits that breach any one of its stretches.
    pub(crate) strength: Option<u8>,
    pub(crate) is_present: bool,
    /// A fort is played as a building, and drawn as a fort.
    pub(crate) is_fort: bool,
}

/// An area, or a piece of terrain that has a shape: whatever a side, a plan or a condition can name as a place.
#[derive(Clone)]
pub(crate) struct Place {
    pub(crate) key: String,
    pub(crate) name: String,
    pub(crate) shape: Shape,
    pub(crate) is_terrain: bool,
}

/// What can become of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Opened,
    Breached,
    Removed,
}

impl Fate {
    /// Each with the key by which an event brings it about.
    const VERBS: [(&str, Self); 3] = [
        ("open", Self::Opened),
        ("breach", Self::Breached),
        ("remove", Self::Removed),
    ];

    pub(crate) fn of_key(key: &str) -> Option<Self> {
        let is_its_verb = |(verb, _): &(&str, Self)| key.rsplit('.').next() == Some(verb);
        Self::VERBS.into_iter().find(is_its_verb).map(|(_, it)| it)
    }

    /// As in the fact `north_gate_open`.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Opened => "open",
            Self::Breached => "breached",
            Self::Removed => "removed",
        }
    }

    fn can_befall(self, kind: Kind) -> bool {
        match self {
            Self::Opened => kind == Kind::Gate,
            Self::Breached => matches!(kind, Kind::Wall | Kind::Gate),
            Self::Removed => true,
        }
    }
}

/// One thing that guns or an event can do to the ground.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Change {
    pub(crate) piece: usize,
    /// Guns breach one stretch of a piece at a time.
    pub(crate) stretch: Option<usize>,
    pub(crate) fate: Fate,
}

/// A set of [`Terrain::changes`], as bits.
pub(crate) type Changes = u16;

pub(crate) struct Terrain {
    pub(crate) size: Point,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) places: Vec<Place>,
    pub(crate) changes: Vec<Change>,
    pub(crate) news: Vec<News>,
}

/// Whether a piece has met a fate, as a condition may ask.
pub(crate) struct News {
    name: String,
    /// It is true after any of these.
    pub(crate) changes: Changes,
}

impl News {
    pub(crate) fn fact(&self) -> Fact {
        Fact::truth("", "whether that has happened to the piece of terrain").named(&self.name)
    }
}

impl Piece {
    fn read(measures: &Measures, key: String, sides: &Sides) -> Result<Self> {
        let field = measures.at("kind", "kind of terrain");
        let kind = field.name(&Kind::ALL)?;
        let is_fort = kind == Kind::Building
            && field
                .value()?
                .to_string()
                .trim()
                .eq_ignore_ascii_case("fort");
        let mut piece = Self {
            key,
            name: measures.name.clone(),
            kind,
            walls: Vec::new(),
            shape: None,
            strength: None,
            is_present: true,
            is_fort,
        };
        match kind {
            Kind::Wall | Kind::Gate => piece.read_walls(measures, sides)?,
            Kind::Sangar if !measures.has("corners") => {
                let square = Body::upright(measures.middle()?, SANGAR_HALF);
                piece.shape = Some(Shape::oblong(square));
            }
            _ => piece.shape = Some(measures.shape()?),
        }
        if measures.has("present") {
            piece.is_present = measures.at("present", "on the table").switch()?;
        }
        Ok(piece)
    }

    fn read_walls(&mut self, measures: &Measures, sides: &Sides) -> Result<()> {
        let height = if self.kind == Kind::Gate {
            Height::Gate(owner(measures, sides)?)
        } else if measures.has("high") && measures.at("high", "too high to cross").switch()? {
            Height::High
        } else {
            Height::Low
        };
        self.walls = measures.walls()?;
        self.walls.iter_mut().for_each(|wall| wall.height = height);
        if measures.has("strength") {
            let field = measures.at("strength", "hits that breach it");
            self.strength = Some(field.whole(1..=200)? as u8);
            if height == Height::Low {
                field.has_no_effect(
                    "a breach is crossed as this wall is already; add `high = true`",
                );
                self.strength = None;
            }
        }
        Ok(())
    }

    /// A gate or a weak stretch takes the place of any wall that it is laid along.
    fn is_set_into(&self, other: &Self, is_later: bool) -> bool {
        let rank = |piece: &Self| (piece.kind == Kind::Gate, piece.strength.is_some());
        let differ = |wall: &Wall| other.walls.iter().any(|it| it.height != wall.height);
        let is_unlike = self.walls.iter().any(differ) || self.strength != other.strength;
        let outranks = rank(self) > rank(other) || (rank(self) == rank(other) && is_later);
        self.is_present && other.is_present && is_unlike && outranks
    }
}

/// A gate belongs to the one side that sets up on the table, unless it says otherwise.
fn owner(measures: &Measures, sides: &Sides) -> Result<Side> {
    let reader = measures.reader;
    let sets_up = |side: &Side| reader.has(&format!("sides.{}.set_up", sides[*side].key));
    let field = measures.at("owner", "side that may pass");
    let field = match Vec::from_iter(Side::BOTH.into_iter().filter(sets_up))[..] {
        [side] => field.or(sides[side].key.as_str()),
        _ if reader.names("sides").is_empty() => field.or(sides[Side::Second].key.as_str()),
        _ => field,
    };
    field.name(&sides.choices())
}

impl Terrain {
    pub(super) fn read(reader: &Reader, sides: &Sides) -> Result<Self> {
        let size = point(
            inches(reader.at("table.width"), 24.0)?,
            inches(reader.at("table.depth"), 24.0)?,
        );
        let measures = |table: String| {
            Ok::<_, engine::Problem>(Measures {
                name: name(reader, &table)?,
                reader,
                table,
                size,
            })
        };
        let mut terrain = Self {
            size,
            pieces: Vec::new(),
            places: Vec::new(),
            changes: Vec::new(),
            news: Vec::new(),
        };
        for key in names(reader, "terrain", MOST_PIECES)? {
            let measures = measures(format!("terrain.{key}"))?;
            terrain.add(Piece::read(&measures, key, sides)?);
            terrain.check_limits(&reader.at(&measures.table))?;
        }
        for key in names(reader, "areas", MOST_AREAS)? {
            let measures = measures(format!("areas.{key}"))?;
            if terrain.place(&key).is_some() {
                let cause = format!("there are two places called `{key}`");
                let problem = reader.at(&measures.table).problem(cause);
                return Err(problem.help("rename one; a piece of terrain is a place already"));
            }
            terrain.places.push(Place {
                shape: measures.area()?,
                name: measures.name,
                is_terrain: false,
                key,
            });
        }
        terrain.list_changes(reader)?;
        terrain.news = terrain.list_news();
        Ok(terrain)
    }

    fn add(&mut self, mut piece: Piece) {
        for earlier in &mut self.pieces {
            if piece.is_set_into(earlier, true) {
                set_into(&mut piece.walls, &mut earlier.walls);
            } else if earlier.is_set_into(&piece, false) {
                set_into(&mut earlier.walls, &mut piece.walls);
            }
        }
        if let Some(shape) = piece.shape.clone().filter(|_| piece.is_present) {
            self.places.push(Place {
                key: piece.key.clone(),
                name: piece.name.clone(),
                is_terrain: true,
                shape,
            });
        }
        self.pieces.push(piece);
    }

    fn check_limits(&self, latest: &Field) -> Result<()> {
        let stretches: usize = self.pieces.iter().map(|piece| piece.walls.len()).sum();
        let in_the_way = |piece: &&Piece| piece.kind.is_impassable() || piece.kind.is_a_way_over();
        let shapes = self
            .pieces
            .iter()
            .filter(in_the_way)
            .flat_map(|it| &it.shape);
        let corners: usize = shapes.map(|shape| shape.corners.len()).sum();
        let counts = [
            (stretches, MOST_STRETCHES, "straight stretches of wall"),
            (
                corners,
                MOST_CORNERS_IN_THE_WAY,
                "corners of water, cliffs, fords and roads",
            ),
        ];
        for (count, most, what) in counts {
            if count > most {
                let cause = format!("this makes {count} {what}, and the limit is {most}");
                return Err(latest.problem(cause).help("use fewer corners"));
            }
        }
        Ok(())
    }

    /// Finds every stretch that guns can breach, and every piece that an event names.
    fn list_changes(&mut self, reader: &Reader) -> Result<()> {
        for nth in 0..self.pieces.len() {
            let piece = &self.pieces[nth];
            let field = reader.at(format!("terrain.{}.strength", piece.key));
            let is_weak = piece.is_present && piece.strength.is_some();
            for stretch in (0..piece.walls.len()).filter(|_| is_weak) {
                let change = Change {
                    piece: nth,
                    stretch: Some(stretch),
                    fate: Fate::Breached,
                };
                self.allow(change, &field)?;
            }
        }
        for key in reader.keys("events") {
            let Some(fate) = Fate::of_key(key) else {
                continue;
            };
            // A key that only looks like an effect, such as a knob's, names no piece.
            let field = reader.at(format!("events.{key}"));
            let Ok(piece) = self.piece_named(&field, fate) else {
                continue;
            };
            if self.changes_to(piece, fate) == 0 {
                let stretch = None;
                let change = Change {
                    piece,
                    stretch,
                    fate,
                };
                self.allow(change, &field)?;
            }
        }
        Ok(())
    }

    fn list_news(&self) -> Vec<News> {
        let mut news = Vec::new();
        for (nth, piece) in self.pieces.iter().enumerate() {
            for (_, fate) in Fate::VERBS {
                let changes = self.changes_to(nth, fate);
                if changes != 0 {
                    let name = format!("{}_{}", piece.key.to_lowercase(), fate.word());
                    news.push(News { name, changes });
                }
            }
        }
        news
    }

    fn allow(&mut self, change: Change, blamed: &Field) -> Result<()> {
        if self.changes.len() == MOST_CHANGES {
            let cause = format!("more than {MOST_CHANGES} things can happen to the ground");
            return Err(blamed.problem(cause).help(
                "each straight stretch with a `strength` counts, and each piece that an event names; \
                 give the strength to one weak stretch",
            ));
        }
        self.changes.push(change);
        Ok(())
    }

    /// The piece that an event's `field` names, which must be one that can meet that `fate`.
    pub(crate) fn piece_named(&self, field: &Field, fate: Fate) -> Result<usize> {
        let typed = field.value()?.to_string();
        let is_fit = |piece: &Piece| fate.can_befall(piece.kind);
        let is_it = |piece: &Piece| is_fit(piece) && piece.key.eq_ignore_ascii_case(typed.trim());
        self.pieces.iter().position(is_it).ok_or_else(|| {
            let what = match fate {
                Fate::Opened => "gate",
                Fate::Breached => "wall or gate",
                Fate::Removed => "piece of terrain",
            };
            let fit = self.pieces.iter().filter(|piece| is_fit(piece));
            let problem = field.problem(format!("there is no {what} called `{typed}`"));
            problem.help(suggest(&typed, fit.map(|piece| &piece.key)))
        })
    }

    /// All that give that `piece`, or any of its stretches, that `fate`.
    pub(crate) fn changes_to(&self, piece: usize, fate: Fate) -> Changes {
        self.changes_that(|change| change.piece == piece && change.fate == fate)
    }

    pub(crate) fn changes_that(&self, wanted: impl Fn(&Change) -> bool) -> Changes {
        let bits = self.changes.iter().zip(0..);
        bits.map(|(change, nth)| Changes::from(wanted(change)) << nth)
            .sum()
    }

    /// The pieces that are still on the table after those `changes`.
    pub(crate) fn standing(&self, changes: Changes) -> impl Iterator<Item = &Piece> {
        let stands = move |(nth, piece): &(usize, &Piece)| {
            let gone = self.changes_to(*nth, Fate::Removed) | self.changes_to(*nth, Fate::Opened);
            piece.is_present && gone & changes == 0
        };
        let pieces = self.pieces.iter().enumerate();
        pieces.filter(stands).map(|(_, piece)| piece)
    }

    /// The places that are no terrain.
    pub(crate) fn areas(&self) -> impl Iterator<Item = &Place> {
        self.places.iter().filter(|place| !place.is_terrain)
    }

    pub(crate) fn place(&self, key: &str) -> Option<&Place> {
        let is_it = |place: &&Place| place.key.eq_ignore_ascii_case(key.trim());
        self.places.iter().find(is_it)
    }
}

/// Cuts each of the `parts` out of the `walls` that it lies along, and sets it exactly in their line.
fn set_into(parts: &mut [Wall], walls: &mut Vec<Wall>) {
    for part in parts {
        let length = |walls: &[Wall]| walls.iter().map(Wall::length).sum::<f32>();
        let is_cut = |wall: &&Wall| length(&wall.without(part)) < wall.length();
        if let Some(host) = walls.iter().find(is_cut) {
            *part = host.trued(part);
        }
        *walls = walls.iter().flat_map(|wall| wall.without(part)).collect();
    }
}
