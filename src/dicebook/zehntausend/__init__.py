"""Zehntausend (Farkle) under any house rules: scoring, a whole game and exact odds."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
