"""Services, DNS and what routes to them."""
