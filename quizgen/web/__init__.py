"""The browser: handing in, practice, the instructor's pages, and study."""
