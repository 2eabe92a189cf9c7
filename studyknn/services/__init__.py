"""What a user does, in one transaction per action."""
