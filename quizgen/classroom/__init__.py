"""The jobs on an assignment's folder, which join the store to pages and spreadsheets."""
