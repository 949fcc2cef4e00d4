"""The two games and their text records: pure functions over frozen values, standard library only."""
