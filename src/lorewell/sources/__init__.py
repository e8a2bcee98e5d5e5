"""From files and URLs to documents."""
