//! Guns against walls and gates, and what follows when the ground changes.

use super::event::Battering;
use super::sight::COVERED;
use super::{Board, Event, Observer, Position, Purpose, Rolling};
use crate::geometry::Point;
use crate::rules::Illegal;
use crate::rules::ground::{Changes, Height, Wall, WeakSpot};
use engine::dice::Draw;
use fearless_simd::Simd;

impl<'r, S: Simd> Board<'r, S> {
    /// The nearest part of a wall, and the range to it from the unit's front.
    fn mark(&self, id: usize, wall: &Wall) -> (Point, f32) {
        let body = self.body(id);
        let mark = wall.nearest(body.at);
        (mark, ((mark - body.at).length() - body.half.y).max(0.0))
    }

    /// The part of `spot` that the unit could hit if it turned. Guns fire over troops, but not over a high wall.
    pub(crate) fn mark_in_sight(&self, id: usize, spot: &WeakSpot) -> Option<Point> {
        let profile = self.profile(id);
        let from = self.at(id);
        let (mark, range) = self.mark(id, &spot.wall);
        let just_short = from + (mark - from) * 0.98;
        let is_screen = |wall: &Wall| {
            !matches!(wall.height, Height::Low | Height::Breach)
                && wall.crossing(from, just_short).is_some()
        };
        let is_in_range = profile.battering_range > 0.0 && range <= profile.battering_range;
        let can_hit = is_in_range
            && spot.wall.bars(profile.side)
            && !self.ground.hides(from, mark)
            && !self.ground.walls.iter().any(is_screen);
        can_hit.then_some(mark)
    }

    #[inline(never)]
    pub(super) fn has_a_wall_to_batter(&self, id: usize) -> bool {
        self.walls_to_batter(id).next().is_some()
    }

    /// The stretches that `unit` may fire at now, each by the number that [`super::Order::Batter`] takes.
    pub fn walls_to_batter(&self, unit: usize) -> impl Iterator<Item = usize> {
        let is_in_arc = move |mark| {
            self.is_all_round(unit) || self.body(unit).faces(mark, self.rulebook.rules.arc)
        };
        let is_free = !self.field.charged.has(unit);
        let spots = self.ground.weak_spots.iter();
        spots
            .filter(move |spot| is_free && self.mark_in_sight(unit, spot).is_some_and(is_in_arc))
            .map(|spot| spot.change)
    }
}

#[expect(private_bounds, reason = "only this crate watches a battle")]
impl<O: Observer, S: Simd> Position<'_, O, S> {
    /// A wall is a class IV target, and each hit takes one from its strength.
    #[inline(never)]
    pub(super) fn batter(&mut self, id: usize, change: usize) -> Result<(), Illegal> {
        let board = &self.board;
        let is_allowed = board.walls_to_batter(id).any(|it| it == change);
        let mut spots = board.ground.weak_spots.iter();
        let spot = spots.find(|spot| is_allowed && spot.change == change);
        let spot = spot.ok_or(Illegal::Target)?;
        let (_, range) = board.mark(id, &spot.wall);
        let weapons = &board.rulebook.charts.weapons;
        for (arm, &row) in board.profile(id).arms.iter().enumerate() {
            let can_reach =
                |&row: &usize| weapons[row].batters && range <= weapons[row].longest_range();
            let Some(row) = row.filter(can_reach) else {
                continue;
            };
            let weapon = &weapons[row];
            let dice = self.board.firers(id, arm) * weapon.dice;
            if dice == 0 || self.board.is_silent(id, arm, weapon) || self.jams(id, arm, row) {
                continue;
            }
            let band = usize::from(range > weapon.short_range());
            let need = weapon.hits_on[band][COVERED];
            let rolls = self.rolls(Purpose::Fire, arm, id);
            let mut d20 = rolls.clone();
            let hits = (0..dice).filter(|_| d20.die(20) <= need).count() as u32;
            let field = &mut self.board.field;
            field.units[id].volleys[arm] += 1;
            field.rolls.add(Rolling::Firing, dice);
            let damage = &mut field.damage[change];
            *damage = (u32::from(*damage) + hits).min(spot.strength.into()) as u8;
            let strength_left = spot.strength - *damage;
            self.tell(Event::Battered(&Battering {
                unit: id,
                weapon: row,
                change,
                range,
                band,
                need,
                dice,
                hits,
                strength_left,
                rolls,
            }));
            if strength_left == 0 {
                self.change_ground(1 << change);
                break;
            }
        }
        Ok(())
    }

    /// Anyone who is left with no footing, as on a bridge that is blown, scrambles to the nearest room.
    #[inline(never)]
    pub(super) fn change_ground(&mut self, changes: Changes) {
        let changes = changes & !self.board.field.changes;
        if changes == 0 {
            return;
        }
        let board = &mut self.board;
        board.field.changes |= changes;
        board.ground = board.rulebook.ground.after(board.field.changes);
        self.tell(Event::GroundChanged(changes));
        for id in self.board.field.present - self.board.field.waiting {
            let body = *self.board.body(id);
            self.board.place(id, body);
            if !self.board.ground.has_footing(body.at) {
                let room = self.board.any_room_near(id, body, None, |_| true);
                self.displace(id, room, false);
            }
        }
    }
}
