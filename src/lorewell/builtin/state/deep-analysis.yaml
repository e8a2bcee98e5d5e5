# Studies an item against the base and the web, and appends the analysis to it.
rules:
  - id: summary
    do: run_agent
    with:
      agent: wise
      focus: "{params.item_id}"
      task: |
        Analyse the focused item in depth. Read all of it, follow its edges, and search the knowledge base for what
        supports or contradicts its main claims. Use the web only to fill a gap. Then append one section headed
        "## Deep analysis" to it, with its claims, the evidence for and against, and the questions that stay open.
        {params.context}
