"""Views and charts that the pages share."""
