"""PostgreSQL, which several processes can share. Its modules need the extra "postgres"."""
