"""The notebooks on a reader's own computer: the ``dicebook`` `command`, and its `copies`."""
