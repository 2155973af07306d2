"""Measure stirfry as installed, beside its baselines: `python -m bench`. Linux only."""

import argparse
import os
import tempfile
from importlib import import_module

from bench.figures import HEADING

PARTS = ("host", "client", "race", "slow_race", "pages", "loading", "phone_race", "audience")


def main():
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}. The default is all."
    )
    parser.add_argument("--quick", action="store_true", help="fewer samples, for tuning")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program is compiled.
    for part in options.parts or PARTS:
        with tempfile.TemporaryDirectory() as home:
            os.environ |= {"STIRFRY_HOME": home, "LANGUAGE": "en"}
            print(f"\n{part}\n\n{HEADING}", flush=True)
            for figure in import_module(f"bench.{part}").measure(options.quick):
                print(figure, flush=True)


if __name__ == "__main__":
    main()
