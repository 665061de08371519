from . import (
    activities,
    chains,
    classroom,
    estimate,
    figures,
    kniffel,
    language,
    show,
    throws,
    zehntausend,
)
from .distribution import Distribution
from .play.log import Move, Roll
from .play.seats import Seat
from .support.refusal import IllegalMove, Refusal

__all__ = [
    "Distribution",
    "IllegalMove",
    "Move",
    "Refusal",
    "Roll",
    "Seat",
    "activities",
    "chains",
    "classroom",
    "estimate",
    "figures",
    "kniffel",
    "language",
    "show",
    "throws",
    "zehntausend",
]
