"""What every activity is made of, and how its hosts run and store it."""
