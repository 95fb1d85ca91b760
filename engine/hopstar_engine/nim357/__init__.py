"""3-5-7: three piles of coins, and whoever takes the last coin loses."""
