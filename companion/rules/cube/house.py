"""The house rules by the names and values that records, forms and flags give them."""

from collections.abc import Mapping
from typing import Any, get_args, get_type_hints

from companion.rules.cube.moves import HouseRules
from companion.rules.record import house_rules

_VALUES: dict[str, dict[str, Any]] = {
    name.replace("_", "-"): {str(value): value for value in get_args(values)}
    for name, values in get_type_hints(HouseRules).items()
}

HOUSE_RULES = {name: tuple(values) for name, values in _VALUES.items()}
"""Each rule's values as they are written, the default first."""


def rules_from(given: Mapping[str, str]) -> HouseRules:
    chosen = house_rules(given, HOUSE_RULES)
    return HouseRules(**{name.replace("-", "_"): _VALUES[name][value] for name, value in chosen.items()})


def rules_as_written(rules: HouseRules) -> dict[str, str]:
    return {name: str(getattr(rules, name.replace("-", "_"))) for name in HOUSE_RULES}
