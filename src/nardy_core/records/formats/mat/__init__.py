"""The .mat format, which has no specification."""
