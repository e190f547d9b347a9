#!/usr/bin/python3
"""Gives `shunt sweep` and Optuna's TPE the same number of solver runs, and
scores their winners on cases that neither saw. Needs python3-optuna.

    tools/bench/tuning.py PROBLEM [REPEATS]
"""

import json
import math
import shlex
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import optuna

SHUNT = Path(__file__).resolve().parents[2] / "build/release/shunt"
RUNS = 300


@dataclass
class Problem:
    generate: str
    strategy: str
    work: int
    # Each parameter's low end, high end and default. All are log ranges.
    ranges: dict[str, tuple[float, float, float]]
    # The lab sees only an outside command, and a scorer that reads its count.
    custom: bool = False

    def limits(self, seed: int) -> list[str]:
        return f"--work-limit {self.work} --threads 1 --seed {seed}".split()

    def spec(self, values: dict[str, float]) -> str:
        pairs = (f"{name}={value:.4g}" for name, value in values.items())
        return f"{self.strategy}:{','.join(pairs)}"


PROBLEMS = {
    "piecemover": Problem(
        "piecemover --size 30", "anneal", 2000,
        {"first_temperature": (0.01, 10.0, 1),
         "last_temperature": (0.1, 30.0, 1),
         "extra_routes": (0.05, 10.0, 1), "layout_time": (0.05, 4.0, 1)}),
    # A command's defaults are the middles of its ranges.
    "custom": Problem(
        "piecemover --size 30", "anneal", 2000,
        {"first_temperature": (0.01, 100.0, 1),
         "last_temperature": (0.02, 50.0, 1),
         "extra_routes": (0.1, 10.0, 1), "layout_time": (0.25, 4.0, 1)},
        custom=True),
    "straightline": Problem(
        "straightline --size 14 --colours 10 --turns 60", "beam", 6000,
        {"width": (1, 4096, 64), "branch": (1, 64, 6)}),
}


def shunt(*arguments: object) -> list[dict[str, Any]]:
    command = [str(word) for word in (SHUNT, *arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode not in (0, 4):
        sys.exit(done.stderr)
    return [json.loads(line) for line in done.stdout.splitlines()]


def loss(problem: Problem, spec: str, cases: list[Path], seed: int) -> float:
    """The mean log of the moves, with a failure as 100."""
    results = shunt("solve", "--json", "--strategy", spec, *cases,
                    *problem.limits(seed))
    return statistics.mean(math.log(run["moves"] or 100) for run in results)


def by_sweep(problem: Problem, folder: Path, seed: int) -> str:
    ranges = [f"--param={name}={low}..{high}:log"
              for name, (low, high, _) in problem.ranges.items()]
    solver = ["--strategy", problem.strategy, *problem.limits(seed)]
    if problem.custom:
        holes = ",".join(f"{name}={{{name}}}" for name in problem.ranges)
        command = shlex.join([str(SHUNT), "solve", "-", *problem.limits(seed),
                              "--strategy", f"{problem.strategy}:{holes}"])
        solver = ["--strategy", f"exec:{command}", "--seed", str(seed),
                  "--game", "custom", "--minimise",
                  "--scorer", "sh -c 'read moves; echo Score = $moves'"]
    found = shunt("sweep", "--json", "--cases", folder, "--runs", RUNS,
                  *solver, *ranges, "--out", f"{folder}-runs")
    return shlex.split(found[0]["best"])[-1]


def by_optuna(problem: Problem, cases: list[Path], seed: int) -> str:
    def objective(trial: optuna.Trial) -> float:
        for name, (low, high, _) in problem.ranges.items():
            if isinstance(low, int):
                trial.suggest_int(name, low, int(high), log=True)
            else:
                trial.suggest_float(name, low, high, log=True)
        return loss(problem, problem.spec(trial.params), cases, seed)

    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    study.enqueue_trial({k: ends[2] for k, ends in problem.ranges.items()})
    study.optimize(objective, n_trials=RUNS // len(cases))
    return problem.spec(study.best_params)


def main(problem: Problem, repeats: int, scratch: Path) -> None:
    def generate(first: int, count: int) -> list[Path]:
        folder = scratch / str(first)
        shunt("generate", *problem.generate.split(), "-o", folder,
              "--seeds", f"{first}..{first + count - 1}")
        return sorted(folder.iterdir())

    unseen = generate(100_000, 200)
    defaults = loss(problem, problem.strategy, unseen, 1)
    changes: dict[str, list[float]] = {}
    for seed in range(1, repeats + 1):
        cases = generate(1000 * seed, 90)
        winners = {"sweep": by_sweep(problem, cases[0].parent, seed)}
        for count in (3, 10):
            name = f"TPE, {count} cases a trial"
            winners[name] = by_optuna(problem, cases[:count], seed)
        for name, spec in winners.items():
            change = loss(problem, spec, unseen, 1) - defaults
            changes.setdefault(name, []).append(100 * math.expm1(change))
    for name, values in changes.items():
        error = statistics.stdev(values) / math.sqrt(repeats)
        print(f"{name:22} {statistics.mean(values):+.2f}% moves against the"
              f" defaults (standard error {error:.2f})")


if __name__ == "__main__":
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    with tempfile.TemporaryDirectory() as name:
        repeats = int(sys.argv[2]) if len(sys.argv) > 2 else 8
        main(PROBLEMS[sys.argv[1]], repeats, Path(name))
