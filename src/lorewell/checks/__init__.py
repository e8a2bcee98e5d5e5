"""Judging text and code: standards, their machine checks, error fingerprints and near-duplicates."""
