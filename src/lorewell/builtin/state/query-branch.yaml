# Searches again among the items that have the tag `facet`, which the `first` hits most share.
rules:
  - id: narrowed
    do: find
    with:
      query: "{params.query}"
      tags: "{params.facet}"
      ids: "{params.ids}"
      folder: "{params.folder}"
      collection: "{params.collection}"
      bias: "{params.bias}"
      project: "{params.project}"
      prefix: "{params.prefix}"
      paths: "{params.paths}"
      languages: "{params.languages}"
      file_types: "{params.file_types}"
      since: "{params.since}"
      until: "{params.until}"
      include_hidden: "{params.include_hidden}"
      explain: "{params.explain}"
      limit: "{params.limit}"
  - when: narrowed.margin >= 0.15
    return:
      status: done
      with:
        results: "{narrowed.results}"
        resolved: true
        via: branch
        facet: "{params.facet}"
        warnings: "{narrowed.warnings}"
  - then: query-explore
