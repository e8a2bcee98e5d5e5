# Open and blocked work that shares the item's project or topic. For a note with neither, the newest.
match: all
rules:
  - id: by_project
    when: has(params.project)
    do: find
    with: { tags: { status: open, project: "{params.project}" }, bias: { "{params.item_id}": 0 }, limit: "{params.limit}" }
  - id: blocked_by_project
    when: has(params.project)
    do: find
    with: { tags: { status: blocked, project: "{params.project}" }, bias: { "{params.item_id}": 0 }, limit: "{params.limit}" }
  - id: by_topic
    when: has(params.topic)
    do: find
    with: { tags: { status: open, topic: "{params.topic}" }, bias: { "{params.item_id}": 0 }, limit: "{params.limit}" }
  - id: blocked_by_topic
    when: has(params.topic)
    do: find
    with: { tags: { status: blocked, topic: "{params.topic}" }, bias: { "{params.item_id}": 0 }, limit: "{params.limit}" }
  - id: newest
    when: "params.kind == 'note' && !has(params.project) && !has(params.topic)"
    do: find
    with: { tags: { status: open }, bias: { "{params.item_id}": 0 }, limit: "{params.limit}" }
  - id: newest_blocked
    when: "params.kind == 'note' && !has(params.project) && !has(params.topic)"
    do: find
    with: { tags: { status: blocked }, bias: { "{params.item_id}": 0 }, limit: "{params.limit}" }
