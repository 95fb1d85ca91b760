"""Alembic's folder. A server runs the migrations by itself, and none is ever edited."""
