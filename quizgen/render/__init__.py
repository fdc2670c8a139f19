"""Variants to pages: one path from Markdown and maths, neutral views, and the HTML they make."""
