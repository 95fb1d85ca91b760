"""The search for the shortest lines in the solo race."""
