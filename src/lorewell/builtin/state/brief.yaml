# What to know before starting a task. Each rule's results become a section, headed by its id.
match: all
rules:
  - id: decisions
    do: find_relevant
    with: { task: "{params.task}", files: "{params.files}", tags: { kind: decisions } }
  - id: standards
    do: find_rules
    with: { task: "{params.task}", files: "{params.files}" }
  - id: known_errors
    do: find_relevant
    with: { task: "{params.task}", files: "{params.files}", tags: { kind: errors } }
  - id: open_commitments
    do: find_relevant
    with: { task: "{params.task}", files: "{params.files}", tags: { status: open } }
  - id: notes_on_these_files
    do: find_relevant
    with: { files: "{params.files}", tags: { kind: note } }
