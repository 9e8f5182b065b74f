"""Games as people write them down, and the referee that checks them."""
