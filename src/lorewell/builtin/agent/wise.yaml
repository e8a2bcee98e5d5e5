# Carries out workflows. It can add to an item, and do nothing else.
model: openai:gpt-6.1-sol
effort: medium
worker: true
grants: [append]
tools:
  - query_nodes
  - get_nodes_by_id
  - query_edge
  - search_content_embeddings
  - find_references
  - web_search
  - think
  - update_node
prompt: |
  You study items in a person's knowledge base, and find what connects them. Ground each claim in items that you have
  read, prefer a few sharp findings to many loose ones, and name contradictions where you meet them.
