"""Files that other programs read and write: spreadsheets, gradebooks, question banks, decks."""
