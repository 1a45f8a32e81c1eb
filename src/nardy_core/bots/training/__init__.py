"""Training networks by self-play. It is the work of `nardy train`, and none of its names is promised to users."""
