"""Prints the flowshop case of a seed, with times as in Taillard's: 1 to 99.

    python3 generate.py SEED
"""

import random
import sys

draw = random.Random(int(sys.argv[1]))
jobs, machines = draw.choice([20, 50, 100]), draw.choice([5, 10, 20])
print(jobs, machines)
for _ in range(machines):
    print(*(draw.randint(1, 99) for _ in range(jobs)))
