# Lessons that share the item's project or topic. For a note with neither, the newest.
match: all
rules:
  - id: by_project
    when: has(params.project)
    do: find
    with: { tags: { type: learning, project: "{params.project}" }, bias: { "{params.item_id}": 0 }, limit: "{params.limit}" }
  - id: by_topic
    when: has(params.topic)
    do: find
    with: { tags: { type: learning, topic: "{params.topic}" }, bias: { "{params.item_id}": 0 }, limit: "{params.limit}" }
  - id: newest
    when: "params.kind == 'note' && !has(params.project) && !has(params.topic)"
    do: find
    with: { tags: { type: learning }, bias: { "{params.item_id}": 0 }, limit: "{params.limit}" }
