//! An expression as a tree. Yes is 1 and no is 0, so that a truth can be counted.

/// Numbers this close compare as equal, so that 0.1 + 0.2 is 0.3, as it is on paper.
pub(super) const SAME: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Or,
    And,
    Less,
    AtMost,
    More,
    AtLeast,
    Equal,
    Unequal,
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Remainder,
    // These four take no notice of their second number.
    Floor,
    Ceil,
    Round,
    Abs,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node {
    Number(f64),
    Fact(usize),
    Pair(Op, Box<[Node; 2]>),
    If(Box<[Node; 3]>),
}

impl Op {
    #[inline(always)]
    pub(super) fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Or => f64::from(a != 0.0 || b != 0.0),
            Self::And => f64::from(a != 0.0 && b != 0.0),
            Self::Less => f64::from(a - b < -SAME),
            Self::AtMost => f64::from(a - b <= SAME),
            Self::More => f64::from(a - b > SAME),
            Self::AtLeast => f64::from(a - b >= -SAME),
            Self::Equal => f64::from((a - b).abs() <= SAME),
            Self::Unequal => f64::from((a - b).abs() > SAME),
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Remainder | Self::Floor | Self::Ceil | Self::Round | Self::Abs => {
                self.function(a, b)
            }
        }
    }

    #[inline(never)]
    fn function(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Remainder => (a - b.abs() * (a / b.abs() + SAME).floor()).max(0.0),
            Self::Floor => (a + SAME).floor(),
            Self::Ceil => (a - SAME).ceil(),
            Self::Round => (a + SAME.copysign(a)).round(),
            _ => a.abs(),
        }
    }

    pub(super) fn compares(self) -> bool {
        self.opposite().is_some()
    }

    /// Whether it gives a yes or no.
    pub(super) fn is_test(self) -> bool {
        self.compares() || matches!(self, Self::And | Self::Or)
    }

    /// The comparison that holds just when this one fails.
    pub(super) fn opposite(self) -> Option<Self> {
        Some(match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::More,
            Self::More => Self::AtMost,
            Self::AtLeast => Self::Less,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            _ => return None,
        })
    }

    /// The comparison with its sides swapped.
    pub(super) fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::More,
            Self::AtMost => Self::AtLeast,
            Self::More => Self::Less,
            Self::AtLeast => Self::AtMost,
            other => other,
        }
    }
}

impl Node {
    /// Whether it is a comparison, an `and` or an `or`.
    pub(crate) fn is_test(&self) -> bool {
        matches!(self, Self::Pair(op, _) if op.is_test())
    }

    pub(super) fn uses(&self, fact: usize) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Fact(used) => *used == fact,
            Self::Pair(_, sides) => sides.iter().any(|side| side.uses(fact)),
            Self::If(parts) => parts.iter().any(|part| part.uses(fact)),
        }
    }

    /// For what is too rare in play to be worth compiling.
    pub(super) fn value(&self, facts: &dyn Fn(usize) -> f64) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Fact(fact) => facts(*fact),
            Self::Pair(op, sides) => op.apply(sides[0].value(facts), sides[1].value(facts)),
            Self::If(parts) => {
                let [test, yes, no] = &**parts;
                let branch = if test.value(facts) != 0.0 { yes } else { no };
                branch.value(facts)
            }
        }
    }

    /// Works out at once what needs no facts, and puts a comparison's number on its right.
    pub(super) fn pair(op: Op, a: Self, b: Self) -> Self {
        match (op, a, b) {
            (Op::Divide | Op::Remainder, a, Self::Number(0.0)) => {
                Self::Pair(op, Box::new([a, Self::Number(0.0)]))
            }
            (_, Self::Number(a), Self::Number(b)) => Self::Number(op.apply(a, b)),
            (_, a @ Self::Number(_), b) if op.compares() => {
                Self::Pair(op.mirrored(), Box::new([b, a]))
            }
            (_, a, b) => Self::Pair(op, Box::new([a, b])),
        }
    }
}
