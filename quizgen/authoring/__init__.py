"""What an author does with a spec: start it, look at it and test it."""
