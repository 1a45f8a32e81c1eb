"""Review of games: what each decision lost, what each roll brought, and what that makes of the players."""
