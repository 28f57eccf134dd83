"""Everything kept in the data folder. The only place with SQL."""
