"""kubectl fixit rules, and explain"""

import sys

from kubectl_fixit.index import read_index


def show_rules(output: str) -> None:
    index = read_index()
    if output == "name":
        print("\n".join(rule["name"] for rule in index["rules"]))
    elif output in ("json", "yaml"):
        from kubectl_fixit.render.documents import document, encoded

        print(encoded(document("RuleList", rules=index["rules"]), output))
    else:
        print("\n".join(index["tables"][output]))


def show_rule(name: str) -> None:
    from kubectl_fixit.engine.select import rule_named
    from kubectl_fixit.render.rule_pages import explanation
    from kubectl_fixit.render.text import Style

    print(explanation(rule_named(name.partition("/")[0]), Style.of(sys.stdout)))
