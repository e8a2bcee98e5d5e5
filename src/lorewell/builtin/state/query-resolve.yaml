# A search that, when no hit stands out, tries again in another way.
rules:
  - id: search
    do: find
    with:
      query: "{params.query}"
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
      explain: "{params.explain}"
      limit: "{params.limit}"
      offset: "{params.offset}"
  - when: search.count == 0
    return: { status: done, with: { results: [], resolved: false, via: search, warnings: "{search.warnings}" } }
  - when: search.margin >= 0.15 || (search.count > 1 && search.lineage_strong >= 0.6)
    return:
      status: done
      with: { results: "{search.results}", resolved: true, via: search, warnings: "{search.warnings}" }
  # A tag narrows the search only if some of the hits lack it.
  - when: >-
      !has(params.tags) && size(search.top_facet_tags) > 0 && search.top_facet_tags[0].exists(key,
        search.results.exists(hit, !(key in hit.tags) || hit.tags[key] != search.top_facet_tags[0][key]))
    then:
      state: query-branch
      with: { facet: "{search.top_facet_tags.0}", first: "{search.results}" }
  - then:
      state: query-explore
      with: { first: "{search.results}" }
