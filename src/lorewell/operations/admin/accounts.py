"""The tokens with which people and their agents reach a team's server."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator, Field

from lorewell.core.errors import ConflictError, InputError, NotFoundError, quote, suggest
from lorewell.core.grants import Caller, Grant
from lorewell.core.types import fold
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Line, Name, about, listed
from lorewell.store.accounts import Account
from lorewell.text import times

User = Annotated[Name, Field(max_length=100), about("Whose it is. Their writes, conversations and pins go by it.")]


@dataclass(frozen=True)
class Issued(Account):
    token: str


@dataclass(frozen=True)
class AccountList:
    results: list[Account]
    count: int


@operation(Effect.WRITE, needs=[Grant.SYSTEM])
def create_token(
    context: Context,
    name: User,
    role: Annotated[Name, about("owner, pm, developer, documenter, qa or reader.")] = "developer",
    team: Annotated[Line, about("The team whose docs it writes.")] = "",
    projects: Annotated[list[Name] | None, BeforeValidator(listed), about("Left out, it sees all projects.")] = None,
) -> Issued:
    """Make an account's token. It is shown once, and only its hash is kept."""
    Caller.of(name, role, projects=projects)
    if "*" in (projects or ()):
        raise InputError('A token cannot be limited to the project "*". Leave out projects, and it sees them all.')
    account = Account(name, role, team, projects, times.now())
    with context.store.transaction():
        if any(fold(other.name) == fold(name) for other in list_tokens(context).results):
            raise ConflictError(f"{quote(name)} has a token already. Revoke it first, or choose another name.")
        return Issued(**vars(account), token=context.store.accounts.add(account))


@operation(Effect.READ, needs=[Grant.SYSTEM])
def list_tokens(context: Context) -> AccountList:
    """List the accounts."""
    context.require_operator("manage tokens")
    found = context.store.accounts.all()
    return AccountList(found, len(found))


@operation(Effect.DESTROY, needs=[Grant.SYSTEM])
def revoke_token(context: Context, name: User) -> Account:
    """Stop a token from working, on every server at once. What its user wrote stays."""
    with context.store.transaction():
        known = {fold(account.name): account for account in list_tokens(context).results}
        if fold(name) not in known:
            hint = suggest(name, (account.name for account in known.values())) if known else "There are none."
            raise NotFoundError(f"There is no token for {quote(name)}. {hint}")
        context.store.accounts.remove(known[fold(name)].name)
    return known[fold(name)]
