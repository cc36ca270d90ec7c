"""The work on one launch that takes trials. A job needs no table, so it can run wherever the device is."""
