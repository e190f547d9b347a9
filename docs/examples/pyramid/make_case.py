"""Prints a random pyramid for a seed: make_case.py SEED."""

import random
import sys

numbers = list(range(465))
random.Random(f"pyramid {sys.argv[1]}").shuffle(numbers)
for row in range(30):
    print(*(numbers.pop() for _ in range(row + 1)))
