"""What the admins of a server have chosen for it."""
