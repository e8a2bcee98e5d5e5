"""Operations that run flows and agents, and that show, stop and undo their runs."""
