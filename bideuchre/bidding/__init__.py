"""`Auction` and its `Contract`, and the steps that settle the contract before the first lead."""
