"""Operations that write, read and sort single items."""
