"""The agency's tools, by topic. None of them works out a fee or checks a fare rule."""
