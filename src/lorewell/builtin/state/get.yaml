# An item with its surroundings, as `lorewell get` shows it.
rules:
  - when: "!has(params.item_id)"
    return: { status: error, with: { reason: "The flow get has no target. Give it one with target (--target)." } }
  - id: target
    do: get
    with: { id: "{params.item_id}" }
  - when: "!has(target.id)"
    return: { status: error, with: { reason: "There is no item {params.item_id}. Look up its id with find." } }
  - id: similar
    when: "!item.is_system_note && !item.is_stub"
    do: find
    with: { similar_to: "{params.item_id}", limit: 3 }
  - id: parts
    do: list_parts
    with: { id: "{params.item_id}", limit: 10 }
  - id: edges
    do: resolve_edges
    with: { id: "{params.item_id}" }
  - id: meta
    when: "!item.is_system_note"
    do: resolve_meta
  - id: versions
    do: list_versions
    with: { id: "{params.item_id}" }
