"""Pictures of cards, made from strings and numbers with the standard library alone."""
