"""Jim Webster's Sittang 1945, day by day, as a designer would script it.

This is a second opinion on the Rust, so it follows the written rules and must never borrow from
the Rust. It plays the default rulings on a map of one row.
"""

import time
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from backend import Column, column, compiled
from combat import air_attack, meet_armour, meet_guerrillas, meet_patrol, shelling
from dice import chance, die, reseed
from platoon import (
    ARRIVED,
    BEARER,
    COLLAPSED,
    DROWNED,
    FIT,
    GONE,
    LAUNCHER,
    LMG,
    OFFICER,
    STRANDED,
    STRETCHER,
    SUICIDE,
    WALKING_WOUNDED,
    Platoon,
    count,
    kill,
    leave_the_dead,
    muster,
    remove,
    score,
    share_pool,
    take_up_loads,
)
from rules import (
    AIR,
    ARMOUR,
    ARTILLERY,
    FAR_BANK,
    GUERRILLAS,
    PADDY_DAY,
    PADDY_NIGHT,
    PATROL,
    POINT,
    RISE,
    RIVER,
    SCRUB,
    VILLAGE_EMPTY,
    VILLAGE_OCCUPIED,
    WIDTH,
    YOMAS,
    Rules,
    Setting,
    read_rules,
)

JULY_24, AUGUST_15 = 10, 32

FATES = ("arrived", "killed", "suicides", "drowned", "left_wounded", "starved", "stranded")
RECORDED = (*FATES, "face", "win", "officer_survives", "days")
FACE, WIN, OFFICER_SURVIVES, DAYS, ROW = range(len(FATES), len(RECORDED) + 1)


@compiled
def burn(p: Platoon, rules: Rules) -> None:
    energy = p.energy[OFFICER]
    if p.state[OFFICER] < STRETCHER and energy >= POINT and energy > rules.burn_above:
        p.energy[OFFICER] -= POINT
        p.pool += 10 * POINT
        p.face += 2


@compiled
def wants_rest(p: Platoon, rules: Rules) -> bool:
    if rules.rest_below < 0 or not (p.rations or rules.rest_hungry):
        return False
    state, energy = p.state, p.energy
    total = men = 0
    for man in range(1, p.size):
        if state[man] < STRETCHER:
            total += energy[man]
            men += 1
    return total < rules.rest_below * max(men, 1)  # the mean of no men is 0


@compiled
def pay(p: Platoon, cost: int) -> None:
    state, energy, load, owed = p.state, p.energy, p.load, p.owed
    for man in range(p.size):
        extra = cost // 2 if load[man] == BEARER else 0
        owed[man] = extra
        if state[man] <= WALKING_WOUNDED:
            energy[man] -= cost + extra
    energy[OFFICER] = max(energy[OFFICER], 0)


@compiled
def occurs(rules: Rules, row: int, hazard: int, day: int) -> bool:
    cell = rules.hazards[row * WIDTH + hazard]
    return cell > 0 and chance(cell + rules.hazards[row * WIDTH + RISE] * max(0, day - JULY_24))


@compiled
def face_hazards(p: Platoon, rules: Rules, row: int, day: int, held_village: bool) -> None:
    cover = row in (YOMAS, SCRUB, VILLAGE_EMPTY, VILLAGE_OCCUPIED)
    if occurs(rules, row, AIR, day):
        air_attack(p, rules, cover)
    if occurs(rules, row, ARTILLERY, day):
        shelling(p, rules)
    if occurs(rules, row, ARMOUR, day):
        meet_armour(p, rules, cover)
    if occurs(rules, row, PATROL, day):
        meet_patrol(p, rules, cover)
    if occurs(rules, row, GUERRILLAS, day):
        meet_guerrillas(p, rules, cover, held_village)


@compiled
def cross_river(p: Platoon, rules: Rules) -> None:
    take_up_loads(p, rules)
    share_pool(p, rules, True)
    bearers_lost = column(p.size)
    for man in range(p.size):
        if p.state[man] == FIT and die(6) * POINT > score(p, man):
            remove(p, man, DROWNED)
            if p.load[man] == LMG:
                p.lmg = False
            elif p.load[man] == LAUNCHER:
                p.launcher = False
            elif p.load[man] == BEARER:
                carried = p.carrying[man]
                bearers_lost[carried] += 1
                if bearers_lost[carried] == 2:
                    remove(p, carried, DROWNED)


