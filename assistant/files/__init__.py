"""Spreadsheets, JSON and Markdown, to rows and back. Nothing here knows a campaign."""
