# Runs in the background on the record of a coding agent's session that has ended, if the settings name a model.
match: all
rules:
  - id: decisions
    when: system.has_model
    do: propose_decisions
