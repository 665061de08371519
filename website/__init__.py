"""The website: the `extension` that builds it, what runs in the `browser`, and `serve`."""
