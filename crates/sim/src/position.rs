//! A game at dawn, which can be copied, and played on by any player with any dice.

use crate::play::Breakout;
use crate::play::changeover::Changeover;
use crate::play::lanes::{Lanes, PORTABLE, Vectors};
use crate::play::note::{Note, Observer};
use crate::play::platoon::Platoon;
use crate::play::player::{Command, Habits, Order, Player, Question, View};
use crate::policy::{Plan, Standing};
use crate::results::write_row;
use crate::rules::Setup;
use crate::rules::route::Routes;
use engine::dice::{Dice, Streams};
use engine::house::Verdict;
use engine::simd;
use std::cell::{Cell, RefCell};
use std::fmt;

/// All that has happened in a game up to one dawn. It holds neither the dice nor the player.
///
/// To try another answer to one of a day's questions, play that day again from a copy.
///
/// ```
/// use engine::dice::Dice;
/// use engine::scenario::Library;
/// use sim::{Decision, Known, Order, Player, Question, Sittang, View};
///
/// /// Rests on the third day, and leaves all else to another player.
/// struct Sabbath<P>(P);
///
/// impl<P: Player> Player for Sabbath<P> {
///     fn order(&mut self, view: &View) -> Order {
///         match view.question() {
///             Question::Decide(Decision::Rest) => Order::Answer(view.fact(Known::Day) == Some(3.0)),
///             _ => self.0.order(view),
///         }
///     }
/// }
///
/// let library = Library::new(vec![sim::RULESET], configs::files());
/// let built = library.scenario("sittang").unwrap().build().unwrap();
/// let game = Sittang::of(&*built.game).unwrap();
///
/// let mut position = game.start();
/// position.play_day(Dice::new(1, 0), &mut game.policy()).unwrap();
///
/// let mut copy = position.clone();
/// copy.deal_secrets_again(Dice::new(2, 0));
/// let row = copy.play_out(Dice::new(2, 0), &mut Sabbath(game.policy())).unwrap();
/// assert_eq!(row.len(), built.game.layout().width());
/// assert_eq!(position.days_played(), 1);
/// ```
#[derive(Clone)]
pub struct Position<'g> {
    setup: &'g Setup,
    routes: &'g Routes,
    /// The number of columns in the game's row.
    width: usize,
    platoon: Platoon,
    /// `None` until the game is over.
    verdict: Option<Verdict>,
}

/// An order that the rules refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalOrder {
    pub question: Question,
    pub order: Order,
}

impl<'g> Position<'g> {
    pub(crate) fn start(setup: &'g Setup, routes: &'g Routes, width: usize) -> Self {
        let mut platoon = Platoon::new(setup, routes.start);
        platoon.memory.keep_sightings();
        Self {
            setup,
            routes,
            width,
            platoon,
            verdict: None,
        }
    }

    pub fn days_played(&self) -> u32 {
        self.platoon.day
    }

    pub fn is_over(&self) -> bool {
        self.verdict.is_some()
    }

    /// Whether the game is over, and won.
    pub fn is_won(&self) -> bool {
        self.verdict
            .as_ref()
            .is_some_and(|verdict| verdict.is_a_win)
    }

    /// Replaces what the officer has not seen with a guess, which the `dice` decide.
    /// A copy that is to be played on with other dice needs this first, or it would know every secret.
    pub fn deal_secrets_again(&mut self, dice: Dice) {
        self.setup
            .events
            .deal_secrets_again(&mut self.platoon.memory, dice);
    }

    /// The same, for a copy that is to be played to the end with no more looking ahead.
    pub(crate) fn imagine_secrets(&mut self, dice: Dice) {
        self.platoon.imagine_secrets(self.setup, dice);
    }

    /// For a game in which nobody will look ahead.
    pub(crate) fn without_sightings(mut self) -> Self {
        self.platoon.memory.drop_sightings();
        self
    }

    /// The game's row of results, once it is over.
    pub fn row(&self) -> Option<Vec<i64>> {
        self.is_over().then(|| {
            let mut row = vec![0; self.width];
            self.write_row(&mut row);
            row
        })
    }

    /// The game must be over.
    pub(crate) fn write_row(&self, row: &mut [i64]) {
        let verdict = self.verdict.as_ref().expect("the game is over");
        write_row(self.setup, &self.platoon, verdict, row);
    }

    /// Plays to the next dawn, unless the game is over. After an illegal order it is still this dawn.
    pub fn play_day(&mut self, dice: Dice, player: &mut dyn Player) -> Result<(), IllegalOrder> {
        self.tell_day(dice, player, &mut |_, _| {})
    }

    /// Plays to the end, and gives the game's row.
    pub fn play_out(
        &mut self,
        dice: Dice,
        player: &mut dyn Player,
    ) -> Result<Vec<i64>, IllegalOrder> {
        loop {
            match self.row() {
                Some(row) => return Ok(row),
                None => self.play_day(dice, player)?,
            }
        }
    }

