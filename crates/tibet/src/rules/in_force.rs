//! The rules that play looks up, and the sections of them that a modifier can change.

use super::brief::Briefs;
use super::charts::{Charts, Troops, Weapon};
use super::forces::{Forces, MOST_LAMAS, Profile, Sort};
use super::ground::Ground;
use super::house::{Arrival, Roll};
use super::kinds::Kind;
use super::{BySide, Rules, Side, Sides};
use engine::Result;
use engine::expr::Fact;
use engine::house::{Modifiers, Sections};
use engine::params::Reader;
use std::sync::Arc;

/// All of the rules but the events, as written or as one set of modifiers leaves them.
#[derive(Clone)]
pub struct InForce {
    pub(crate) rules: Rules,
    pub(crate) charts: Charts,
    pub(crate) sides: Arc<Sides>,
    /// As it lies when the battle begins.
    pub(crate) ground: Arc<Ground>,
    pub(crate) briefs: Arc<Briefs>,
    pub(crate) kinds: Arc<[Kind]>,
    pub(crate) forces: BySide<Forces>,
    /// One for each sort of unit that either side can field, in the same order under any modifiers.
    pub(crate) profiles: Vec<Arc<Profile>>,
    pub(crate) arrivals: Vec<Arc<Arrival>>,
}

impl InForce {
    /// Works out [`Self::profiles`] from the rest.
    pub(super) fn draw_up_profiles(&mut self) {
        let sorts = |side| self.forces[side].sorts(side, &self.kinds);
        let profile = |sort| Profile::new(sort, &self.kinds, &self.charts, &self.rules);
        let all_sorts = Side::BOTH.into_iter().flat_map(sorts);
        self.profiles = all_sorts.map(profile).collect();
    }

    /// Each section as the `modifiers` may leave it. An arrival may name the `facts`.
    pub(super) fn sections(
        &self,
        modifiers: &Modifiers,
        reader: &Reader,
        facts: &[Fact],
    ) -> Result<Sections<Self>> {
        let mut sections = modifiers.sections::<Self>(reader);
        sections.add(
            &["table.wall_cover", "table.overlook"],
            |reader| Ground::read(reader, &self.sides),
            |it| &mut it.ground,
        )?;
        sections.add(
            &["victory.line", "victory.zone", "sides"],
            |reader| Briefs::read(reader, &self.sides, &self.ground.terrain),
            |it| &mut it.briefs,
        )?;
        Rules::add_sections(&mut sections, |it| &mut it.rules)?;
        for (row, Weapon { key, .. }) in self.charts.weapons.iter().enumerate() {
            sections.add(
                &[&format!("weapons.{key}")],
                |reader| Weapon::read(reader, key.clone()),
                move |it| &mut it.charts.weapons[row],
            )?;
        }
        let weapons = self.charts.weapon_choices();
        for (row, Troops { key, .. }) in self.charts.troops.iter().enumerate() {
            sections.add(
                &[&format!("troops.{key}")],
                |reader| Troops::read(reader, key.clone(), &weapons),
                move |it| &mut it.charts.troops[row],
            )?;
        }
        for (nth, Arrival { key, .. }) in self.arrivals.iter().map(Arc::as_ref).enumerate() {
            sections.add(
                &[key],
                |reader| Arrival::read(reader, key.clone(), facts, self.roll(), self.rules.turns),
                move |it| &mut it.arrivals[nth],
            )?;
        }
        // This comes last, so that it finds the other sections in place.
        sections.add_with(
            &Profile::SOURCES,
            |_| Ok(()),
            |it, ()| it.draw_up_profiles(),
        )?;
        Ok(sections.finish())
    }

    pub(super) fn roll(&self) -> Roll<'_> {
        Roll {
            sides: &self.sides,
            kinds: &self.kinds,
            terrain: &self.ground.terrain,
        }
    }

    /// Units are numbered through both armies, with room for as many as the first could have.
    pub(crate) fn first_unit(&self, side: Side) -> usize {
        match side {
            Side::First => 0,
            Side::Second => self.forces[Side::First].most_units(),
        }
    }

    /// The most that the dice can bring to both sides together, or would if a side had any.
    pub(crate) fn most_lamas(&self) -> usize {
        let sides = self.forces.iter().filter(|it| it.has_lamas()).count();
        MOST_LAMAS * sides.max(1)
    }

    /// The most that both sides together can have, however they set up.
    pub(super) fn most_units(&self) -> u32 {
        self.forces.iter().map(Forces::most_units).sum::<usize>() as u32
    }

    /// The place of its profile among [`Self::profiles`].
    pub(super) fn row_of(&self, sort: Sort) -> usize {
        let row = self.profiles.iter().position(|it| it.sort == sort);
        row.expect("every sort of unit that a side can field has a profile")
    }
}
