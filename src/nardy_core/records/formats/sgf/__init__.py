"""Backgammon in the Smart Game Format."""
