"""JSON Lines, in the schema of a saved table."""
