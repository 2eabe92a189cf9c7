"""Tables, queries and migrations. All SQL lives here."""
