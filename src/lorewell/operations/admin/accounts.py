"""The tokens with which people and their agents reach a team's server."""

from dataclasses import asdict, dataclass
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
    """A new account, with the token that is shown only this once."""

    token: str


@dataclass(frozen=True)
class AccountList:
    """The accounts, in order of name."""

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
    Caller.of(name, role, projects=projects)  # which refuses an unknown role
    if projects and "*" in projects:
        raise InputError('A token cannot be limited to the project "*". Leave out projects, and it sees them all.')
    account = Account(name=name, role=role, team=team, projects=projects, created=times.now())
    with context.store.transaction():
        if fold(name) in _accounts_by_folded_name(context):
            raise ConflictError(f"{quote(name)} has a token already. Revoke it first, or choose another name.")
        token = context.store.accounts.add(account)
    return Issued(**asdict(account), token=token)


@operation(Effect.READ, needs=[Grant.SYSTEM])
def list_tokens(context: Context) -> AccountList:
    """List the accounts."""
    context.require_operator("manage tokens")
    found = context.store.accounts.all()
    return AccountList(results=found, count=len(found))


@operation(Effect.DESTROY, needs=[Grant.SYSTEM])
def revoke_token(context: Context, name: User) -> Account:
    """Stop a token from working, on every server at once. What its user wrote stays."""
    with context.store.transaction():
        accounts = _accounts_by_folded_name(context)
        account = accounts.get(fold(name))
        if account is None:
            names = [other.name for other in accounts.values()]
            hint = suggest(name, names) if names else "There are none."
            raise NotFoundError(f"There is no token for {quote(name)}. {hint}")
        context.store.accounts.remove(account.name)
    return account


def _accounts_by_folded_name(context: Context) -> dict[str, Account]:
    """Return the accounts by their names without case. Like `list_tokens`, it refuses all but the store's operator."""
    return {fold(account.name): account for account in list_tokens(context).results}
