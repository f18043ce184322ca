"""SQLite as a workflow's state, and the parts of SQLAlchemy's use that PostgreSQL shares."""
