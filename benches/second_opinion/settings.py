"""The games on which the two implementations must agree, chosen to reach every rule."""

from rules import HAZARDS, TABLE, Setting

SAKURAI = "Y Y Y Y T P V P P R P C S"
LONG_PADDY = "Y Y Y Y P P P P P R P P P S"
VILLAGES = "Y V V V T V V P V V R V S"

DECISIONS = {
    "take_launcher": "always",
    "night": "always",
    "rest": "never",
    "burn": "never",
    "carry": "always",
    "talk": "always",
    "slip_past": "always",
    "break_off": "never",
    "attack_armour": "never",
}
NO_HAZARDS = {f"hazards.{row}.{hazard}": "0" for row in TABLE for hazard in HAZARDS}


def setting(grid: str, share: str, numbers: Setting | None = None, **when: str) -> Setting:
    """Every part of the policy is spelt out, so that playtest's own default plays no part."""
    policy = {f"policy.when.{name}": rule for name, rule in (DECISIONS | when).items()}
    fixed = {"map.grid": grid, "policy.route": "shortest", "policy.share": share}
    return fixed | policy | (numbers or {})


def rest_below(energy: int) -> str:
    return f"rations > 0 and mean_energy < {energy}"


SETTINGS = {
    "sakurai": setting(SAKURAI, "even"),
    "careful": setting(
        SAKURAI, "hoard", burn="officer_energy > 12", rest=rest_below(6), carry="fit_men >= 12"
    ),
    "paddy-even": setting(LONG_PADDY, "even"),
    "paddy-hoard": setting(LONG_PADDY, "hoard"),
    "paddy-bearers": setting(LONG_PADDY, "bearers", burn="officer_energy > 12"),
    "paddy-burn": setting(LONG_PADDY, "even", burn="always"),
    "day-marches": setting(LONG_PADDY, "bearers", night="never", take_launcher="never"),
    "hunger-alone": setting(LONG_PADDY, "hoard", NO_HAZARDS | {"energy.start": "17.3"}),
    "starving": setting(SAKURAI, "hoard", {"energy.start": "12"}, burn="always"),
    "starving-even": setting(SAKURAI, "even", {"energy.start": "13.5"}, burn="always"),
    "starving-bearers": setting(
        SAKURAI, "bearers", {"energy.start": "14"}, burn="officer_energy > 4", rest=rest_below(3)
    ),
    "lethal": setting(SAKURAI, "hoard", {"combat.lethality": "300"}, burn="always"),
    "one-man": setting(SAKURAI, "even", {"force.men": "1"}, burn="officer_energy > 15"),
    "five-men": setting(SAKURAI, "bearers", {"force.men": "5", "combat.lethality": "200"}),
    "63-men": setting(LONG_PADDY, "hoard", {"force.men": "63"}, burn="always"),
    "never-carry": setting(SAKURAI, "hoard", carry="never"),
    "carry-while-strong": setting(LONG_PADDY, "even", carry="fit_men >= 28", night="never"),
    "fight-everything": setting("Y T C T V C R C S", "even", talk="never", slip_past="never"),
    "break-off": setting("Y T C T V R R C S", "hoard", talk="never", break_off="always"),
    "attack-armour": setting(
        "Y " + "R " * 11 + "S",
        "even",
        {"hazards.road.armour": "100", "hazards.road.patrol": "0", "combat.lethality": "20"},
        attack_armour="always",
    ),
    "lorries": setting("R R R S", "hoard", {"hazards.road.armour": "100"}, break_off="always"),
    "resting": setting(SAKURAI, "even", burn="officer_energy > 8", rest=rest_below(25)),
    "villages": setting(VILLAGES, "hoard", {"energy.start": "15"}, rest=rest_below(14)),
    "village-ambush": setting(
        VILLAGES, "bearers", rest=rest_below(19), talk="never", slip_past="never"
    ),
    "sit-tight": setting("V S", "even", rest="always", talk="never"),
    "stranded": setting("Y " * 24 + "P R P S", "even", {"energy.start": "36"}, rest=rest_below(9)),
    "hot-far-bank": setting(
        "Y Y Y Y Y Y V P R P S",
        "hoard",
        {f"hazards.far_bank.{hazard}": "10" for hazard in HAZARDS},
        rest=rest_below(8),
    ),
}
