#!/usr/bin/env python3
"""What scripts rely on in a release: flags, parameters, exit codes and JSON.

    surface.py SHUNT > NAME.surface   records them, a fact to a line
    surface.py SHUNT NAME.surface     fails if one of them no longer holds
"""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

LAB = ("--game straightline --seeds 1..30 --colours 6 --work-limit 9000"
       " --jobs 1")
FILES = {
    "hopeless": "0123\n2301\n0123\n2301\n1L 0010\n",
    "moves": "1\n0 0 EAST\n",
    "apart": "3\n101\n000\n000\n",
}
COMMANDS = [
    "generate straightline --seed 7 --size 8 --colours 4 --turns 90"
    " --dice 1L,2D -o line",
    "generate straightline --quadrants --seeds 1..2 --output cases",
    "generate piecemover --seed 3 --size 12 --density 0.2 --colours 2"
    " -o board",
    "strategies --json",
    "solve line --game straightline --time-limit 5 --threads 1 --seed 2"
    " -o answer --json",
    "solve board --strategy anneal:first_temperature=2 --work-limit 2000"
    " --json",
    "solve hopeless --json",
    "solve board --strategy ida --work-limit 10 --json",
    "solve absent --json",
    "verify line answer --json",
    "verify apart moves --game piecemover --json",
    "verify board moves --json",
    "replay line answer -o replay.html",
    f"compare {LAB} --strategy greedy beam exec:false --out runs"
    " --best-known best --json",
    "compare --cases cases --strategy auto --shard 1/2 --where size=10"
    " --out part --json",
    f"sweep {LAB} --strategy beam --param horizon=1,0 --method grid"
    " --out grid --json",
    f"sweep {LAB} --strategy beam --param horizon=1..9 --runs 90 --batch 2"
    " --baseline greedy --out tuned --json",
    "report runs --group-by colours --best-known best --json",
    "report grid --format json",
    "report runs --format csv",
    "report runs --format runs-csv",
    "report runs -o report.html",
]


def fields(value: object, path: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from fields(inner, f"{path}.{name}")
    elif isinstance(value, list):
        for inner in value:
            yield from fields(inner, f"{path}[]")
    elif value is not None:
        kind = type(value).__name__
        yield f"{path} is {'number' if kind in ('int', 'float') else kind}"


class Program:
    def __init__(self, path: str, folder: str) -> None:
        self.path = Path(path).resolve()
        self.folder = folder
        for name, text in FILES.items():
            Path(folder, name).write_text(text)

    def run(self, command: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.path, *shlex.split(command)], cwd=self.folder, text=True,
            capture_output=True, check=False)

    def flags(self) -> Iterator[str]:
        overview = self.run("--help").stdout
        for command in re.findall(r"^  ([a-z]+)  +[A-Z]", overview, re.M):
            text = self.run(f"{command} --help").stdout
            for names in re.findall(r"^  (-\S+)", text, re.M):
                for name in names.split(","):
                    yield f"{command} takes {name}"

    def results(self) -> Iterator[str]:
        for number, command in enumerate(COMMANDS):
            ran = self.run(command)
            title = f"{command.split()[0]} {number}"
            yield f"{title} exits {ran.returncode}"
            if command.endswith("json"):
                for field in fields(json.loads(ran.stdout)):
                    yield f"{title}: {field}"
            elif command.endswith("csv"):
                header = ran.stdout.splitlines()[0]
                for place, name in enumerate(header.split(",")):
                    yield f"{title}: column {place} is {name}"

    def specs(self) -> Iterator[str]:
        listed = json.loads(self.run("strategies --json").stdout)
        for strategy in listed["strategies"]:
            start = f"accepts {strategy['game']} {strategy['name']}"
            yield start
            for parameter in strategy["parameters"]:
                for end in "min", "max":
                    value = json.dumps(parameter[end])
                    yield f"{start}:{parameter['name']}={value}"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        program = Program(sys.argv[1], folder)
        facts = {*program.flags(), *program.results(), *program.specs()}
        if len(sys.argv) == 2:
            print("\n".join(sorted(facts)))
            return
        broken = [
            fact for fact in Path(sys.argv[2]).read_text().splitlines()
            if fact not in facts]
    if broken:
        sys.exit("These no longer hold:\n" + "\n".join(broken))


if __name__ == "__main__":
    main()
