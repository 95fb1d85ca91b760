"""How soon a large round is seated, and how well the projector follows its boards."""
