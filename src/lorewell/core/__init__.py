"""What every other package shares: errors, record types, settings, grants and the HTTP client."""
