"""Sheets, solutions and cards as PDF, typeset by typst."""
