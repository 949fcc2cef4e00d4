"""The two games, their referee, the log and the pages."""
