"""Measures kubectl fixit against its targets. A run of all parts writes the figures into docs/speed.md."""

import argparse
import sys
import tempfile
from pathlib import Path

from bench import report
from bench.parts import PARTS
from e2e.lab import binaries, run_program, seal
from release import bundle


def parse_arguments():
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"only these, of: {', '.join(PARTS)}")
    parser.add_argument("--rounds", type=int, default=3, metavar="N", help="runs of each command (default 3)")
    parser.add_argument(
        "--archive", type=Path, metavar="FILE", help="a krew archive; by default one is built"
    )
    options = parser.parse_args()
    if unknown := [part for part in options.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]}; choose from: {', '.join(PARTS)}")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if options.archive and not options.archive.is_file():
        parser.error(f"{options.archive} is not a file; scripts/bundle builds an archive in dist/")
    return options


def measure(names, rounds, archive):
    costs, verdicts = {}, []
    for name in names:
        part_costs, part_verdicts = PARTS[name](rounds, archive)
        costs |= part_costs
        verdicts += part_verdicts
    return costs, verdicts


def main():
    options = parse_arguments()
    if not seal.is_sealed():
        binaries.install(binaries.ESSENTIALS)
        return seal.run([sys.executable, "-m", "bench", *sys.argv[1:]])
    names = options.parts or list(PARTS)
    archive = options.archive
    if not archive and "new-cluster" in names:
        archive = bundle.build(Path(tempfile.mkdtemp()))
    costs, verdicts = measure(names, options.rounds, archive)
    figures = report.markdown(costs, verdicts)
    print(figures)
    if not options.parts:
        report.write_page(figures)
    return 0 if all(verdict.met for verdict in verdicts) else 1


if __name__ == "__main__":
    run_program(main)
