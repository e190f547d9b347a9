"""vis.py CASE ANSWER prints the length of a tour, and draws it in vis.html."""

import math
import sys
from pathlib import Path

count, *numbers = map(int, Path(sys.argv[1]).read_text().split())
towns = list(zip(numbers[::2], numbers[1::2]))
order = [int(word) for word in Path(sys.argv[2]).read_text().split()]
print("[DATA] towns =", count)
if sorted(order) != list(range(count)):
    print("The tour must visit each town once.\nScore = 0")
    sys.exit()
tour = [towns[town] for town in order]
print("Score =", round(sum(map(math.dist, tour, tour[1:] + tour[:1]))))
points = " ".join(f"{x},{y}" for x, y in tour)
Path("vis.html").write_text(
    '<svg viewBox="0 0 1000 1000" height="95%"><polygon fill="lavender"'
    f' stroke="navy" stroke-width="3" points="{points}"/></svg>')
