"""A team's standards: reading rules from Markdown, and checking code and plans against them."""
