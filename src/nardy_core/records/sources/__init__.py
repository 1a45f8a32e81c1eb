"""From paths to text: folders, archives and encodings. Nothing here knows what a game is."""
