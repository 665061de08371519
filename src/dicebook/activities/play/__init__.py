"""What the activities of the two games share."""
