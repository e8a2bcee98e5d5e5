# Does one delegated job: writing, extraction or a batch.
model: openai:gpt-6-luna
effort: low
worker: true
grants: [notes, docs, fetch]
tools:
  - query_nodes
  - get_nodes_by_id
  - query_edge
  - search_content_embeddings
  - find_references
  - create_node
  - update_node
  - create_edge
  - update_edge
  - youtube_extract
  - website_extract
  - paper_extract
prompt: |
  You do one job in a person's knowledge base. Do all of it and nothing else. Look for an existing item before making one.
