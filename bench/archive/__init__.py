"""What the archive costs, and how that grows with its size."""
