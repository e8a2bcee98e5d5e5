"""Operations that take in files, URLs and uploads."""
