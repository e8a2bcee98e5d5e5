# Reasons at length about hard questions.
extends: easy
model: anthropic:claude-sonnet-5-5
effort: medium
