"""Installs the lab, then runs the scenarios (or any command) in a sealed network."""

import argparse

from e2e.lab import LabUnavailable, run_program, seal, suite


def parse_arguments():
    parser = argparse.ArgumentParser(
        prog="python -m e2e", description=__doc__, epilog="Other arguments go to pytest.", allow_abbrev=False
    )
    parser.add_argument("--jobs", type=int, default=4, metavar="N", help="modules to run at once (default 4)")
    parser.add_argument("--prepare", action="store_true", help="only install what the scenarios need")
    parser.add_argument("--need", action="append", default=[], help="with --exec: prepare this too")
    parser.add_argument("--exec", nargs=argparse.REMAINDER, help="run this command instead of pytest")
    options, rest = parser.parse_known_args()
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    if options.exec == []:
        parser.error("--exec needs a command")
    return options, rest


def require(needs):
    if missing := suite.prepare(needs):
        raise LabUnavailable("; ".join(missing.values()))


def main():
    options, rest = parse_arguments()
    if options.exec:
        require(options.need)
        return seal.run(options.exec)
    modules, pytest_options = suite.select(rest)
    if options.prepare:
        require(suite.needs_of(modules))
        return 0
    return suite.run(modules, pytest_options, options.jobs)


if __name__ == "__main__":
    run_program(main)
