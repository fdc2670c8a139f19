"""A learner's own spaced practice: what they remember, and what to ask next."""
