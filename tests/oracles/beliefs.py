"""The beta posterior, by integrating the prior times the likelihood."""

from scipy import integrate


def beta_posterior(a, b, hits, trials):
    def area(more_hits):
        def height(p):
            prior, likelihood = p ** (a - 1) * (1 - p) ** (b - 1), p**hits
            return prior * likelihood * (1 - p) ** (trials - hits) * p**more_hits

        return integrate.fixed_quad(height, 0, 1, n=20)[0]

    first = yield area(1) / area(0)
    if 0 < first < 1:
        yield first * area(2) / area(1)


SHORTCUTS = {
    ("beta_posterior", 0): {
        "the sample's share": lambda g: g.hits / g.trials,
        "the prior's mean": lambda g: g.a / (g.a + g.b),
        "a flat prior": lambda g: (g.hits + 1) / (g.trials + 2),
    },
    ("beta_posterior", 1): {
        "square the mean": lambda g: ((g.a + g.hits) / (g.a + g.b + g.trials)) ** 2,
        "square the share": lambda g: (g.hits / g.trials) ** 2,
    },
}
