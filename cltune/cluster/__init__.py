"""Tunes on the workers of a Dask cluster, for `cltune run --scheduler`."""
