"""Runs a page's code cells, in a worker of their own. See docs/code-cells.md."""
