"""Either game's rules as they are stored: by a preset's name, or else field by field."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any


def name_among(presets: Mapping[str, object], rules: object) -> str | None:
    """The name of the preset with these rules, if there is one."""
    return next((name for name, preset in presets.items() if preset == rules), None)


def rules_as_json(presets: Mapping[str, object], rules: Any) -> str | dict[str, Any]:  # noqa: ANN401
    return name_among(presets, rules) or asdict(rules)
