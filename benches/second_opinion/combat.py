"""What the enemy does: aircraft, guns, armour, patrols and guerrillas."""

from typing import NamedTuple

from backend import compiled
from dice import chance, die, volley
from platoon import (
    FIT,
    GONE,
    KILLED,
    OFFICER,
    WALKING_WOUNDED,
    Platoon,
    count,
    hit,
    leave_the_dead,
    remove,
)
from rules import POINT, Rules

BULLETS, FRAGMENTS = 35, 20  # the per cent of hits that kill
GREEN, NORMAL, VETERAN = 0.6, 1.0, 1.3
IN_WAIT, MEETING, AMBUSHED, NOTICED, AMBUSHING, LET_PASS = range(6)


class Enemy(NamedTuple):
    men: int
    brens: int
    grade: float
    break_share: int
    pursuing: bool  # lorried infantry, who give us no leave to break off


@compiled
def strike(p: Platoon, per_cent: float, deadly: int) -> None:
    state = p.state
    for man in range(p.size):
        if state[man] != GONE and chance(per_cent):
            hit(p, man, deadly)


@compiled
def air_attack(p: Platoon, rules: Rules, cover: bool) -> None:
    if not chance(50 if cover else 10):
        strike(p, (5 if cover else 10) * rules.lethality, FRAGMENTS)
        leave_the_dead(p, True)


@compiled
def shelling(p: Platoon, rules: Rules) -> None:
    state, energy = p.state, p.energy
    for man in range(p.size):
        if state[man] != GONE:
            too_tired_to_drop = state[man] <= WALKING_WOUNDED and energy[man] <= POINT
            if chance((15 if too_tired_to_drop else 5) * rules.lethality):
                hit(p, man, FRAGMENTS)
    leave_the_dead(p, True)


@compiled
def our_shots(p: Platoon) -> int:
    fit = count(p, FIT)
    shots = fit + count(p, WALKING_WOUNDED) // 2
    if fit:
        shots += (4 if p.lmg else 0) + (2 if p.launcher else 0)
    return shots


@compiled
def take_fire(p: Platoon, shots: int, per_cent: float) -> int:
    hits = volley(shots, per_cent)
    for _ in range(hits):
        if p.present:
            man = die(p.size) - 1
            while p.state[man] == GONE:
                man = die(p.size) - 1
            hit(p, man, BULLETS)
    return hits


@compiled
def breaking_point(men: int, share: int) -> int:
    return (men * share + 99) // 100


@compiled
def firefight(p: Platoon, rules: Rules, enemy: Enemy, posture: int, cover: bool) -> bool:
    """Returns whether we won."""
    our_aim = 6 * rules.lethality
    their_aim = 6 * rules.lethality * enemy.grade
    if cover or posture == AMBUSHED:
        our_aim /= 2
    if cover or posture in (AMBUSHING, NOTICED):
        their_aim /= 2
    our_limit = breaking_point(p.present, 25)
    their_limit = breaking_point(enemy.men, enemy.break_share)

    our_losses = their_losses = 0
    won = False
    for turn in range(20 if enemy.pursuing else 6):
        their_shots = enemy.men - their_losses + 4 * enemy.brens
        if turn > 0 or posture != AMBUSHED:
            their_losses += volley(our_shots(p), our_aim)
        if turn > 0 or posture != AMBUSHING:
            our_losses += take_fire(p, their_shots, their_aim)
        if their_losses >= their_limit:
            won = our_losses < our_limit
            break
        if our_losses >= our_limit or (rules.break_off and not enemy.pursuing):
            take_fire(p, enemy.men - their_losses + 4 * enemy.brens, their_aim)
            break
    leave_the_dead(p, won)
    return won


@compiled
def roll_posture() -> int:
    roll = die(100)
    return IN_WAIT if roll <= 30 else MEETING if roll <= 60 else AMBUSHED


@compiled
def settle_posture(rules: Rules, posture: int) -> int:
    if posture != IN_WAIT:
        return posture
    if chance(30):
        return NOTICED
    return LET_PASS if rules.slip_past else AMBUSHING


@compiled
def meet_guerrillas(p: Platoon, rules: Rules, cover: bool, held_village: bool) -> None:
    men = die(10) + die(10) + die(10)
    posture = IN_WAIT if held_village else roll_posture()
    if rules.talk and posture != AMBUSHED:
        if chance(50 + 5 * max(0, count(p, FIT) - men)):
            if chance(75):
                p.rations += 1
            return
        posture = MEETING
    posture = settle_posture(rules, posture)
    if posture != LET_PASS:
        grade = 0.70 * GREEN + 0.25 * NORMAL + 0.05 * VETERAN
        firefight(p, rules, Enemy(men, 0, grade, 10, False), posture, cover)


@compiled
def infantry(men: int, pursuing: bool) -> Enemy:
    veterans = min(die(10), men)
    green = min(die(6), men - veterans)
    grade = (veterans * VETERAN + green * GREEN + (men - veterans - green) * NORMAL) / men
    return Enemy(men, men // 10, grade, 20, pursuing)


@compiled
def fight_infantry(p: Platoon, rules: Rules, enemy: Enemy, posture: int, cover: bool) -> None:
    if firefight(p, rules, enemy, posture, cover):
        p.rations += 1
        return
    if chance(20):
        shelling(p, rules)
    if chance(10):
        air_attack(p, rules, cover)


@compiled
def meet_patrol(p: Platoon, rules: Rules, cover: bool) -> None:
    posture = settle_posture(rules, roll_posture())
    if posture != LET_PASS:
        men = die(10) + die(10) + die(10) + die(10)
        fight_infantry(p, rules, infantry(men, False), posture, cover)


@compiled
def armour_fire(p: Platoon, rules: Rules, caught_crossing: bool) -> None:
    strike(p, (20 if caught_crossing else 8) * rules.lethality, BULLETS)
    leave_the_dead(p, False)


@compiled
def attack_armour(p: Platoon, rules: Rules) -> None:
    p.grenades -= 1
    knocked_out = chance(25)
    if chance(50):
        remove(p, OFFICER, KILLED)
        p.died_in_deed = knocked_out
    if knocked_out:
        p.face += 10
    else:
        armour_fire(p, rules, True)


@compiled
def meet_armour(p: Platoon, rules: Rules, cover: bool) -> None:
    when = die(100)
    if when <= 10:
        if rules.attack_armour and p.grenades and p.state[OFFICER] <= WALKING_WOUNDED:
            attack_armour(p, rules)
    elif when <= 50:
        armour_fire(p, rules, True)
    elif chance(50):
        armour_fire(p, rules, False)
        support = die(100)
        if support > 60:
            posture = AMBUSHING if die(6) >= 4 else MEETING
            fight_infantry(p, rules, infantry(30, True), posture, cover)
        elif support > 30:
            shelling(p, rules)
