"""Moving a whole store: backups, exports, vaults, and imports from other knowledge bases."""
