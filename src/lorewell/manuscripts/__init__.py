"""Notes that cite works: checking their keys and quotations, and exporting them with a bibliography."""
