#!/usr/bin/python3
"""Times whole `shunt solve` processes on boards of mixed kinds, and reports
how near they come to their limits. Exits 1 if any overruns or is wrong.

    tools/bench/limits.py [BOARDS] [SHUNT]
"""

import collections
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

LIMITS = (0.05, 0.1, 0.2, 0.5)
NO_ANSWER = (3, 4)

# The colour of a cell, from its row and column.
Pattern = Callable[[int, int], int]


def piecemover(draw: random.Random) -> str:
    size = draw.choice((8, 20, 50, 100, 128))
    colours = draw.choice((1, 2, 4, 9))
    density = draw.choice((0.02, 0.1, 0.3, 0.6, 0.85))
    step = draw.randint(1, 5)

    def scatter(chance: float) -> int:
        return draw.randint(1, colours) if draw.random() < chance else 0

    patterns: list[Pattern] = [
        lambda r, c: scatter(density),
        lambda r, c: scatter(0.9 if max(r, c) < size // 2 else 0),
        lambda r, c: scatter(1 if min(r, c, size - r, size - c) < 4 else 0),
        lambda r, c: 0 if r % (step + 1) else 1 + r // (step + 1) % colours,
        lambda r, c: 0 if r // step % 2 or c // step % 2
        else 1 + (r + c) // (2 * step) % colours,
        lambda r, c: (r + c) % 2 * scatter(1),
    ]
    return f"{size}\n{grid(size, draw.choice(patterns))}"


def straightline(draw: random.Random) -> str:
    size = draw.choice((6, 10, 16, 24, 32))
    colours = draw.choice((2, 4, 10))
    step = draw.randint(1, size // 2)
    patterns: list[Pattern] = [
        lambda r, c: draw.randrange(colours),
        lambda r, c: (r // step + 2 * (c // step)) % colours,
        lambda r, c: (r + 3 * c) % colours,
        lambda r, c: 2 * (2 * r // size) + 2 * c // size,
    ]
    dice = draw.choice(("1L 2L 3L 1D 2D 3D 4DL", "1D 2D 3D", "1L")).split()
    digits = "0123456789abcdefghijklmnopqrstuv"

    def turn() -> str:
        x, y = draw.randrange(size - 1), draw.randrange(size)
        swap = "".join(digits[at] for at in (x, y, x + 1, y))
        return f"{draw.choice(dice)} {swap}\n"

    turns = "".join(turn() for _ in range(draw.choice((30, 300, 3000))))
    return grid(size, draw.choice(patterns)) + turns


def grid(size: int, pattern: Pattern) -> str:
    return "".join(
        "".join(str(pattern(row, column)) for column in range(size)) + "\n"
        for row in range(size))


def main() -> int:
    boards = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    built = Path(__file__).resolve().parents[2] / "build/release/shunt"
    shunt = sys.argv[2] if len(sys.argv) > 2 else str(built)
    shares: dict[float, list[float]] = collections.defaultdict(list)
    unanswered: dict[float, int] = collections.Counter()
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        case, answer = Path(folder, "case"), Path(folder, "answer")
        for seed in range(boards):
            draw = random.Random(seed)
            game = draw.choice((piecemover, piecemover, straightline))
            case.write_text(game(draw))
            limit = draw.choice(LIMITS)
            start = time.perf_counter()
            code = subprocess.run(
                [shunt, "solve", case, "--game", game.__name__, "-o", answer,
                 f"--time-limit={limit}", f"--threads={draw.randint(1, 2)}"],
                capture_output=True).returncode
            seconds = time.perf_counter() - start
            shares[limit].append(seconds / limit)
            unanswered[limit] += code == 4
            if code == 0:
                code = subprocess.run([shunt, "verify", case, answer],
                                      capture_output=True).returncode
            if seconds > limit or code not in (0, *NO_ANSWER):
                faults += 1
                print(f"board {seed}: exit {code}, {seconds:.3f} of {limit} s")
    print("limit  boards  longest  overran  no answer")
    for limit, used in sorted(shares.items()):
        print(f"{limit:5} {len(used):7} {max(used):8.0%}"
              f" {sum(share > 1 for share in used):8} {unanswered[limit]:10}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
