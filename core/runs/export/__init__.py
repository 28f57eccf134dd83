"""Files to pass on. Records become one neutral document, which each format then draws."""
