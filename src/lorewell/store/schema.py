"""The tables and their indexes. Times are text, in the form that `lorewell.text.times` writes.

To add a column:

1. Declare it here, which gives it to new stores.
2. Add a step to `migrations/`, which gives it to existing ones. That package says what else a new format needs.
3. Add it to the record that its rows become, and to the statements that write them, in the table's own module.
   For `items`, that is `Header` or `Item` in `core/types.py`, and the lists of fields in `item_writes.py`. If
   earlier values are to be kept, add it to the table `versions` and to `versions.py` as well.
4. Give it a `default`, which the rows of older exports get.

A table whose rows each belong to an item has `item_key` in its primary key, so that it can be sharded by item.
A new table also needs a place in `TABLES` in `row_export.py`, unless it is an index that can be rebuilt.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Identity,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

# Both databases then compare text by its bytes, and count to 2**63.
TEXT = Text().with_variant(Text(collation="C"), "postgresql")
INTEGER = Integer().with_variant(BigInteger(), "postgresql")

metadata = MetaData()


def _texts(*names: str) -> list[Column[Any]]:
    """Declare text columns that cannot be null."""
    return [Column(name, TEXT, nullable=False) for name in names]


def _integers(*names: str) -> list[Column[Any]]:
    """Declare integer columns that cannot be null."""
    return [Column(name, INTEGER, nullable=False) for name in names]


def _item_reference(name: str = "item_key", **options: Any) -> Column[Any]:
    """Declare a column that holds an item's key. Its row is deleted with that item."""
    return Column(name, INTEGER, ForeignKey("items.key", ondelete="CASCADE"), **options)


# Notes, files, pages and all else that has an id. `Item` in `core/types.py` describes the columns.
items = Table(
    "items",
    metadata,
    Column("key", INTEGER, primary_key=True),
    Column("id", TEXT, nullable=False, unique=True),
    *_texts("kind", "project", "project_folded", "state"),
    *_integers("version"),
    _item_reference("parent_key"),
    *_texts("created", "updated", "accessed", "author", "content_type", "content_hash"),
    *_texts("title", "link", "summary_method", "summary"),
    # The long fields come last, so that reading the others never follows their overflow pages.
    Column("metadata", JSON, nullable=False),
    *_texts("notes", "content"),
    Index("items_by_kind", "kind", "updated"),
    Index("items_by_parent", "parent_key", sqlite_where=text("parent_key IS NOT NULL")),
    Index("items_by_project", "project_folded", "updated"),
    Index("items_by_created", "created"),
    Index("items_by_updated", "updated"),
    Index("items_by_accessed", "accessed"),
    Index("items_by_content", "content_hash"),
    sqlite_autoincrement=True,
)

# The places where repositories and folders have been added. `Checkout` in `store/checkouts.py` describes the columns.
checkouts = Table(
    "checkouts",
    metadata,
    Column("id", TEXT, primary_key=True),
    *_texts("source", "machine", "root", "inode", "created", "synced", "grown", "resembles"),
    Column("settled", Boolean, nullable=False),
    Column("marks", JSON, nullable=False),
    Column("former_roots", JSON, nullable=False),
    Column("additions", JSON, nullable=False),
    Column("history", JSON, nullable=False, default={}),
)

# The checkouts that have each commit in their history, or had it. The item is live while one has it.
commits = Table(
    "commits",
    metadata,
    _item_reference(primary_key=True),
    Column("checkout", TEXT, primary_key=True),
    *_texts("hash"),
    Column("present", Boolean, nullable=False),
    Index("commits_by_checkout", "checkout"),
)

# The files of a checkout that were skipped, or whose items were deleted. A refresh leaves them until they change.
passed_over = Table(
    "passed_over",
    metadata,
    Column("checkout", TEXT, primary_key=True),
    Column("uri", TEXT, primary_key=True),
    *_texts("signature"),
)

