"""The rules' pages in the docs, written from the rules themselves."""

from kubectl_fixit.render.rule_pages import page
from kubectl_fixit.rules import discovered
from release import REPOSITORY

FOLDER = REPOSITORY / "docs" / "rules"
NOTICE = "<!-- Written by `python -m release describe`: edit the rule, not this page. -->\n"


def generated_files():
    rules = discovered().values()
    rows = [
        f"| [`{rule.name}`]({rule.name}.md) | {rule.title} | {', '.join(rule.strategies) or 'manual'} |"
        for rule in rules
    ]
    index = "\n".join(["# Rules", "", "| Rule | Finds | Fixes |", "| --- | --- | --- |", *rows, ""])
    pages = {FOLDER / f"{rule.name}.md": page(rule) for rule in rules}
    return {path: NOTICE + text for path, text in {FOLDER / "README.md": index, **pages}.items()}
