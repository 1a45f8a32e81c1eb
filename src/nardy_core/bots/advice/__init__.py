"""The best play and the cube, for what is at stake."""
