"""Many games at once: the summary, the tables, and the processes that make them."""
