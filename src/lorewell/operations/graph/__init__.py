"""Operations on edges, and the views of the graph that people and agents use."""