# The URL behind an item, or its file in each checkout. `Mirror` in `core/types.py` describes the columns; `name` ends
# the path. Each such item has one `main` row: the one whose text and address are the item's own.
files = Table(
    "files",
    metadata,
    _item_reference(primary_key=True),
    Column("checkout", TEXT, primary_key=True, default=""),
    *_texts("uri", "root", "path", "signature", "digest", "inode", "fields", "name"),
    Column("named", Boolean, nullable=False),
    Column("main", Boolean, nullable=False, default=True),
    Column("present", Boolean, nullable=False, default=True),
    Column("variant", TEXT, nullable=False, default=""),
    Column("reader_version", INTEGER, nullable=False, default=0),
    Index("files_by_uri", "uri"),
    Index("files_by_path", "path"),
    Index("files_by_name", "name"),
    Index("files_by_digest", "digest"),
    Index("files_by_inode", "inode"),
    Index("files_main", "item_key", unique=True, sqlite_where=text("main = 1"), postgresql_where=text("main")),
    Index("files_absent", "uri", sqlite_where=text("present = 0"), postgresql_where=text("NOT present")),
)

# The texts that a file has in other checkouts than its main one. `FileText` in `core/file_texts.py` has the columns.
variants = Table(
    "variants",
    metadata,
    _item_reference(primary_key=True),
    Column("variant", TEXT, primary_key=True),
    *_texts("path", "title", "content_type"),
    Column("tags", JSON, nullable=False),
    Column("metadata", JSON, nullable=False),
    *_texts("content"),
)

# The ids that items had before they were renamed, moved or merged.
former_ids = Table(
    "former_ids",
    metadata,
    _item_reference(primary_key=True),
    Column("id", TEXT, primary_key=True),
    *_texts("until"),
    Index("former_ids_by_id", "id"),
)

# The bytes of a downloaded PDF, image or recording, for whichever worker processes it later.
blobs = Table(
    "blobs", metadata, _item_reference(primary_key=True), *_texts("digest"), Column("data", LargeBinary, nullable=False)
)

# The sources that are kept in step, each with the arguments and the caller that added it.
watches = Table(
    "watches",
    metadata,
    Column("source", TEXT, primary_key=True),
    *_texts("project_folded"),
    Column("arguments", JSON, nullable=False),
    Column("caller", JSON, nullable=False),
)

# One row for each value of an item's tag. One with a `target_key` is an edge of the graph.
tags = Table(
    "tags",
    metadata,
    _item_reference(primary_key=True),
    Column("key", TEXT, primary_key=True),
    Column("value", TEXT, primary_key=True),
    *_texts("folded", "origin", "created"),
    *_integers("position"),
    _item_reference("target_key"),
    Column("edge_id", TEXT),
    *_texts("explanation"),
    Index("tags_by_value", "key", "folded", "item_key"),
    Index("tags_by_target", "target_key"),
    Index("tags_by_edge", "edge_id"),
)

# What a wiki-link may call an item.
names = Table(
    "names",
    metadata,
    _item_reference(primary_key=True),
    Column("name", TEXT, primary_key=True),
    Index("names_by_name", "name"),
)

# The evidence that items cite. `store/citations.py` describes the columns.
citations = Table(
    "citations",
    metadata,
    _item_reference(primary_key=True),
    Column("given", TEXT, primary_key=True),
    Column("mentioned", Boolean, nullable=False),
    Column("target_key", INTEGER, ForeignKey("items.key", ondelete="SET NULL")),
    *_integers("start_line", "end_line", "copies", "accepted"),
    *_texts("project_folded", "form", "name", "hook", "trouble", "since", "diff", "shape", "setting", "text"),
    Column("confirmed", TEXT, nullable=False, default=""),
    Index("citations_by_target", "target_key"),
    Index("citations_by_trouble", "trouble", "hook"),
)

# The enrichment that has been done for an item's present content, so that it is not paid for twice.
marks = Table(
    "marks", metadata, _item_reference(primary_key=True), Column("action", TEXT, primary_key=True), *_texts("value")
)

# The earlier states of items.
versions = Table(
    "versions",
    metadata,
    _item_reference(primary_key=True),
    Column("version", INTEGER, primary_key=True),
    *_texts("updated", "author", "kind", "project", "project_folded", "title", "link", "summary_method", "summary"),
    Column("tags", JSON, nullable=False),
    Column("metadata", JSON, nullable=False),
    *_integers("notes_length", "content_length"),
    # Null where the text is the start of the next version's.
    Column("notes", TEXT),
    Column("content", TEXT),
)

