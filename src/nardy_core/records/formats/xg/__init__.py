"""eXtreme Gammon's own files."""
