"""What the benchmarks share."""

import gc
import subprocess
import time
from random import Random
from statistics import median

RUNS = 5
SECRET = (1, 0, 2, 1)


def call(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def timed(function, *arguments):
    """The seconds that a call takes, and its result."""
    gc.collect()  # Or it might be charged for clearing up after an earlier measure.
    began = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - began, result


def medians(measures, count=RUNS):
    """The measures take turns, so that a busy spell on the computer slows them all alike."""
    runs = [[measure() for measure in measures.values()] for _ in range(count)]
    return dict(zip(measures, map(median, zip(*runs, strict=True)), strict=True))


def rounded(figure):
    return f"{float(f'{figure:.3g}'):,.0f}"


def random_guesses(count):
    random = Random(0)
    return [tuple(random.choices(range(6), k=4)) for _ in range(count)]
