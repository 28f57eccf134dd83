"""The dashboard's pages. They collect input, call `core.runs` and draw stored records."""
