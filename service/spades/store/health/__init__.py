"""Whether Redis and the service work, and when they did not."""
