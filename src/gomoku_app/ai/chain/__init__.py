"""The priority pattern chain: the levels that play by shapes, without a search."""
