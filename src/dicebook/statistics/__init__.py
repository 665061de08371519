"""Are the dice fair? `fairness` sets up the test, which `chi_squared` or `simulation` decides."""
