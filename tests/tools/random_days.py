#!/usr/bin/env python3
"""Plays random days of a contest, and checks the lab after every step.

    tests/tools/random_days.py PROGRAM FIRST_SEED LAST_SEED [DAYS_AT_ONCE]

A day edits the solver and the scorer, and compares, sweeps and shards on
changing sets of cases. Experiments overlap, and are killed and resumed. Each
value ends in digits that tell which edit of the solver made the answer and
which rules scored it, so the truth about every run can be read from the run.
Now and then an experiment names another measure, which the folder must keep.
"""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

STEPS = 7

# Each tool first notes that it has begun. When the fuse has burnt down, the
# tool sends its signal to the lab, which is the parent of its supervisor.
PRELUDE = """#!/bin/sh
echo {tool} >>../trace
if [ -s ../fuse ] && read -r left signal <../fuse; then
  echo $((left - 1)) $signal >../fuse
  if [ $left = 0 ]; then
    read -r _ _ _ lab _ </proc/$PPID/stat
    kill -$signal $lab
    exec sleep 60
  fi
fi
"""
ANSWER = "echo $(((level + $1 * edit % 7 + $2) * 1000 + edit))\n"
# The scorer's rules are in a file that its command does not name, and it works
# in a subfolder that all of its runs would share.
SCORER = """. ./rules
read -r answer
echo $answer >out/answer
read -r answer <out/answer
echo Score = $answer$rules
"""


class Fault(Exception):
    """Something that should be true is not."""


def expect(holds: bool, claim: str, *evidence: object) -> None:
    if not holds:
        raise Fault(f"expected that {claim}: {evidence}")


@dataclass(frozen=True)
class Run:
    case: str
    value: int
    seconds: float = field(default=0, compare=False)

    @property
    def edit(self) -> int:
        return self.value // 10 % 1000

    @property
    def rules(self) -> int:
        return self.value % 10


def clearly_beats(winner: list[Run], loser: list[Run], measure: str) -> bool:
    """Whether it wins so many shared cases by so much that any test agrees."""
    def lead(own: Run, other: Run) -> float:
        if measure == "time":
            return other.seconds - own.seconds
        return (own.value - other.value) / (
            1 if measure == "total" else own.value)

    theirs = {run.case: run for run in loser}
    leads = [lead(run, theirs[run.case])
             for run in winner if run.case in theirs]
    return len(leads) >= 6 and min(leads) > max(max(leads) / 2, 0)


