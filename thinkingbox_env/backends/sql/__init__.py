"""The SQL backend: SQLAlchemy on a private in-memory SQLite database per episode."""
