"""The chess games: their pieces as data, on one set of machinery."""
