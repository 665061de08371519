"""Real dice that were not fair."""

from collections.abc import Mapping
from types import MappingProxyType

#: How often faces 1 to 6 fell in 20,000 throws of a white and a red die, as counted by the
#: Swiss astronomer Rudolf Wolf (1816–1893).
WOLF: Mapping[str, tuple[int, ...]] = MappingProxyType(
    {
        "white": (3246, 3449, 2897, 2841, 3635, 3932),
        "red": (3407, 3631, 3176, 2916, 3448, 3422),
    }
)
