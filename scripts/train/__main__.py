"""Rebuilds companion/hearing/encoder.onnx. If it is stopped, run it again: it goes on from where it was."""

import argparse

from companion.hearing.encoder import WEIGHTS
from scripts.train.cast import SETS
from scripts.train.clips import cached
from scripts.train.export import export
from scripts.train.fit import fit

STEPS = 16_400


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.train", description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS, help=f"each of about 36 scenes (default: {STEPS})")
    parser.add_argument("--onward", action="store_true", help="begin with the present weights, not Moonshine's")
    flags = parser.parse_args()
    for make in SETS:
        cached(make)
    fit(flags.steps, WEIGHTS if flags.onward else None)
    export(WEIGHTS)


if __name__ == "__main__":
    main()
