"""From a query to ranked hits: filters, candidates, scores and excerpts."""
