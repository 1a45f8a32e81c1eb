"""Evaluators and policies at work on arrays: choosing, searching and playing games out. It knows no table."""
