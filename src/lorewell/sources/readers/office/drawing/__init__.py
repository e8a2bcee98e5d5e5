"""The text, tables, charts and diagrams that Word and PowerPoint both save in DrawingML."""
