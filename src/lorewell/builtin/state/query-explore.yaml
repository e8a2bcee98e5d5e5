# No hit stands out: gives the `first` hits, and what lies near the best of them.
rules:
  - id: nearby
    do: find
    with:
      similar_to: "{params.first.0.id}"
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
      since: "{params.since}"
      until: "{params.until}"
      include_hidden: "{params.include_hidden}"
      limit: "{params.limit}"
  - return:
      status: done
      with:
        results: "{params.first}"
        nearby: "{nearby.results}"
        resolved: false
        via: explore
        warnings: "{nearby.warnings}"
