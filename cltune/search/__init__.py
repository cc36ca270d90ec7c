"""Finds the fastest configuration. It needs no device: it sees only "time these" and "is this one's output right?".

`sweep.py` is the whole search on one screen. Each constant here says where it came from:

- "By choice": a judgement, with its reason. No measurement fixes the exact value.
- "Held by the tests": a judgement too, but tests/unit/test_search.py replays timings recorded on an NVIDIA H200,
  and timings with made-up noise, and sets limits on how far behind the best the picks may fall.
"""
