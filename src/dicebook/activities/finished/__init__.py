"""The page of finished games. docs/finished-games.md describes it."""
