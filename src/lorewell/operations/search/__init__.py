"""Operations that search, list and answer."""
