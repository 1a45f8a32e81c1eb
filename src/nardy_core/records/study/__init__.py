"""Takes the mistakes of a review, or of its tables, to where they can be studied."""
