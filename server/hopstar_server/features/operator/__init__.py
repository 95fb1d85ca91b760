"""What the operator sees and does, from their page."""
