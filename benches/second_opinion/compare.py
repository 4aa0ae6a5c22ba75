"""Compare playtest's Sittang with a second implementation in Python, and time them side by side.

Exits 1 if they disagree beyond chance, and 2 if the comparison could not be made.
"""

import argparse
import json
import multiprocessing
import os
import resource
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from math import copysign, hypot, inf, sqrt
from pathlib import Path
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from backend import PLAIN
from checks import check
from rules import Setting
from settings import SETTINGS
from sittang import RECORDED, Sample, play

Estimate = dict[str, float]

FALSE_ALARMS = 0.001  # the chance that two correct programs fail the whole comparison
Z_95 = NormalDist().inv_cdf(0.975)
METRICS = len(RECORDED) + 1  # and survival
TIMED = SETTINGS["sakurai"]


class PlaytestError(Exception):
    pass


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def play_rust(playtest: Path, setting: Setting, games: int, seed: int) -> dict[str, Estimate]:
    command = [str(playtest), "run", "sittang", "--games", str(games), "--seed", str(seed)]
    command += ["--threads", "1", "--json", "--quiet"]
    for key, value in setting.items():
        command += ["--set", f"{key}={value}"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise PlaytestError(f"{playtest} exited {done.returncode}:\n{done.stderr}")
    report = json.loads(done.stdout)
    if report["games"] != games:
        raise PlaytestError(f"{playtest} played {report['games']} games, not {games}")
    metrics: dict[str, Estimate] = report["metrics"]
    return metrics


def start_cpython() -> ProcessPoolExecutor:
    """A fresh interpreter, which imports the game without Numba."""
    os.environ[PLAIN] = "1"
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


def standard_errors(values: NDArray[np.float64], rust: Estimate) -> tuple[float, float]:
    return float(values.std()) / sqrt(len(values)), (rust["high"] - rust["low"]) / (2 * Z_95)


def z_score(values: NDArray[np.float64], rust: Estimate) -> float:
    """Both sides play as many games, which keeps this cautious when an outcome is rare."""
    gap = rust["mean"] - float(values.mean())
    if abs(gap) < 1e-9:
        return 0.0
    error = hypot(*standard_errors(values, rust))
    return gap / error if error else copysign(inf, gap)


def interval_is_fair(values: NDArray[np.float64], rust: Estimate) -> bool:
    """Too wide an interval would hide a disagreement. Rare outcomes are too noisy to judge."""
    if np.count_nonzero(values != np.median(values)) < 2000:
        return True
    ours, theirs = standard_errors(values, rust)
    return ours / 1.5 <= theirs <= ours * 1.5


def agree(label: str, sample: Sample, rust: dict[str, Estimate], limit: float) -> bool:
    scores = {name: z_score(values, rust[name]) for name, values in sample.metrics.items()}
    faults = []
    for name, values in sample.metrics.items():
        if not abs(scores[name]) <= limit:
            means = f"Python {values.mean():.5f}, Rust {rust[name]['mean']:.5f}"
            faults.append(f"{name}: {means}, z = {scores[name]:+.1f}")
        elif not interval_is_fair(values, rust[name]):
            ours, theirs = standard_errors(values, rust[name])
            faults.append(f"{name}: standard error in Python {ours:.3g}, in Rust {theirs:.3g}")
    worst = max(scores, key=lambda name: abs(scores[name]))
    survival = f"{sample.metrics['survival'].mean():8.4f}{rust['survival']['mean']:8.4f}"
    verdict = "DISAGREE" if faults else "ok"
    print(f"{label:28}{survival}{scores[worst]:+9.2f} {worst:17}{verdict}", flush=True)
    for fault in faults:
        print(f"    {fault}")
    return not faults


def compare(options: argparse.Namespace, cpython: ProcessPoolExecutor | None) -> bool:
    names = [options.only] if options.only else list(SETTINGS)
    tests = len(names) * METRICS * (2 if cpython else 1)
    limit = NormalDist().inv_cdf(1 - FALSE_ALARMS / tests / 2)
    few = max(1, options.games // 50)
    played = f"{options.games:,} games a setting" + (f" ({few:,} in CPython)" if cpython else "")
    print(f"{played}; {tests} comparisons, each failing past |z| = {limit:.2f}")
    print(f"{'survival in':>28}{'Python':>8}{'Rust':>8}{'worst z':>9}")
    passed = True
    for name in names:
        setting, seed = SETTINGS[name], options.seed + list(SETTINGS).index(name)
        rust = play_rust(options.playtest, setting, options.games, seed)
        passed &= agree(name, play(setting, options.games, seed), rust, limit)
        if cpython:
            rust = play_rust(options.playtest, setting, few, seed)
            sample = cpython.submit(play, setting, few, seed).result()
            passed &= agree("  in CPython", sample, rust, limit)
    print("The two agree." if passed else "The two DISAGREE beyond chance.")
    return passed


def race(options: argparse.Namespace, cpython: ProcessPoolExecutor | None) -> None:
    games, speeds = options.games, {}
    if cpython:
        few = max(1, games // 10)
        speeds["CPython"] = (
            few / cpython.submit(play, TIMED, few, options.seed).result().cpu_seconds
        )
    speeds["Numba"] = games / play(TIMED, games, options.seed).cpu_seconds
    before = children_cpu()
    play_rust(options.playtest, TIMED, games * 10, options.seed)
    speeds["Rust"] = games * 10 / (children_cpu() - before)
    print("\nGames a CPU second on Sakurai's row, on one thread.")
    print("Numba's compiling is left out; playtest's start-up and statistics are counted.")
    for name, speed in speeds.items():
        ratio = "" if name == "Rust" else f"   Rust is {speeds['Rust'] / speed:,.1f} times as fast"
        print(f"{name:8}{speed:12,.0f}{ratio}")


def read_options() -> argparse.Namespace:
    built = Path(__file__).resolve().parents[2] / "target/release/playtest"
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--quick", action="store_true", help="fewer games, and no CPython")
    add("--check", action="store_true", help="only check the Python against known figures")
    add("--playtest", type=Path, default=built, metavar="PATH", help="the program to compare")
    add("--games", type=int, metavar="N", help="for each setting (200000, or 20000 if quick)")
    add("--only", choices=SETTINGS, metavar="NAME", help="one setting, untimed: %(choices)s")
    add("--seed", type=int, default=1945, metavar="N")
    options = parser.parse_args()
    if options.games is None:
        options.games = 20_000 if options.quick else 200_000
    if not 1000 <= options.games <= 5_000_000:
        parser.error("--games must be from 1000 to 5000000")
    if not 0 <= options.seed < 2**31:
        parser.error(f"--seed must be from 0 to {2**31 - 1}")
    options.playtest = options.playtest.resolve()
    if not options.check and not options.playtest.is_file():
        parser.error(f"no program at {options.playtest}: run `cargo build --release` first")
    return options


def main() -> int:
    options = read_options()
    if options.check:
        return 0 if check(options.games, options.seed) else 1
    cpython = None if options.quick else start_cpython()
    try:
        passed = compare(options, cpython)
        if not options.only:
            print("\nThe Python against known figures:")
            passed &= check(min(options.games, 40_000), options.seed)
            race(options, cpython)
    except (PlaytestError, OSError, json.JSONDecodeError, KeyError) as error:
        print(f"Could not compare ({type(error).__name__}): {error}", file=sys.stderr)
        return 2
    finally:
        if cpython:
            cpython.shutdown()
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
