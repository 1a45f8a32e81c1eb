"""Replays what the readers have put in a Script, and reports what is wrong. Nothing here knows a format."""
