"""The numbers and the policy of one game, read from the same keys that `playtest --set` takes."""

import re
from decimal import Decimal

from backend import Column, column, record

Setting = dict[str, str]

POINT = 100  # energy is held in hundredths
UNREACHED = 10**9  # a threshold that stands for "always" or "never"

YOMAS, PADDY_DAY, PADDY_NIGHT, VILLAGE_EMPTY, VILLAGE_OCCUPIED = range(5)
SCRUB, CHAUNG, ROAD, RIVER, FAR_BANK = range(5, 10)
AIR, ARTILLERY, ARMOUR, PATROL, GUERRILLAS, RISE = range(6)
HOARD, EVEN, BEARERS = range(3)

HAZARDS = ("air", "artillery", "armour", "patrol", "guerrillas", "rise")
WIDTH = len(HAZARDS)
TABLE = {
    "yomas": (10, 0, 0, 0, 20, 0),
    "paddy_day": (70, 10, 0, 0, 0, 0),
    "paddy_night": (0, 20, 0, 0, 0, 0),
    "village_empty": (50, 50, 0, 0, 0, 0),
    "village_occupied": (0, 0, 0, 0, 100, 0),
    "scrub": (10, 40, 0, 20, 30, 0),
    "chaung": (40, 40, 0, 40, 40, 0),
    "road": (0, 0, 30, 30, 0, 5),
    "river": (0, 0, 0, 0, 30, 5),
    "far_bank": (0, 0, 0, 0, 0, 0),
}
TERRAIN = {
    "Y": YOMAS,
    "P": PADDY_DAY,
    "V": VILLAGE_EMPTY,
    "T": SCRUB,
    "C": CHAUNG,
    "R": ROAD,
    "S": RIVER,
}


@record
class Rules:
    hexes: Column  # the usual hazard row of each hex, west to east
    hazards: Column  # the table, row after row
    men: int
    start: int
    lethality: float  # 1 leaves the chances of being hit as they are
    share: int
    take_launcher: bool
    night: bool
    talk: bool
    slip_past: bool
    break_off: bool
    attack_armour: bool
    burn_above: int  # the officer's energy
    rest_below: int  # the men's mean energy
    rest_hungry: bool  # rest even with no ration to eat
    carry_from: int  # fit men

    def __init__(self, length: int, cells: int) -> None:
        self.hexes = column(length)
        self.hazards = column(cells)


def threshold(text: str, prefix: str, unit: int, always: int) -> int:
    """Read `always`, `never` or the one shape of condition that a decision has here."""
    if text in ("always", "never"):
        return always if text == "always" else -always
    found = re.fullmatch(re.escape(prefix) + r" (\d+(\.\d\d?)?)", text)
    if not found:
        raise ValueError(f"expected always, never or '{prefix} N', not '{text}'")
    return exactly(found[1], unit)


def exactly(text: str, unit: int) -> int:
    value = Decimal(text) * unit
    if value != int(value):
        raise ValueError(f"{text} is finer than 1/{unit}")
    return int(value)


def read_rules(setting: Setting) -> Rules:
    unread = dict(setting)
    letters = unread.pop("map.grid").split()
    if letters.count("S") != 1 or letters[-1] != "S" or unread.pop("policy.route") != "shortest":
        raise ValueError("only the shortest route along one row that ends in S is played here")

    rules = Rules(len(letters), len(TABLE) * WIDTH)
    for place, letter in enumerate(letters):
        rules.hexes[place] = TERRAIN[letter]
    for row, (name, cells) in enumerate(TABLE.items()):
        for hazard, cell in enumerate(cells):
            key = f"hazards.{name}.{HAZARDS[hazard]}"
            rules.hazards[row * WIDTH + hazard] = int(unread.pop(key, cell))
    rules.men = int(unread.pop("force.men", "34"))
    rules.start = exactly(unread.pop("energy.start", "20"), POINT)
    rules.lethality = float(unread.pop("combat.lethality", "100")) / 100
    rules.share = {"hoard": HOARD, "even": EVEN, "bearers": BEARERS}[unread.pop("policy.share")]

    for switch in ("take_launcher", "night", "talk", "slip_past", "break_off", "attack_armour"):
        setattr(
            rules, switch, {"always": True, "never": False}[unread.pop(f"policy.when.{switch}")]
        )
    burn, rest, carry = (unread.pop(f"policy.when.{name}") for name in ("burn", "rest", "carry"))
    rules.burn_above = threshold(burn, "officer_energy >", POINT, always=-UNREACHED)
    rules.rest_below = threshold(rest, "rations > 0 and mean_energy <", POINT, always=UNREACHED)
    rules.rest_hungry = rest == "always"
    rules.carry_from = threshold(carry, "fit_men >=", 1, always=-UNREACHED)

    if unread:
        raise ValueError(f"not played here: {', '.join(unread)}")
    return rules
