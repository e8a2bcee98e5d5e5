"""The operation that finds where a name is defined and used in code."""

from typing import Annotated

from pydantic import BeforeValidator

from lorewell.navigation import references
from lorewell.navigation.references import ROLES, References
from lorewell.navigation.usages import Usage
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import CodeLanguages, Count, FileTypes, Limit, Name, Paths, Project, about, word_list
from lorewell.search.filters import among_files, build_filter


@operation(Effect.READ, slow=True)
def find_references(
    context: Context,
    name: Annotated[Name, about("Such as send or Client.send.")],
    roles: Annotated[list[Usage] | None, BeforeValidator(word_list)] = None,
    paths: Paths | None = None,
    languages: CodeLanguages | None = None,
    file_types: FileTypes | None = None,
    project: Project | None = None,
    limit: Limit = 25,
    offset: Count = 0,
) -> References:
    """List where code defines, calls, imports or uses a name. It goes by name, not by type."""
    where = among_files(context, build_filter(context, project=project), paths, languages, file_types)
    return references.find_references(context, where, name, roles or ROLES, limit, offset)
