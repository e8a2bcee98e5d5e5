"""Flows: state docs, and the engine that runs them. They reach operations only through the registry."""
