"""What a coding team records: solutions to errors, decisions and docs."""
