//! The close combat phase: the two tests that come before each fight, and where everyone ends after it.

use super::{Event, Observer, Position, Units};
use crate::geometry::{Body, TOUCHING};
use crate::rules::charts::Test;
use fearless_simd::Simd;

#[expect(private_bounds, reason = "only this crate watches a battle")]
impl<O: Observer, S: Simd> Position<'_, O, S> {
    pub(crate) fn close_combat(&mut self) {
        for defender in self.board.field.charged & self.board.field.present {
            let attackers = self.press_home(defender);
            if attackers.any() {
                self.assault(attackers, defender);
            }
        }
        // Chargers who are left against some other enemy, or astride a wall, draw off.
        let field = &self.board.field;
        for id in (field.charging & field.present) - field.running() {
            let now = *self.board.body(id);
            let room = self.board.any_room_near(id, now, Some(now.at), |_| true);
            self.displace(id, room, false);
        }
    }

    /// Those who complete their charge on `defender`.
    fn press_home(&mut self, defender: usize) -> Units {
        let mut attackers = self.board.field.chargers(defender);
        for id in attackers {
            if !self.passes(id, Test::Charge, 0) {
                attackers.set(id, false);
                self.recoil(id);
            }
        }
        attackers
    }

    fn assault(&mut self, attackers: Units, defender: usize) {
        let flank = (attackers & self.board.field.flanking).any();
        let penalty = self.board.rulebook.rules.charging.flank_penalty * i32::from(flank);
        let ground_held = *self.board.body(defender);
        let stands = self.passes(defender, Test::Stand, penalty);
        let attackers_won = !stands || self.melee(attackers, defender, flank);
        let survivors = attackers & self.board.field.present;
        if !attackers_won {
            survivors.for_each(|id| self.break_off(id));
            return;
        }
        let foremost = survivors.least(|id| self.board.survey.gap(id, defender));
        if self.board.field.present.has(defender) {
            self.break_off(defender);
        }
        if let Some(id) = foremost {
            self.take_ground(id, &ground_held);
        }
    }

    pub(super) fn displace(&mut self, id: usize, to: Option<Body>, took_ground: bool) {
        if let Some(body) = to.filter(|body| body != self.board.body(id)) {
            self.board.place(id, body);
            self.tell(Event::Displaced {
                unit: id,
                took_ground,
            });
        }
    }

    /// A charge that is not pressed home falls back, and is pinned.
    fn recoil(&mut self, id: usize) {
        let board = &self.board;
        let now = *board.body(id);
        let back = now.spot(0.0, -board.rulebook.rules.charging.fall_back);
        let ways = &board.ground.ways[board.profile(id).side];
        let at = ways.short_of_barriers(now.at, back, now.half.y);
        let wanted = board.settled(Body { at, ..now });
        let is_no_nearer = |body: &Body| (body.at - wanted.at).dot(now.facing) < TOUCHING;
        let room = board.any_room_near(id, wanted, Some(now.at), is_no_nearer);
        self.displace(id, room, false);
        self.board.pin(id);
        self.board.field.upset.set(id, true);
    }

    fn break_off(&mut self, id: usize) {
        self.board.field.shaken.set(id, true);
        self.board.field.upset.set(id, true);
        self.run(id);
    }

    /// The winner of a charge steps into the loser's place, if there is room.
    fn take_ground(&mut self, id: usize, held: &Body) {
        let board = &self.board;
        let now = *board.body(id);
        let mut body = Body {
            at: now.spot(0.0, now.half.y + held.half.y),
            ..now
        };
        let mut walls = board.ground.parapets.iter();
        if let Some(wall) = walls.find(|wall| wall.crossing(now.at, held.at).is_some()) {
            body.facing = wall.faced_from(now.at);
            let along = wall.direction();
            body.at = along * body.at.dot(along) + wall.normal * held.at.dot(wall.normal);
        }
        let body = board.settled(body);
        let is_free = board.has_room(id, &body) && !board.is_barred(id, now.at, body.at);
        self.displace(id, is_free.then_some(body), true);
    }
}
