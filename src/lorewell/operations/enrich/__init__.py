"""Operations that process an item: the actions of flows."""
