"""What runs in a reader's browser. The worker imports the Python here by its bare names."""
