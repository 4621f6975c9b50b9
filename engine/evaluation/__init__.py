"""Protocols, metrics, benchmarks, and the papers' published figures."""
