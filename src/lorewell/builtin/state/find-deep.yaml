# A search, and the items one edge away from each hit.
rules:
  - id: search
    do: find
    with:
      query: "{params.query}"
      similar_to: "{params.similar_to}"
      tags: "{params.tags}"
      ids: "{params.ids}"
      folder: "{params.folder}"
      collection: "{params.collection}"
      bias: "{params.bias}"
      project: "{params.project}"
      prefix: "{params.prefix}"
      paths: "{params.paths}"
      languages: "{params.languages}"
      file_types: "{params.file_types}"
      match: "{params.match}"
      since: "{params.since}"
      until: "{params.until}"
      include_hidden: "{params.include_hidden}"
      order_by: "{params.order_by}"
      explain: "{params.explain}"
      limit: "{params.limit}"
      offset: "{params.offset}"
  - id: related
    do: traverse
    with: { items: "{search.results}", limit: "{params.deep_limit}" }
