"""The activity for a class's own throws."""
