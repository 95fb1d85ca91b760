"""The store for any deployment: a single Redis, Sentinel or Cluster."""
