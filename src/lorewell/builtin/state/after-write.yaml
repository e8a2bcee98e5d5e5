# Enriches an item in the background after each write.
match: all
rules:
  - id: ocr
    when: item.is_image || item.blank_pages > 0
    do: ocr
  - id: description
    when: item.is_image || item.is_recording
    do: describe
  - id: summary
    when: >-
      !item.is_system_note && item.has_content && item.content_length > 500 &&
      item.content_type != 'application/x-references' &&
      (system.has_model ? item.summary_method in ['opening', 'extractive'] : !item.has_summary && item.kind != 'code')
    do: summarize
  - id: parts
    when: >-
      !item.is_system_note && item.kind != 'code' && item.content_length > 2000 &&
      item.content_type != 'application/x-references'
    do: analyze
  - id: tags
    when: >-
      !item.is_system_note && item.kind != 'code' && system.has_model &&
      item.content_type != 'application/x-references'
    do: auto_tag
  - id: links
    when: "!item.is_system_note && item.has_links"
    do: extract_links
  - id: duplicates
    when: "!item.is_system_note && item.kind != 'conversation'"
    do: resolve_duplicates
  - id: stubs
    when: item.has_web_edges
    do: resolve_stubs
