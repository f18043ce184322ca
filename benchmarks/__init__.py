"""What the harness itself costs. Run `python -m benchmarks --help` from the repository's root."""
