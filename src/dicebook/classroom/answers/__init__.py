"""Typed answers. `notation` tidies the text, `arithmetic` works it out, and `verdict` judges it."""
