//! How plans and house rules name units: `all`, `swords`, `sikhs`, `platoons_1`, `sikhs_2`.

use super::kinds::{Kind, Role};
use engine::params::{Field, Value};
use engine::{Result, suggest};

/// What a unit answers to: its kind and its role, each with its number among its side's, from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Label {
    /// A row of the rulebook's kinds.
    pub(crate) kind: u8,
    pub(crate) of_kind: u8,
    pub(crate) role: Role,
    pub(crate) of_role: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Address {
    All,
    Role(Role),
    Kind(u8),
    OneOfRole(Role, usize),
    OneOfKind(u8, usize),
}

impl Label {
    /// Every address that names the unit, in order of precedence: it obeys the first that gives an order.
    pub(crate) fn addresses(self) -> [Address; 5] {
        [
            self.own_address(),
            self.address_in_role(),
            Address::Kind(self.kind),
            Address::Role(self.role),
            Address::All,
        ]
    }

    /// As in `sikhs_2`.
    pub(crate) fn own_address(self) -> Address {
        Address::OneOfKind(self.kind, self.of_kind.into())
    }

    /// As in `platoons_3`.
    pub(crate) fn address_in_role(self) -> Address {
        Address::OneOfRole(self.role, self.of_role.into())
    }
}

impl Address {
    /// If `typed` is wrong, `field` is blamed, and `others` are offered beside the roles and kinds.
    pub(crate) fn read(
        typed: &str,
        kinds: &[Kind],
        others: &[&str],
        field: &Field,
    ) -> Result<Self> {
        Self::parse(typed, kinds).ok_or_else(|| {
            let roles = Role::ALL.iter().map(|(key, _)| *key);
            let kinds = kinds.iter().map(|kind| kind.key.as_str());
            let known = others.iter().copied().chain(roles).chain(kinds);
            field
                .problem(format!("there is no role or kind of unit called `{typed}`"))
                .help(suggest(typed, known))
        })
    }

    /// A name that is both a role's and a kind's means the role.
    pub(crate) fn parse(typed: &str, kinds: &[Kind]) -> Option<Self> {
        let kind_called = |name| kinds.iter().position(|kind| kind.key == name);
        if typed == "all" {
            return Some(Self::All);
        }
        if let Some(role) = Role::called(typed) {
            return Some(Self::Role(role));
        }
        if let Some(kind) = kind_called(typed) {
            return Some(Self::Kind(kind as u8));
        }
        let (name, number) = typed.rsplit_once('_')?;
        let number = number.parse().ok().filter(|&number| number >= 1)?;
        match Role::called(name) {
            Some(role) => Some(Self::OneOfRole(role, number)),
            None => Some(Self::OneOfKind(kind_called(name)? as u8, number)),
        }
    }

    pub(crate) fn names(self, label: Label) -> bool {
        label.addresses().contains(&self)
    }

    /// As a plan writes it.
    pub(crate) fn written(self, kinds: &[Kind]) -> String {
        let key = |kind: u8| &kinds[usize::from(kind)].key;
        match self {
            Self::All => "all".to_owned(),
            Self::Role(role) => role.key().to_owned(),
            Self::Kind(kind) => key(kind).clone(),
            Self::OneOfRole(role, number) => format!("{}_{number}", role.key()),
            Self::OneOfKind(kind, number) => format!("{}_{number}", key(kind)),
        }
    }
}

/// The names in a list, or in text with commas.
pub(crate) fn names_in(field: &Field) -> Result<Vec<String>> {
    let trimmed = |name: &str| name.trim().to_owned();
    Ok(match field.any()? {
        Value::List(names) => names.iter().map(|it| trimmed(&it.to_string())).collect(),
        names => names.to_string().split(',').map(trimmed).collect(),
    })
}
