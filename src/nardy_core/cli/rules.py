"""`nardy rules`: the rule sets, their names and their house rules."""

import json
from dataclasses import asdict

import click

from nardy_core import RULE_SETS, Position, RuleSet, rule_set
from nardy_core.cli._options import json_option
from nardy_core.position import HOUSE_RULES

_WIDTH = max(len(rules.name) for rules in RULE_SETS) + 2


@click.command()
@click.argument("name", required=False)
@json_option
def command(name: str | None, as_json: bool) -> None:
    """List the rule sets and the house rules, or show one game with its starting board.

    Every name shown works wherever a rule set is asked for, in any letter case. House rules follow it, as in
    classic+koks+walls-home.
    """
    if name is None:
        listing = "\n".join([*map(_entry, RULE_SETS), "", _house_rules()])
        click.echo(json.dumps([_record(rules) for rules in RULE_SETS]) if as_json else listing)
        return
    rules = rule_set(name)
    click.echo(json.dumps(_record(rules)) if as_json else f"{_entry(rules)}\n\n{Position.start(rules.name).diagram()}")


def _record(rules: RuleSet) -> dict[str, object]:
    return asdict(rules) | {"house_rules": rules.house_rules, "fitting_house_rules": rules.fitting_house_rules}


def _entry(rules: RuleSet) -> str:
    lines = [rules.summary, f"Russian: {rules.russian}. Ukrainian: {rules.ukrainian}."]
    if rules.aliases:
        lines.append(f"Also: {', '.join(rules.aliases)}.")
    lines.append(f"House rules: {', '.join(rules.fitting_house_rules)}.")
    if len(rules.name) >= _WIDTH:
        lines.insert(0, "")
    return rules.name.ljust(_WIDTH) + f"\n{' ' * _WIDTH}".join(lines)


def _house_rules() -> str:
    lines = [f"  +{rule.name:<{_WIDTH + 2}}{rule.summary}" for rule in sorted(HOUSE_RULES.values())]
    return "\n".join(["House rules follow a name, as in classic+koks+walls-home:", *lines])
