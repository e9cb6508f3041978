"""kubectl fixit rules, and explain"""

import sys

from kubectl_fixit.index import read_index


def show_rules(output: str) -> None:
    rules = read_index()["rules"]
    if output == "name":
        print("\n".join(rule["name"] for rule in rules))
    elif output in ("json", "yaml"):
        from kubectl_fixit.render.documents import document, encoded

        print(encoded(document("RuleList", rules=rules), output))
    else:
        from kubectl_fixit.render.tables import table

        headers = ("RULE", "FINDS", "FIXES")[: None if output == "wide" else 2]
        rows = [(rule["name"], rule["title"], ",".join(rule["strategies"]) or "manual") for rule in rules]
        print(table(headers, [row[: len(headers)] for row in rows]))


def show_rule(name: str) -> None:
    from kubectl_fixit.engine.select import rule_named
    from kubectl_fixit.render.rule_pages import explanation
    from kubectl_fixit.render.text import Style

    print(explanation(rule_named(name.partition("/")[0]), Style.of(sys.stdout)))
