import os
import re
import subprocess
import sys

import pytest

from release import REPOSITORY, rule_pages

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def test_the_rule_pages_are_those_of_the_rules():
    on_disk = {path: path.read_text(encoding="utf-8") for path in rule_pages.FOLDER.iterdir()}
    assert on_disk == rule_pages.generated_files(), "run: python -m release describe"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_demo_diagnoses_and_previews(tmp_path):
    script = (REPOSITORY / "scripts/demo").read_text().replace("scripts/setup\n", "")
    script = script.replace(".venv/bin/kubectl-fixit", f"{sys.executable} -m kubectl_fixit")
    command = ["sh", "-c", script, str(REPOSITORY / "scripts/demo")]
    shown = subprocess.run(
        command, env={"HOME": str(tmp_path), "PATH": os.defpath}, capture_output=True, text=True, check=True
    ).stdout
    assert shown.count("CRITICAL") == shown.count("Dry run: nothing was changed.") == 2
    assert "priorityClassName: system-node-critical" in shown
    assert "kubeadm-flags.env" in shown
