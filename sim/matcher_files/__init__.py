"""Reading a matcher from a file that a user has written."""
