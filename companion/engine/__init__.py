"""The computer's players for both games: pure and seeded, and bounded by positions searched, never by the clock."""