# The pieces of items that a search finds.
passages = Table(
    "passages",
    metadata,
    # Also the passage's place in the keyword and vector indexes. It is never used twice.
    Column("key", INTEGER, Identity(), primary_key=True),
    _item_reference(primary_key=True),
    # Empty for the item's own text.
    Column("variant", TEXT, nullable=False, default=""),
    *_integers("start_line", "end_line"),
    # How many characters of its text are embedded, if not all.
    Column("embedded_length", INTEGER),
    Column("page", INTEGER),
    Column("seconds", INTEGER),
    *_texts("field", "hash", "heading", "names", "label", "text"),
    Index("passages_by_item", "item_key", "key"),
    Index("passages_by_hash", "hash"),
)

# Each passage's terms, separated by spaces.
keywords = Table(
    "keywords",
    metadata,
    Column("passage_key", INTEGER, primary_key=True),
    Column("item_key", INTEGER, primary_key=True),
    *_texts("markers", "head", "body"),
)

# Each term's passages. The block comes first, so that new passages touch one end of the table only.
postings = Table(
    "postings",
    metadata,
    Column("block", INTEGER, primary_key=True),
    Column("term", TEXT, primary_key=True),
    Column("entries", LargeBinary, nullable=False),
)

# One row: the number of passages, that of their terms, and the last passage key that the postings cover.
totals = Table("totals", metadata, *_integers("passages", "terms", "posted"))

# Each indexed text as a whole. `index/profiles.py` describes the columns; `size` is the number of passages.
profiles = Table(
    "profiles",
    metadata,
    _item_reference(primary_key=True),
    Column("variant", TEXT, primary_key=True),
    *_integers("recipe", "most_tokens", "size", "length"),
    Column("is_generated", Boolean, nullable=False),
    Column("passages", LargeBinary, nullable=False),
    Index("profiles_by_recipe", "recipe"),
    Index("profiles_by_tokens", "most_tokens"),
)

# The languages besides English whose stems are among the terms.
languages = Table("languages", metadata, Column("name", TEXT, primary_key=True))

# The items that have a thread tag, in the order of their conversations.
turns = Table(
    "turns",
    metadata,
    _item_reference(primary_key=True),
    *_texts("thread", "created", "speaker"),
    Index("turns_in_order", "thread", "created", "item_key"),
    Index("turns_by_speaker", "speaker"),
)

# One row for each embedding model that has vectors here. `index/spaces.py` describes the columns.
spaces = Table(
    "spaces",
    metadata,
    Column("key", INTEGER, primary_key=True),
    *_texts("model"),
    *_integers("dimensions", "size", "stamp"),
    Column("unrelated", Float, nullable=False),
    Column("related", Float, nullable=False),
    Column("centre", LargeBinary, nullable=False),
    UniqueConstraint("model", "dimensions"),
)

