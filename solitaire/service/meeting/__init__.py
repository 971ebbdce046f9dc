"""Meeting at the live table: who is there, and what a server has going on."""
