"""Chapter 7's matrix from a story."""


def shares_after_steps(a_to_b, a_to_c, b_to_c, c_to_a, at_a, at_b, end, steps=2):
    """By booking each move out of one place and into another, with no matrix."""
    moves = {(0, 1): a_to_b, (0, 2): a_to_c, (1, 2): b_to_c, (2, 0): c_to_a}
    shares = [at_a, at_b, 1 - at_a - at_b]
    for _step in range(steps):
        before = shares.copy()
        for (source, goal), part in moves.items():
            shares[source] -= part * before[source]
            shares[goal] += part * before[source]
    return shares[end]


SHORTCUTS = {
    ("shares_after_steps", 0): {
        "nothing changes": lambda g: shares_after_steps(**vars(g), steps=0),
        "one step": lambda g: shares_after_steps(**vars(g), steps=1),
        "the first change twice": lambda g: (
            2 * shares_after_steps(**vars(g), steps=1) - shares_after_steps(**vars(g), steps=0)
        ),
        "all start at place 1": lambda g: shares_after_steps(**vars(g) | {"at_a": 1, "at_b": 0}),
    },
}
