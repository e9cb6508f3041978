"""kubectl fixit rules, and explain"""

import sys


def show_rules(output: str) -> None:
    from kubectl_fixit.rules import catalogue

    rules = [
        {"name": rule.name, "title": rule.title, "strategies": list(rule.strategies)}
        for rule in catalogue().values()
    ]
    if output == "name":
        print("\n".join(str(rule["name"]) for rule in rules))
    elif output in ("json", "yaml"):
        from kubectl_fixit.render.documents import document, encoded

        print(encoded(document("RuleList", rules=rules), output))
    else:
        from kubectl_fixit.render.tables import table

        headers = ("RULE", "FINDS", "FIXES")[: None if output == "wide" else 2]
        rows = [
            (str(rule["name"]), str(rule["title"]), ",".join(rule["strategies"]) or "manual")
            for rule in rules
        ]
        print(table(headers, [row[: len(headers)] for row in rows]))


def show_rule(name: str) -> None:
    from kubectl_fixit.engine.select import rule_named
    from kubectl_fixit.render.rule_pages import explanation
    from kubectl_fixit.render.text import Style

    print(explanation(rule_named(name.partition("/")[0]), Style.of(sys.stdout)))
