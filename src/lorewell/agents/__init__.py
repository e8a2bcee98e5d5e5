"""Agents: their definitions, what they are told, and the loop that runs them. Tools reach them through the registry."""
