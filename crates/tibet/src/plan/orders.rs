//! The orders that a plan can give a unit, each with its key and its words.

use crate::geometry::Point;
use engine::expr::Condition;

engine::kinds! {
    /// What a unit does while a condition of its plan holds.
    pub(crate) enum When {
        Charge, FallBack, Halt, Advance, OpenOrder, LieDown, LeaveWounded, HoldFire, GoForGoal, Batter,
    }

    /// The numbers of inches that a plan gives.
    pub(crate) enum Measure { StartX, StartY, ViaX, ViaY, PostX, PostY, Keep }

    /// The places that a plan may give by name.
    pub(crate) enum Spot { Start, Via, Post }
}

/// What a [`When`] is called.
pub(crate) struct Words {
    pub(crate) key: &'static str,
    /// In a list of parameters: "when to fall back".
    pub(crate) about: &'static str,
    /// In advice: "fall back", and over that, "falling back".
    pub(crate) deed: &'static str,
    pub(crate) title: &'static str,
}

impl When {
    pub(crate) fn words(self) -> Words {
        match self {
            Self::Charge => Words {
                key: "charge",
                about: "when to charge",
                deed: "charge",
                title: "charging",
            },
            Self::FallBack => Words {
                key: "fall_back",
                about: "when to fall back",
                deed: "fall back",
                title: "falling back",
            },
            Self::Halt => Words {
                key: "halt",
                about: "when to halt",
                deed: "halt",
                title: "halting",
            },
            Self::Advance => Words {
                key: "advance",
                about: "when to close with the enemy",
                deed: "advance",
                title: "advancing",
            },
            Self::OpenOrder => Words {
                key: "open_order",
                about: "when to be in open order",
                deed: "use open order",
                title: "open order",
            },
            Self::LieDown => Words {
                key: "lie_down",
                about: "when to lie down",
                deed: "lie down",
                title: "lying down",
            },
            Self::LeaveWounded => Words {
                key: "leave_wounded",
                about: "when to leave the wounded",
                deed: "leave the wounded",
                title: "leaving the wounded",
            },
            Self::HoldFire => Words {
                key: "hold_fire",
                about: "when to hold fire",
                deed: "hold fire",
                title: "holding fire",
            },
            Self::GoForGoal => Words {
                key: "go_for_goal",
                about: "when to make for the goal",
                deed: "make for the goal",
                title: "making for the goal",
            },
            Self::Batter => Words {
                key: "batter",
                about: "when to fire at a wall or gate",
                deed: "fire at the wall",
                title: "battering",
            },
        }
    }

    /// Whether it is asked once the unit knows if it is about to move or charge.
    pub(super) fn follows_the_move(self) -> bool {
        matches!(self, Self::OpenOrder | Self::LieDown | Self::LeaveWounded)
    }
}

/// Any one key of a table of orders.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OrderKey {
    Measure(Measure),
    Named(Spot),
    When(When),
    Target,
}

impl OrderKey {
    /// In the order in which a table is read.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let measures = Measure::ALL.into_iter().map(Self::Measure);
        let conditions = When::ALL.into_iter().map(Self::When);
        measures
            .chain(Spot::ALL.map(Self::Named))
            .chain(conditions)
            .chain([Self::Target])
    }

    /// `start`, `via` and `post` stand for their `x`.
    pub(crate) fn called(name: &str) -> Option<Self> {
        Self::all()
            .find(|order| order.key() == name || order.key().strip_suffix(".x") == Some(name))
    }

    pub(crate) fn key(self) -> &'static str {
        self.key_and_about().0
    }

    pub(super) fn about(self) -> &'static str {
        self.key_and_about().1
    }

    fn key_and_about(self) -> (&'static str, &'static str) {
        match self {
            Self::Measure(Measure::StartX) => ("start.x", "start, from the west edge"),
            Self::Measure(Measure::StartY) => ("start.y", "start, from the north edge"),
            Self::Measure(Measure::ViaX) => ("via.x", "waypoint, from the west edge"),
            Self::Measure(Measure::ViaY) => ("via.y", "waypoint, from the north edge"),
            Self::Measure(Measure::PostX) => ("post.x", "post, from the west edge"),
            Self::Measure(Measure::PostY) => ("post.y", "post, from the north edge"),
            Self::Measure(Measure::Keep) => ("keep", "inches to keep from the enemy"),
            Self::Named(Spot::Start) => ("start", "where to start"),
            Self::Named(Spot::Via) => ("via", "waypoint"),
            Self::Named(Spot::Post) => ("post", "post"),
            Self::When(when) => (when.words().key, when.words().about),
            Self::Target => ("target", "choice of target"),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    Nearest,
    Easiest,
    Deadliest,
}

pub(super) const TARGETS: [(&str, Target); 3] = [
    ("nearest", Target::Nearest),
    ("easiest", Target::Easiest),
    ("deadliest", Target::Deadliest),
];

impl Spot {
    /// Its `x` and its `y`.
    pub(crate) fn measures(self) -> [Measure; 2] {
        match self {
            Self::Start => [Measure::StartX, Measure::StartY],
            Self::Via => [Measure::ViaX, Measure::ViaY],
            Self::Post => [Measure::PostX, Measure::PostY],
        }
    }
}

/// Where a unit is told to set up, which may not be where there is room.
#[derive(PartialEq)]
pub(super) enum Start {
    At(Point),
    /// Wherever the goal and the ground suggest.
    Front,
}

/// One unit's orders.
#[derive(PartialEq)]
pub(crate) struct Orders {
    pub(super) start: Start,
    /// Then its post depends on where it starts.
    pub(super) is_posted_to_goal: bool,
    pub(crate) via: Option<Point>,
    pub(crate) ordered_post: Option<Point>,
    /// That, or else where it starts.
    pub(crate) post: Point,
    pub(crate) keep: f32,
    pub(crate) target: Target,
    pub(super) conditions: [Option<Condition>; When::ALL.len()],
}

impl Orders {
    pub(super) fn none(post: Point) -> Self {
        Self {
            start: Start::At(post),
            is_posted_to_goal: false,
            via: None,
            ordered_post: None,
            post,
            keep: 1.0,
            target: Target::Nearest,
            conditions: Default::default(),
        }
    }

    /// `None` means never.
    pub(crate) fn when(&self, question: When) -> Option<&Condition> {
        self.conditions[question as usize].as_ref()
    }

    pub(crate) fn always(&self, question: When) -> bool {
        self.when(question).and_then(Condition::constant) == Some(true)
    }
}