@compiled
def rest(p: Platoon, rules: Rules) -> None:
    """The evening of a rest day: no one has paid any extra, and a ration is eaten."""
    for man in range(p.size):
        p.owed[man] = 0
        if p.rations and p.state[man] < STRETCHER and p.energy[man] < rules.start:
            p.energy[man] = min(p.energy[man] + POINT, rules.start)
    p.rations = max(0, p.rations - 1)


@compiled
def suicides(p: Platoon) -> None:
    state = p.state
    for man in range(p.size):
        if state[man] == STRETCHER and die(6) == 1:
            kill(p, man, SUICIDE)
    leave_the_dead(p, True)


@compiled
def nightfall(p: Platoon, rules: Rules, marched: bool) -> None:
    state, energy, wounded = p.state, p.energy, p.wounded
    staggers_on = state[OFFICER] < STRETCHER and energy[OFFICER] == 0 and die(6) >= 3
    if staggers_on and marched:
        p.pool += 5 * POINT
    share_pool(p, rules, False)
    for man in range(p.size):
        if state[man] < STRETCHER:
            if energy[man] > 0 or (man == OFFICER and staggers_on):
                state[man] = WALKING_WOUNDED if wounded[man] else FIT
            else:
                state[man] = COLLAPSED


@compiled
def finish(p: Platoon, fate: int) -> None:
    if fate == ARRIVED and p.state[OFFICER] != GONE:
        brought_in = count(p, STRETCHER) - int(p.state[OFFICER] == STRETCHER)
        p.face += 3 + 2 * brought_in + 3 * int(p.lmg) + 3 * int(p.launcher)
    for man in range(p.size):
        if p.state[man] != GONE:
            remove(p, man, fate)


@compiled
def break_out(p: Platoon, rules: Rules) -> int:
    """Play one game, and return the day on which it ended."""
    muster(p, rules)
    river = len(rules.hexes) - 1
    place = -1  # past the river, this goes on counting the marches
    foraged = held_village = False
    for day in range(1, AUGUST_15 + 1):
        burn(p, rules)
        marching = place in (-1, river) or not wants_rest(p, rules)
        if marching:
            place += 1
            foraged = held_village = False
        row = rules.hexes[place] if place <= river else FAR_BANK
        if marching:
            if row == PADDY_DAY and rules.night:
                row = PADDY_NIGHT
            take_up_loads(p, rules)
            pay(p, POINT * 3 // 2 if row == PADDY_NIGHT else POINT)

        if row == VILLAGE_EMPTY and die(6) >= 4:
            row = VILLAGE_OCCUPIED
        if row == VILLAGE_EMPTY and not foraged:
            foraged = True
            if chance(50):
                p.rations += 1
        face_hazards(p, rules, row, day, held_village)
        held_village = row == VILLAGE_EMPTY
        if row == RIVER:
            cross_river(p, rules)

        if not marching:
            rest(p, rules)
        suicides(p)
        if not p.present:
            return day
        if marching and place > river and die(6) >= 7 - (place - river):
            finish(p, ARRIVED)
            return day
        nightfall(p, rules, marching)
    finish(p, STRANDED)
    return AUGUST_15


@compiled
def play_games(rules: Rules, games: int) -> Column:
    """A row for each game, with the columns of RECORDED."""
    results = column(games * ROW)
    p = Platoon(rules.men)
    for row in range(0, games * ROW, ROW):
        results[row + DAYS] = break_out(p, rules)
        for man in range(1, p.size):
            results[row + p.fate[man]] += 1
        arrived = p.fate[OFFICER] == ARRIVED
        results[row + FACE] = p.face
        results[row + WIN] = int(p.face >= 0 and (arrived or p.died_in_deed))
        results[row + OFFICER_SURVIVES] = int(arrived)
    return results


class Sample(NamedTuple):
    metrics: dict[str, NDArray[np.float64]]  # a value for each game
    cpu_seconds: float


def play(setting: Setting, games: int, seed: int) -> Sample:
    rules = read_rules(setting)
    play_games(rules, 1)  # Numba compiles here, off the clock
    reseed(seed)
    began = time.process_time()
    results = play_games(rules, games)
    spent = time.process_time() - began
    table = np.array(results, dtype=np.float64).reshape(games, ROW)
    metrics = dict(zip(RECORDED, table.T, strict=True))
    return Sample({"survival": metrics["arrived"] / rules.men, **metrics}, spent)
