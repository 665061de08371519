from .absorbing import AbsorbingChain as AbsorbingChain
from .absorbing import CanonicalForm as CanonicalForm
from .counting import matching_distribution as matching_distribution
from .counting import matching_mean as matching_mean
from .counting import matching_rows as matching_rows
from .counting import matching_wait as matching_wait
from .markov import MarkovChain as MarkovChain
from .matching import matching_chain as matching_chain
