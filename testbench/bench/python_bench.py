"""Time per prediction from Python, beside the core's own and a tile coder in NumPy."""

import subprocess
import sys
import timeit

import numpy

import cmacsim

ROWS = 20000


def numpy_tile_coder(inputs, overlays):
    random = numpy.random.default_rng(1)
    offsets = random.integers(0, overlays, (overlays, inputs))
    strides = random.integers(0, 2**31, inputs)
    size = 65536 // overlays
    weights, first = random.random(65536), numpy.arange(overlays) * size

    def predict(rows):
        levels = (rows * 8 * overlays).astype(int)
        return weights[(levels[:, None, :] + offsets) // overlays @ strides % size + first].sum(1)

    return predict


def nanoseconds(predict, rows, calls):
    seconds = min(timeit.repeat(lambda: predict(rows), number=calls, repeat=20))
    return seconds * 1e9 / calls / len(rows)


def main():
    lines = subprocess.check_output([sys.argv[1]], text=True).splitlines()
    core = {tuple(map(int, words[1:3])): float(words[3])
            for words in map(str.split, lines) if words[0] == "default"}
    print("Python, ns  inputs    C    core   batch   NumPy   single   NumPy")
    for inputs, overlays in ((2, 8), (4, 32), (8, 64)):
        rows = numpy.random.default_rng(2).random((ROWS, inputs))
        ours = cmacsim.CMACRegressor(overlays=overlays, levels=8 * overlays, epochs=1)
        ours.fit(rows, rows[:, 0])
        both = (ours.predict, numpy_tile_coder(inputs, overlays))
        times = [nanoseconds(each, rows, 1) for each in both]
        times += [nanoseconds(each, rows[:1], 1000) for each in both]
        print(f"{inputs:18}{overlays:5}{core[inputs, overlays]:8.1f}"
              "{:8.1f}{:8.0f}{:9.0f}{:8.0f}".format(*times))


main()
