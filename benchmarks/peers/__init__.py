"""Other graders beside `judge suite`, on the same work and the same scripted model."""
