# What to know before starting a task. Each rule's results become a section, headed by its id.
match: all
rules:
  - id: likely_files
    do: find_likely_files
    with: { task: "{params.task}", files: "{params.files}" }
  - id: decisions
    do: find_relevant
    with: { task: "{params.task}", files: "{params.files}", tags: { kind: decisions } }
  - id: standards
    do: find_rules
    with: { task: "{params.task}", files: "{params.files}" }
  - id: guidance
    do: find_guidance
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
  # The focus is the given files, or else the likeliest.
  - id: reverts_and_fixes
    when: has(likely_files.focus)
    do: find_fixes
    with: { task: "{params.task}", files: "{likely_files.focus}" }
  - id: usually_changed_together
    when: has(likely_files.focus)
    do: find_changed_together
    with: { files: "{likely_files.focus}" }