# Each passage's embedding in each space, with one signed byte to a dimension.
vectors = Table(
    "vectors",
    metadata,
    Column("passage_key", INTEGER, primary_key=True),
    Column("space_key", INTEGER, primary_key=True),
    Column("item_key", INTEGER, primary_key=True),
    Column("data", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

# On SQLite, the sign bits of the vectors, from which a search takes its shortlist.
sign_blocks = Table(
    "sign_blocks",
    metadata,
    Column("space_key", INTEGER, primary_key=True),
    Column("block", INTEGER, primary_key=True),
    *_integers("stamp"),
    Column("present", LargeBinary, nullable=False),
    Column("bits", LargeBinary, nullable=False),
    Index("sign_blocks_by_stamp", "space_key", "stamp"),
)

# The change log.
changes = Table(
    "changes",
    metadata,
    Column("seq", INTEGER, Identity(), primary_key=True),
    *_texts("at", "actor", "agent", "run", "operation", "action", "item_id", "project_folded"),
    Column("undone", Boolean, nullable=False, default=False),
    # Not a foreign key: the record of a deletion outlives its item.
    Column("item_key", INTEGER, primary_key=True),
    *_integers("version"),
    Column("reversal", JSON, nullable=False),
    Index("changes_by_item", "item_key"),
    Index("changes_by_run", "run"),
)

# The queue of background work.
jobs = Table(
    "jobs",
    metadata,
    Column("id", INTEGER, Identity(), primary_key=True),
    _item_reference(primary_key=True),
    *_texts("kind", "state", "run"),
    Column("caller", JSON, nullable=False),
    Column("payload", JSON, nullable=False),
    *_integers("attempts"),
    # Of one kind's jobs, those with the lowest number are done first.
    Column("priority", INTEGER, nullable=False, default=0),
    # For a queued job, when its backoff ends; for a running one, when its lease does.
    *_texts("due"),
    *_texts("lease", "tried", "error"),
    UniqueConstraint("item_key", "kind"),
    Index("jobs_by_state", "state", "kind", "priority", "id"),
)

# On SQLite, the last number given to a row of each table that has an `Identity`. See `backends/numbering.py`.
counters = Table("counters", metadata, Column("name", TEXT, primary_key=True), *_integers("last"))

# Flows that have stopped, and can be resumed.
cursors = Table("cursors", metadata, Column("id", TEXT, primary_key=True), *_texts("owner", "created", "data"))

# The writes that a job's flow, or a resumed one, has completed.
steps = Table(
    "steps",
    metadata,
    Column("position", TEXT, primary_key=True),
    Column("job_id", INTEGER, index=True),
    Column("job_item_key", INTEGER, default=0),
    Column("cursor_id", TEXT, ForeignKey("cursors.id", ondelete="CASCADE"), index=True),
    *_texts("output"),
    ForeignKeyConstraint(["job_id", "job_item_key"], ["jobs.id", "jobs.item_key"], ondelete="CASCADE"),
)

# Chats with an agent.
conversations = Table(
    "conversations",
    metadata,
    Column("id", TEXT, primary_key=True),
    *_texts("owner", "agent", "title", "created", "updated"),
    Index("conversations_by_owner", "owner", "updated"),
)

# Chat turns, delegations, workflows and MCP connections. Other runs are known only by their changes.
runs = Table(
    "runs",
    metadata,
    Column("id", TEXT, primary_key=True),
    *_texts("parent", "owner", "kind", "agent", "task", "focus", "conversation_id", "status", "created", "error"),
    # While it is running, when it counts as abandoned.
    *_texts("due"),
    Column("caller", JSON, nullable=False),
    Column("arguments", JSON, nullable=False),
    Column("summary", JSON, nullable=False),
    Index("runs_by_parent", "parent"),
    Index("runs_by_status", "status"),
    Index("runs_by_conversation", "conversation_id"),
)

# The messages of conversations. Those without a conversation are a worker's transcript.
messages = Table(
    "messages",
    metadata,
    Column("seq", INTEGER, primary_key=True),
    Column("conversation_id", TEXT, ForeignKey("conversations.id", ondelete="CASCADE"), index=True),
    *_texts("at", "run", "role", "text"),
    Column("data", JSON, nullable=False),
    Index("messages_by_run", "run"),
    sqlite_autoincrement=True,
)

# The project of each git repository, which is known by its remote's address and by its place on disk.
repositories = Table("repositories", metadata, Column("identity", TEXT, primary_key=True), *_texts("project"))

# The ids of the captured items and the commits that have been deleted. Hooks, imports of logs and `add` leave them out.
deleted_ids = Table("deleted_ids", metadata, Column("id", TEXT, primary_key=True))

# One row for each model call. The cost is in US dollars, and null if the model's price is not known.
spending = Table(
    "spending",
    metadata,
    Column("seq", INTEGER, primary_key=True),
    *_texts("at", "actor", "run", "operation", "model"),
    *_integers("input_tokens", "cached_tokens", "output_tokens"),
    Column("cost", Float),
    Index("spending_by_time", "at"),
    Index("spending_by_run", "run"),
)

# Each account's token, as its SHA-256.
accounts = Table(
    "accounts",
    metadata,
    Column("name", TEXT, primary_key=True),
    Column("digest", TEXT, nullable=False, unique=True),
    *_texts("role", "team", "created"),
    Column("projects", JSON, nullable=False),
)

# Only PostgreSQL has this table, for `index/hnsw.py`.
CREATE_NEIGHBOURS = """CREATE TABLE neighbours (
    passage_key bigint, space_key bigint, item_key bigint, vector halfvec NOT NULL,
    PRIMARY KEY (passage_key, space_key, item_key)
); ALTER TABLE neighbours ALTER vector SET STORAGE MAIN"""
