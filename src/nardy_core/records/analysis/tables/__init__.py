"""The Parquet tables of an analysis. Importing any module here needs the `parquet` extra."""
