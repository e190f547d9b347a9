"""Writes in/0000.txt to in/0049.txt. A case is a count and that many towns."""

import random
from pathlib import Path

Path("in").mkdir(exist_ok=True)
for seed in range(50):
    draw = random.Random(seed)
    towns = [f"{draw.randrange(1000)} {draw.randrange(1000)}"
             for _ in range(draw.randint(50, 200))]
    lines = [str(len(towns)), *towns, ""]
    Path(f"in/{seed:04}.txt").write_text("\n".join(lines))
