import hashlib
import tarfile

import pytest
import yaml

from kubectl_fixit import __version__
from release import REPOSITORY, bundle, command_tree, manifest


@pytest.mark.parametrize("name", ["plugin.yaml", "index.json"])
def test_generated_files_match_the_commands_and_rules(name):
    [(path, text)] = [each for each in command_tree.generated_files().items() if each[0].name == name]
    assert path.read_text(encoding="utf-8") == text, "run: python -m release describe"


def test_the_manifest_claims_each_archive_with_its_own_checksum(tmp_path):
    platforms = [("darwin", "arm64"), ("linux", "amd64")]
    archives = [tmp_path / manifest.archive_name(*each) for each in platforms]
    for archive in archives:
        archive.write_text(archive.name)
    assert manifest.describe(archives, "https://example.com/v1/")["spec"]["platforms"] == [
        {
            "selector": {"matchLabels": {"os": system, "arch": architecture}},
            "uri": f"https://example.com/v1/{archive.name}",
            "sha256": hashlib.sha256(archive.name.encode()).hexdigest(),
            "bin": "kubectl-fixit",
        }
        for (system, architecture), archive in zip(platforms, archives, strict=True)
    ]


def test_the_committed_manifest_is_of_this_version_and_fits_krews_listing():
    spec = yaml.safe_load((REPOSITORY / "krew-manifest.yaml").read_text())["spec"]
    assert spec["version"] == f"v{__version__}", "run: scripts/bundle"
    assert len(spec["shortDescription"]) <= 50
    assert max(map(len, spec["description"].splitlines())) <= 80


def test_links_are_packed_as_files_and_programs_stay_executable(tmp_path):
    folder = tmp_path / "folder"
    (folder / "Versions/3").mkdir(parents=True)
    (folder / "Versions/3/Python").touch(mode=0o700)
    (folder / "Versions/Current").symlink_to("3")
    (folder / "hard").hardlink_to(folder / "Versions/3/Python")
    bundle.pack(folder, tmp_path / "archive.tar.gz")
    with tarfile.open(tmp_path / "archive.tar.gz") as tar:
        files = {member.name: (member.isreg(), member.mode) for member in tar if not member.isdir()}
    assert files == dict.fromkeys(["Versions/3/Python", "Versions/Current/Python", "hard"], (True, 0o755))
