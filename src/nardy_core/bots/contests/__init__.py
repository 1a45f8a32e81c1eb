"""Bots and players against each other."""