class Day:
    def __init__(self, program: str, seed: int, root: Path) -> None:
        self.program = program
        self.random = random.Random(seed)
        self.root = root
        self.work = root / "work"
        (self.work / "out").mkdir(parents=True)
        self.story: list[str] = []
        self.style = self.random.choice(["own folder", "in place", "helper"])
        self.names = self.random.choice([["a"], ["a", "b"]])
        self.edit = 0
        self.rules = 1
        self.measure = "value"
        self.listed: list[Run] = []
        # These are by a version's label.
        self.runs: dict[str, list[Run]] = {}
        self.best: set[str] = set()
        self.script("make", "build", 'cp source "$1/main"\n')
        self.script("score", "scorer", SCORER)
        (self.work / "rules").write_text("rules=1\n")
        self.edit_solver()

    def script(self, name: str, tool: str, body: str) -> None:
        # Another day's fork may hold a file open for a moment, and the kernel
        # would not run it meanwhile. So a process of its own writes it.
        subprocess.run(["sh", "-c", 'cat >"$0" && chmod +x "$0"', name],
                       input=PRELUDE.format(tool=tool) + body, text=True,
                       cwd=self.work, check=True)

    def edit_solver(self) -> None:
        self.edit += 1
        level = self.random.choice([500, 1000, 1001, 1100, 2000])
        values = f"level={level} edit={self.edit}\n"
        self.story.append(f"edit the solver: {values.strip()}")
        if self.style == "helper":
            (self.work / "helper").write_text(values)
            self.script("main", "solver", ". ./helper\n" + ANSWER)
        else:
            self.script("source", "solver", values + ANSWER)

    def edit_scorer(self) -> None:
        if self.random.random() < 0.3:
            self.story.append("add a comment to the scorer")
            self.script("score", "scorer", SCORER + f"# {len(self.story)}\n")
        else:
            self.rules = self.random.randint(1, 3)
            self.story.append(f"change the scorer's rules to {self.rules}")
            (self.work / "rules").write_text(f"rules={self.rules}\n")

    def start(self, *words: str) -> "subprocess.Popen[str]":
        return subprocess.Popen([self.program, *words], cwd=self.work,
                                text=True, stdout=subprocess.PIPE,
                                stderr=subprocess.PIPE)

    def finish(self, lab: "subprocess.Popen[str]") -> str:
        output, errors = lab.communicate(timeout=300)
        expect(lab.returncode == 0, "it succeeds", lab.args, errors)
        return output

    def ask(self, *words: str) -> Any:
        return json.loads(self.finish(self.start(*words, "--json")))

    def begin(self, words: list[str]) -> "subprocess.Popen[str]":
        self.story.append(" ".join(words))
        return self.start(*words)

    def command(self, verb: str, strategies: list[str],
                may_rank: bool = True) -> list[str]:
        first = self.random.choice([1, 1, 1, 5, 21])
        count = self.random.choice([2, 6, 6, 7, 15])
        folder = "{build}" if self.style == "own folder" else "."
        build = [] if self.style == "helper" else [f"--build=./make {folder}"]
        rank_by = []
        if may_rank and self.random.random() < 0.3:
            self.measure = self.random.choice(["value", "total", "time"])
            rank_by = ["--rank-by", self.measure]
        return [verb, *rank_by, "--json", "--game", "custom", "--maximise",
                "--out", "../runs", "--scorer", "./score", *build,
                "--seeds", f"{first}..{first + count - 1}",
                "--strategy", *strategies]

    def spec(self, argument: object) -> str:
        folder = "{build}" if self.style == "own folder" else "."
        return f"exec:{folder}/main {{case_seed}} {argument}"

    def comparison(self) -> list[str]:
        return self.command("compare", [
            f"{name}={self.spec(place)}"
            for place, name in enumerate(self.names)])

    def trace(self) -> list[str]:
        path = self.root / "trace"
        return path.read_text().split() if path.exists() else []

    def run(self, words: list[str]) -> Any:
        """Runs an experiment to its end, perhaps with a kill on the way."""
        if self.random.random() < 0.6:
            jobs = self.random.choice(["1", "3"])
            return json.loads(self.finish(self.begin([*words, "--jobs",
                                                      jobs])))
        fuse = (f"{self.random.choice([0, 1, 2, 4, 5, 8, 9, 10, 14])} "
                f"{self.random.choice(['TERM', 'KILL'])}\n")
        self.story.append(f"light the fuse: {fuse.strip()}")
        (self.root / "trace").write_text("")
        (self.root / "fuse").write_text(fuse)
        before = len(self.listed)
        lab = self.begin([*words, "--jobs", "1"])
        output, errors = lab.communicate(timeout=300)
        (self.root / "fuse").unlink()
        if lab.returncode == 0:
            return json.loads(output)
        expect(lab.returncode in (4, -9), "the signal ended it", errors)
        self.check_folder()
        tools = self.trace()
        expect(len(self.listed) - before >= tools.count("solver") - 1,
               "only the run in hand is lost", tools)
        # A shard asks the scorer before it plans, and may have been stopped.
        has_begun = ("--shard" not in words or "--resume" in errors
                     or set(tools) != {"scorer"})
        again = [*words, "--resume"] if has_begun else words
        return json.loads(self.finish(self.begin(again)))

    def check_made_by(self, edit: int, found: Any) -> None:
        key = {"value": "score", "total": "total", "time": "par2"}
        figures = [row[key[found["rank_by"]]] for row in found["strategies"]]
        expect(figures == sorted(figures, reverse=found["rank_by"] != "time"),
               "the measure decides the order", found)
        for row in found["strategies"]:
            label = f"{row['name']}@{row['version']}"
            expect(row["runs"] == found["cases"] and row["failures"] == 0,
                   "every case has its run", row)
            own = self.runs[label]
            seconds = sum(run.seconds for run in own)
            expect(row["total"] == sum(run.value for run in own)
                   and abs(row["par2"] * len(own) - seconds) < 1e-6,
                   "the total and PAR2 are those of the runs", row, own)
            expect({(run.edit, run.rules) for run in self.runs[label]}
                   == {(edit, self.rules)},
                   f"{label} is edit {edit} by rules {self.rules}",
                   self.runs[label])

    def compare(self) -> None:
        words = self.comparison()
        if "--rank-by" in words and self.runs:
            self.check_history("--rank-by", self.measure)
        earlier = {label for label in self.best
                   if self.runs[label][0].rules == self.rules}
        found = self.run(words)
        expect(found["rank_by"] == self.measure, "the measure is kept", found)
        self.check_folder()
        self.check_made_by(self.edit, found)
        reported = {(row["name"], row["version"]): row["against_best"]
                    for row in self.ask("report", "../runs")["strategies"]}
        for row in found["strategies"]:
            named = {row["against_best"]["label"]} if row["against_best"] \
                else set()
            expect(named == {label for label in earlier
                             if label.startswith(row["name"])},
                   "compare names the best that history did", named, earlier)
            expect(reported[row["name"], row["version"]]
                   == row["against_best"], "report agrees with compare",
                   reported, row)

    def compare_in_shards(self) -> None:
        words = self.comparison()
        shards = [[*words, "--shard", shard]
                  for shard in self.random.sample(["1/2", "2/2"], 2)]
        if self.random.random() < 0.5:
            for lab in [self.begin(shard) for shard in shards]:
                self.finish(lab)
        else:
            for shard in shards:
                self.run(shard)
                self.check_folder()
        found = json.loads(self.finish(self.begin([*words, "--resume"])))
        expect(found["reused"] == found["cases"] * len(self.names),
               "the shards made one whole version", found)
        self.check_folder()
        self.check_made_by(self.edit, found)

    def compare_twice_at_once(self) -> None:
        (self.root / "trace").write_text("")
        first_edit = self.edit
        first = self.begin(self.comparison())
        while "solver" not in self.trace() and first.poll() is None:
            time.sleep(0.002)
        if self.style != "helper":
            self.edit_solver()
        second = self.begin(self.comparison())
        found = [json.loads(self.finish(lab)) for lab in (first, second)]
        self.check_folder()
        self.check_made_by(first_edit, found[0])
        self.check_made_by(self.edit, found[1])

    def run_old_version_on_other_cases(self) -> None:
        if not self.runs:
            return
        label = self.random.choice(sorted(self.runs))
        lab = self.begin(self.command("compare", [label], may_rank=False))
        errors = lab.communicate(timeout=300)[1]
        is_comparable = self.runs[label][0].rules == self.rules
        expect(lab.returncode == (0 if is_comparable else 2),
               "it is refused exactly if its rules were others", errors)
        self.check_folder()

    def sweep(self) -> None:
        found = self.run([*self.command("sweep", [self.spec("{x}")]),
                          "--param", "x=0,50"])
        self.check_folder()
        newest = max((label for label in self.logged() if label[0] == "@"),
                     key=lambda label: int(label[1:]))
        expect(found["finished"] and {
            (run.edit, run.rules) for run in self.logged()[newest]
        } == {(self.edit, self.rules)}, "the sweep is of the present solver")

    def logged(self) -> dict[str, list[Run]]:
        """The runs by their version's label. A sweep's has no name."""
        runs = defaultdict(list)
        for log in (self.root / "runs").glob("runs-*.jsonl"):
            for run in map(json.loads, log.read_text().splitlines()):
                expect(run["value"] is not None, "no run fails", run)
                runs[f"{run.get('name', '')}@{run['version']}"].append(
                    Run(run["case"], run["value"], run["seconds"]))
        return runs

    def check_folder(self) -> None:
        expect(not any((self.work / "out").iterdir())
               or (self.work / ".shunt-scorer.lock").exists(),
               "scorers leave the working folder alone, or take turns in it")
        logged = self.logged()
        for label, runs in logged.items():
            expect(len({(run.edit, run.rules) for run in runs}) == 1,
                   f"one program and one judge made {label}", runs)
        self.runs = {label: runs for label, runs in logged.items()
                     if label[0] != "@"}
        table = self.finish(self.start("report", "../runs", "--format",
                                       "runs-csv"))
        listed = [Run(row["case"], int(row["value"]))
                  for row in csv.DictReader(table.splitlines())]
        expect(len(listed) == sum(map(len, logged.values()))
               and set(self.listed) <= set(listed), "no run is lost", table)
        self.listed = listed
        self.check_history()

    def check_history(self, *flags: str) -> None:
        history = self.ask("history", "../runs", *flags)
        versions = history["versions"]
        expect({version["label"] for version in versions} == set(self.runs),
               "history has every version", versions)
        self.best = {row["label"] for row in versions if row["best"]}
        for version in versions:
            own = self.runs[version["label"]]
            peers = [other["label"] for other in versions
                     if other["name"] == version["name"]
                     and self.runs[other["label"]][0].rules == own[0].rules]
            expect(len(self.best & set(peers)) <= 1, "there is one best")
            if step := version["against_previous"]:
                expect(step["label"] in peers,
                       "only one judge's runs are compared", version)
                expect(step["cases"] > 0 or step["difference"] is None,
                       "no figure is over no cases", version)
            if version["best"]:
                expect(not any(clearly_beats(self.runs[peer], own,
                                             history["rank_by"])
                               for peer in peers),
                       "nothing clearly beats the best", version)

    def check_report(self) -> None:
        """Checks that the ranking is of one judge, and who a@best is."""
        report = self.ask("report", "../runs")
        expect(report["rank_by"] == self.measure, "the measure is kept")
        rows = report["strategies"]
        rules = {self.runs[f"{row['name']}@{row['version']}"][0].rules
                 for row in rows if row["version"]}
        expect(len(rules) <= 1, "a report ranks one judge's runs", rows)
        for label in self.best:
            if label.startswith("a") and {self.runs[label][0].rules} == rules:
                rows = self.ask("report", "../runs", "--baseline",
                                "a@best")["strategies"]
                expect([f"a@{row['version']}" for row in rows
                        if row["against_baseline"] is None] == [label],
                       f"a@best is {label}, as history says", rows)

    def play(self) -> None:
        steps = [self.compare] * 5 + [
            self.compare_in_shards, self.compare_twice_at_once, self.sweep,
            self.run_old_version_on_other_cases]
        self.compare()
        for _ in range(STEPS - 1):
            if self.random.random() < 0.8:
                self.edit_solver()
            if self.random.random() < 0.2:
                self.edit_scorer()
            self.random.choice(steps)()
            self.check_report()


def goes_well(program: str, seed: int) -> bool:
    with tempfile.TemporaryDirectory() as root:
        day = Day(program, seed, Path(root))
        try:
            day.play()
        except Fault as fault:
            story = "\n  ".join(day.story)
            print(f"Day {seed}, {day.style}:\n  {story}\n{fault}", flush=True)
            return False
    return True


def main() -> None:
    program = os.path.abspath(sys.argv[1])
    # A day is hundreds of small processes, overlays and files that are synced.
    # A disk would make each of those wait.
    if os.access("/dev/shm", os.W_OK) and not (
            os.statvfs("/dev/shm").f_flag & os.ST_NOEXEC):
        os.environ.setdefault("TMPDIR", "/dev/shm")
    seeds = range(int(sys.argv[2]), int(sys.argv[3]) + 1)
    with ThreadPoolExecutor(int(sys.argv[4]) if sys.argv[4:] else 1) as pool:
        good = sum(pool.map(lambda seed: goes_well(program, seed), seeds))
    print(f"{good} of {len(seeds)} days went well.")
    sys.exit(good < len(seeds))


if __name__ == "__main__":
    main()