    pub(crate) fn tell_day(
        &mut self,
        dice: Dice,
        player: &mut dyn Player,
        listener: &mut dyn FnMut(Note, &Platoon),
    ) -> Result<(), IllegalOrder> {
        let umpire = Umpire {
            player: RefCell::new(player),
            refused: Cell::new(None),
        };
        if self.is_over() {
            return Ok(());
        }
        let command = Command {
            player: Answering(&|view| umpire.order(view)),
            routes: self.routes,
            habits: Habits::default(),
        };
        let never = Cell::new(false);
        let tomorrow = self.after_telling(1, command, Changeover::never(dice, &never), listener);
        match umpire.refused.get() {
            Some(illegal) => return Err(illegal),
            None => *self = tomorrow,
        }
        Ok(())
    }

    /// The game so many `days` later, or at its end. It must not be over yet.
    #[inline(always)]
    fn after<P: Player + Copy>(
        &self,
        days: u32,
        command: Command<P>,
        dice: impl Streams,
        lanes: impl Lanes,
        observer: &mut impl Observer,
    ) -> Self {
        let mut breakout =
            Breakout::resumed(self.setup, command, dice, lanes, observer, &self.platoon);
        let mut verdict = None;
        for _ in 0..days {
            breakout.dawn_to_dawn();
            if !breakout.has_another_day() {
                verdict = Some(breakout.finish());
                break;
            }
        }
        Self {
            platoon: breakout.platoon,
            verdict,
            ..*self
        }
    }

    /// One compiled copy of the game serves all players and listeners.
    #[inline(never)]
    fn after_telling(
        &self,
        days: u32,
        command: Command<Answering>,
        dice: Changeover,
        listener: &mut dyn FnMut(Note, &Platoon),
    ) -> Self {
        self.after(days, command, dice, PORTABLE, &mut Listener(listener))
    }

    /// The game so many `days` later, or at its end, with nobody listening. Every order must be legal.
    #[inline(never)]
    pub(crate) fn after_unheard(
        &self,
        days: u32,
        command: Command<Answering>,
        dice: Changeover,
    ) -> Self {
        let Some(simd) = simd::fastest() else {
            return self.after_telling(days, command, dice, &mut |_, _| {});
        };
        let lanes = Vectors::<_, 8>(simd);
        lanes.apart(
            #[inline(always)]
            || self.after(days, command, dice, lanes, &mut ()),
        )
    }

    /// Plays to the end as quickly as a run would. The routes on the map must be those of `plan`.
    #[inline(never)]
    pub(crate) fn is_won_by(&self, plan: &Plan, standing: &Standing, dice: Dice) -> bool {
        if self.is_over() {
            return self.is_won();
        }
        let command = plan.command_under(standing);
        let Some(simd) = simd::fastest() else {
            let answer = |view: &View| { command.player }.order(view);
            let command = command.by(Answering(&answer));
            let never = Cell::new(false);
            let end = self.after_unheard(u32::MAX, command, Changeover::never(dice, &never));
            return end.is_won();
        };
        let lanes = Vectors::<_, 8>(simd);
        lanes.apart(
            #[inline(always)]
            || {
                let nobody = &mut ();
                let mut breakout =
                    Breakout::resumed(self.setup, command, dice, lanes, nobody, &self.platoon);
                breakout.play().is_a_win
            },
        )
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Answering<'a>(pub(crate) &'a dyn Fn(&View) -> Order);

impl Player for Answering<'_> {
    #[inline(always)]
    fn order(&mut self, view: &View) -> Order {
        self.0(view)
    }
}

/// Stands between a player and the rules, and passes on only legal orders.
struct Umpire<'u> {
    player: RefCell<&'u mut dyn Player>,
    refused: Cell<Option<IllegalOrder>>,
}

impl Umpire<'_> {
    fn order(&self, view: &View) -> Order {
        if self.refused.get().is_none() {
            let order = self.player.borrow_mut().order(view);
            if view.legal_orders().any(|legal| legal == order) {
                return order;
            }
            self.refused.set(Some(IllegalOrder {
                question: view.question(),
                order,
            }));
        }
        // A day cannot stop half-way, so the rest of it is played without the player and thrown away.
        let mut legal = view.legal_orders();
        legal.next().expect("every question has an answer")
    }
}

struct Listener<'l>(&'l mut dyn FnMut(Note, &Platoon));

impl Observer for Listener<'_> {
    const NARRATES: bool = true;

    #[inline(always)]
    fn note(&mut self, note: Note, platoon: &Platoon, _: impl Lanes) {
        self.0(note, platoon);
    }
}

impl fmt::Display for IllegalOrder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{:?} is no legal answer to {:?}",
            self.order, self.question
        )
    }
}

impl std::error::Error for IllegalOrder {}
