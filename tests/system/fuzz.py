"""Fuzz what reads outside bytes: `python -m tests.system.fuzz frames|messages|journal`.

Needs `pip install atheris`. A finding is saved in the current folder as `crash-…`.
"""

import argparse
import sys
import tempfile
from pathlib import Path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=["frames", "messages", "journal"])
    parser.add_argument("--seconds", type=int, default=300)
    options = parser.parse_args()

    import atheris

    with atheris.instrument_imports(include=["stirfry"]):
        from tests.system.fuzz_targets import TARGETS, mutated

    target, seeds = TARGETS[options.target]

    def mutate(data, max_size, seed):
        return (mutated(data, seed) or atheris.Mutate(data, max_size))[:max_size]

    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds()):
            (Path(corpus) / str(number)).write_bytes(seed)
        flags = [f"-max_total_time={options.seconds}", "-max_len=8192", "-len_control=0"]
        flags += ["-rss_limit_mb=512", "-timeout=30", "-print_final_stats=1"]
        atheris.Setup([sys.argv[0], *flags, corpus], target, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
