"""The roster: a tally for each man, and what wounds, loads and the pool do to it."""

from backend import Column, column, compiled, record
from dice import die
from rules import BEARERS, EVEN, POINT, Rules

OFFICER = 0  # the men are 1 onwards
NOBODY = -1
QUARTER = POINT // 4

# The order matters: up to WALKING_WOUNDED he is on his feet, and before GONE he is present.
FIT, WALKING_WOUNDED, COLLAPSED, STRETCHER, GONE = range(5)
ARRIVED, KILLED, SUICIDE, DROWNED, LEFT_WOUNDED, STARVED, STRANDED = range(7)
NO_LOAD, LMG, LAUNCHER, BEARER = range(4)


@record
class Platoon:
    size: int  # the men and the officer
    state: Column
    energy: Column
    wounded: Column
    yielded: Column  # his d6 has gone to the pool
    fate: Column
    load: Column
    carrying: Column  # whose stretcher a bearer has
    owed: Column  # the extra he paid today
    need: Column  # what he is asking of the pool
    present: int
    pool: int
    unsearched: int  # the dead of this attack who have yet to yield
    rations: int
    grenades: int
    lmg: bool
    launcher: bool
    face: int
    died_in_deed: bool

    def __init__(self, men: int) -> None:
        self.size = men + 1
        self.state = column(self.size)
        self.energy = column(self.size)
        self.wounded = column(self.size)
        self.yielded = column(self.size)
        self.fate = column(self.size)
        self.load = column(self.size)
        self.carrying = column(self.size)
        self.owed = column(self.size)
        self.need = column(self.size)


@compiled
def muster(p: Platoon, rules: Rules) -> None:
    for man in range(p.size):
        p.state[man] = FIT
        p.energy[man] = rules.start
        p.wounded[man] = p.yielded[man] = p.owed[man] = 0
    p.present = p.size
    p.pool = p.unsearched = p.rations = p.face = 0
    p.grenades = 3
    p.lmg = True
    p.launcher = rules.take_launcher
    p.died_in_deed = False


@compiled
def count(p: Platoon, wanted: int) -> int:
    """How many are in this state, the officer included."""
    total = 0
    for state in p.state:
        if state == wanted:
            total += 1
    return total


@compiled
def remove(p: Platoon, man: int, fate: int) -> None:
    p.state[man] = GONE
    p.fate[man] = fate
    p.present -= 1


@compiled
def kill(p: Platoon, man: int, fate: int) -> None:
    remove(p, man, fate)
    if not p.yielded[man]:
        p.unsearched += 1


@compiled
def leave_the_dead(p: Platoon, time_to_search: bool) -> None:
    if time_to_search:
        for _ in range(p.unsearched):
            p.pool += die(6) * POINT
    p.unsearched = 0


@compiled
def hit(p: Platoon, man: int, deadly: int) -> None:
    """`deadly` per cent of hits kill, the next 30 make a stretcher case and the rest are light."""
    roll = die(100)
    if roll <= deadly or p.state[man] == STRETCHER:
        kill(p, man, KILLED)
    elif roll <= deadly + 30 or p.wounded[man]:
        p.state[man] = STRETCHER
    else:
        p.wounded[man] = 1
        if p.state[man] == FIT:
            p.state[man] = WALKING_WOUNDED


@compiled
def load_strongest(p: Platoon, load: int) -> int:
    """Give this load to the strongest fit man who has none, and say who he is."""
    state, energy, loads = p.state, p.energy, p.load
    best = NOBODY
    for man in range(1, p.size):
        free = state[man] == FIT and loads[man] == NO_LOAD
        if free and (best == NOBODY or energy[man] > energy[best]):
            best = man
    if best != NOBODY:
        loads[best] = load
    return best


@compiled
def carry_or_leave(p: Platoon, man: int, willing: bool, free_hands: int) -> int:
    """Returns how many fit men are still without a load."""
    if not willing or free_hands < 2:
        remove(p, man, LEFT_WOUNDED if p.state[man] == STRETCHER else STARVED)
        if p.state[OFFICER] != GONE:
            p.face -= 3
        return free_hands
    for _ in range(2):
        p.carrying[load_strongest(p, BEARER)] = man
    if p.state[man] == STRETCHER and not p.yielded[man]:
        p.yielded[man] = 1
        p.pool += die(6) * POINT
    return free_hands - 2


@compiled
def take_up_loads(p: Platoon, rules: Rules) -> None:
    state, loads = p.state, p.load
    fit_men = 0
    for man in range(1, p.size):
        loads[man] = NO_LOAD
        if state[man] == FIT:
            fit_men += 1
    p.lmg = p.lmg and load_strongest(p, LMG) != NOBODY
    p.launcher = p.launcher and load_strongest(p, LAUNCHER) != NOBODY
    free_hands = fit_men - int(p.lmg) - int(p.launcher)

    if COLLAPSED <= state[OFFICER] <= STRETCHER:
        free_hands = carry_or_leave(p, OFFICER, True, free_hands)
    for helpless in (STRETCHER, COLLAPSED):
        for man in range(1, p.size):
            if state[man] == helpless:
                free_hands = carry_or_leave(p, man, fit_men >= rules.carry_from, free_hands)


@compiled
def score(p: Platoon, man: int) -> int:
    """His energy and his poles, against the river's d6."""
    return p.energy[man] + (1 if p.load[man] == BEARER else 2) * POINT


@compiled
def share_pool(p: Platoon, rules: Rules, at_river: bool) -> None:
    state, energy, need = p.state, p.energy, p.need
    if rules.share == EVEN:
        share_evenly(p)
        return
    if rules.share == BEARERS:
        for man in range(1, p.size):
            if state[man] < STRETCHER and 0 < p.owed[man] <= p.pool:
                p.pool -= p.owed[man]
                energy[man] += p.owed[man]
                p.owed[man] = 0
    for man in range(1, p.size):
        if at_river:
            need[man] = 6 * POINT - score(p, man) if state[man] == FIT else 0
        else:
            need[man] = QUARTER - energy[man] if state[man] < STRETCHER else 0
    meet_needs(p)


@compiled
def share_evenly(p: Platoon) -> None:
    state, energy = p.state, p.energy
    takers = 0
    for man in range(1, p.size):
        if state[man] < STRETCHER:
            takers += 1
    if takers == 0 or p.pool < takers * QUARTER:
        return
    each = p.pool // (takers * QUARTER) * QUARTER
    p.pool -= each * takers
    for man in range(1, p.size):
        if state[man] < STRETCHER:
            energy[man] += each


@compiled
def meet_needs(p: Platoon) -> None:
    """Smallest need first, ties by roster order, whole needs only."""
    need = p.need
    while True:
        least = NOBODY
        for man in range(1, p.size):
            if need[man] > 0 and (least == NOBODY or need[man] < need[least]):
                least = man
        if least == NOBODY or need[least] > p.pool:
            return
        p.pool -= need[least]
        p.energy[least] += need[least]
        need[least] = 0
