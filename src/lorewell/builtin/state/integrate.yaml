# Finds an item's connections across the whole base, and appends them to it.
rules:
  - id: summary
    do: integrate
    with: { context: "{params.context}" }
