"""Real games on real nodes while things break. `docs/contributors/proof.md` has the method."""
