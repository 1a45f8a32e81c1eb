"""The networks' arithmetic: one source, built once for each kind of CPU. Each build is called a path."""
