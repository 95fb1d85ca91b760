"""What a browser downloads to play with no network."""
