"""Real games on real nodes while things break. `docs/proof.md` has the method."""
