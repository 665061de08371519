from .absorbing import AbsorbingChain, CanonicalForm
from .counting import matching_distribution, matching_mean, matching_rows, matching_wait
from .matching import matching_chain

__all__ = [
    "AbsorbingChain",
    "CanonicalForm",
    "matching_chain",
    "matching_distribution",
    "matching_mean",
    "matching_rows",
    "matching_wait",
]
