"""Operations for coding teams: errors, decisions, docs, standards, evidence and briefings."""
