"""What the hall may see, and the results that it sends."""
