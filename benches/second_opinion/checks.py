"""The Python against figures found another way, before it is trusted to judge the Rust."""

from math import sqrt
from typing import NamedTuple

from rules import Setting
from settings import LONG_PADDY, NO_HAZARDS, SAKURAI, setting
from sittang import play

LIMIT = 4.0  # standard errors


class Known(NamedTuple):
    name: str
    setting: Setting
    figures: dict[str, float]
    last_digits: dict[str, float] | None = None  # only a simulated, rounded figure has them


def only(row: str, hazard: str, lethality: int = 100) -> Setting:
    return NO_HAZARDS | {f"hazards.{row}.{hazard}": "100", "combat.lethality": str(lethality)}


def simulated(name: str, game: Setting, survival: str, drowned: str, face: str) -> Known:
    """A row of the table that comes with the rules, from 40,000 games of another program."""
    printed = {"survival": survival, "drowned": drowned, "face": face}
    figures = {metric: float(text) for metric, text in printed.items()}
    digits = {metric: 10.0 ** -len(text.partition(".")[2]) for metric, text in printed.items()}
    return Known(name, game, figures, digits)


KNOWN = [
    Known("link-up", setting("Y S", "even", NO_HAZARDS), {"days": 2 + 899 / 324, "face": 9}),
    Known(
        "score of 5.5",
        setting("Y Y Y Y P P P P P R P P S", "hoard", NO_HAZARDS),
        {"drowned": 34 / 6},
    ),
    Known("one shelling", setting("C S", "even", only("chaung", "artillery")), {"killed": 0.34}),
    Known("bombs in the open", setting("C S", "even", only("chaung", "air")), {"killed": 0.612}),
    Known("bombs in cover", setting("Y S", "even", only("yomas", "air", 200)), {"killed": 0.34}),
    Known(
        "attack on armour",
        setting("R S", "even", only("road", "armour", 0), attack_armour="always"),
        {"officer_survives": 0.95, "win": 0.9625, "face": 0.95 * 9 + 0.025 * 10},
    ),
    simulated("Sakurai's row", setting(SAKURAI, "even"), "0.82", "0.05", "8.3"),
    simulated("long paddy", setting(LONG_PADDY, "even"), "0.36", "10.8", "-4.5"),
    simulated(
        "long paddy, burning", setting(LONG_PADDY, "even", burn="always"), "0.89", "0.2", "22.9"
    ),
]


def check(games: int, seed: int) -> bool:
    passed = True
    for known in KNOWN:
        sample = play(known.setting, games, seed)
        for metric, figure in known.figures.items():
            values = sample.metrics[metric]
            mean, spread = float(values.mean()), float(values.std())
            slack = LIMIT * spread / sqrt(games)
            if known.last_digits:
                slack = (
                    LIMIT * spread * sqrt(1 / games + 1 / 40_000) + known.last_digits[metric] / 2
                )
            agrees = abs(mean - figure) <= slack
            passed &= agrees
            verdict = "ok" if agrees else "WRONG"
            print(f"{known.name:20} {metric:17}{mean:9.4f}  expected {figure:8.4f}  {verdict}")
    return passed
