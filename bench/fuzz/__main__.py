"""A long run of the fuzzers: `python -m bench.fuzz`."""

import argparse
import time
from collections import Counter
from itertools import count

from bench.fuzz.targets import TARGETS, run_case


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.fuzz", description=__doc__)
    parser.add_argument("--only", choices=TARGETS, help="one fuzzer, in place of all")
    parser.add_argument("--seconds", type=float, default=60, help="for each; 0 runs one case")
    parser.add_argument("--seed", type=int, default=0, help="of the first case; the rest count on")
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else TARGETS:
        outcomes, deadline = Counter[str](), time.monotonic() + arguments.seconds
        for seed in count(arguments.seed):
            outcomes[run_case(name, seed)] += 1
            if time.monotonic() >= deadline:
                break
        listed = ", ".join(f"{times:,} {outcome}" for outcome, times in outcomes.most_common())
        print(f"{name}: {outcomes.total():,} cases: {listed}", flush=True)


if __name__ == "__main__":
    main()
