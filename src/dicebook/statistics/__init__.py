"""Distributions by name, tests, intervals and trees. `classroom` gives them their public names.

`binomial` is the distribution, `significance` its test, `intervals` estimates its chance, and
`backwards` finds its trials or its chance from a tail. `urns`, `geometric`, `poisson` and `normal`
are the other distributions, and `means` has Student's t. `beta` gives its areas and binomial tails.
`fairness` compares throws with fair dice by `chi_squared`. The p-value comes from that curve, or
is counted for `few_throws`, or else is estimated from random `repeats`, with which `simulation`
also shows what the test can do. `tree` and `two_way` hold the chances of several events, and
`gaps` works out those that are missing.
"""
