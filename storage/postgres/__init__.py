"""Everything that differs when several machines share a PostgreSQL database."""
