"""Turning errors into HTTP responses, all of the form `{"error": MESSAGE}`."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from lorewell.core import errors
from lorewell.core.errors import LorewellError

_STATUSES: dict[type[LorewellError], int] = {
    errors.LimitError: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,  # before InputError, of which it is a kind
    errors.InputError: HTTPStatus.BAD_REQUEST,
    errors.NotFoundError: HTTPStatus.NOT_FOUND,
    errors.ConflictError: HTTPStatus.CONFLICT,
    errors.DeniedError: HTTPStatus.FORBIDDEN,
    errors.StoreError: HTTPStatus.SERVICE_UNAVAILABLE,
}


def error_response(status: int, message: str, headers: dict[str, str] | None = None) -> JSONResponse:
    """Make the response for an error. A message may quote a caller's invalid Unicode, which is replaced."""
    encodable = message.encode(errors="replace").decode()
    return JSONResponse({"error": encodable}, int(status), headers)


def add_handlers(app: FastAPI) -> None:
    """Have an application answer Lorewell's errors, and the framework's own, with `error_response`."""

    @app.exception_handler(LorewellError)
    def lorewell_error(request: Request, error: LorewellError) -> Response:
        return error_response(_status_of(error), str(error))

    @app.exception_handler(RequestValidationError)
    def invalid_request(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        return error_response(HTTPStatus.BAD_REQUEST, f"Bad {place}: {first['msg'].lower()}. See /openapi.json.")

    @app.exception_handler(HTTPException)
    def no_such_route(request: Request, error: HTTPException) -> Response:
        return error_response(error.status_code, f"{error.detail}. See /openapi.json.")

    @app.exception_handler(ClientDisconnect)
    def client_disconnected(request: Request, error: ClientDisconnect) -> Response:
        return error_response(HTTPStatus.BAD_REQUEST, "The request broke off. Send it again.")


def _status_of(error: LorewellError) -> int:
    """Return the HTTP status for one of Lorewell's errors."""
    for error_type, status in _STATUSES.items():
        if isinstance(error, error_type):
            return status
    return HTTPStatus.FAILED_DEPENDENCY  # a model or a site has failed, or none is set
