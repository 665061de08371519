"""What every other room uses, and none owns."""
