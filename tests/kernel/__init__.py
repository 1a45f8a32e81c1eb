"""A test for each rule of checker play, on a position small enough to work out from the rule book."""
