import argparse
import sys
from pathlib import Path

import yaml

from release import REPOSITORY, bundle, command_tree, manifest, rule_pages, schemas

DIST = REPOSITORY / "dist"


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m release")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("describe", help="write plugin.yaml, the index of commands, rule pages and schemas")
    for name, summary in (
        ("bundle", "build this platform's archive in dist/, and write krew-manifest.yaml for it"),
        ("manifest", "write krew-manifest.yaml for all of this version's archives in dist/"),
    ):
        command = commands.add_parser(name, help=summary, description=summary)
        command.add_argument("--url", help="the folder that the archives will be downloaded from")
        command.add_argument("--homepage", help="the project's page")
    return parser.parse_args()


def write_manifest(archives: list[Path], url, homepage):
    text = yaml.dump(
        manifest.describe(archives, url or DIST.name, homepage), Dumper=manifest.Dumper, sort_keys=False
    )
    header = "# Written by scripts/bundle. The checksums are those of the archives that it built.\n"
    (REPOSITORY / "krew-manifest.yaml").write_text(header + text)
    (DIST / "fixit.yaml").write_text(text)  # An index wants the file named for the plugin.


def main():
    options = parse_arguments()
    if options.command == "describe":
        for part in (command_tree, rule_pages, schemas):
            for path, text in part.generated_files().items():
                path.write_text(text, encoding="utf-8")
    elif options.command == "bundle":
        archive = bundle.build(DIST)
        write_manifest([archive], options.url, options.homepage)
        print(f"kubectl krew install --manifest=krew-manifest.yaml --archive={DIST.name}/{archive.name}")
    elif archives := sorted(DIST.glob(manifest.archive_name("*", "*"))):
        write_manifest(archives, options.url, options.homepage)
    else:
        sys.exit(f"There is no {manifest.archive_name('*', '*')} in {DIST}. Run scripts/bundle first.")


if __name__ == "__main__":
    main()
