"""Operations that look after the store: counts, jobs, accounts, transfer and repair."""
