"""Each format has a reader that fills a Script, and some have a writer."""
