"""Every error as a status and some sentences: on a page, in the form that was sent, or as JSON."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from litestar import Response
from litestar.exceptions import HTTPException

from upfloat.desk.errors import ConflictError, FideModeError, NotFoundError, StorageError, log_fault
from upfloat.errors import InputError, LimitError, NoLegalPairingError, UpfloatError
from upfloat.language import _, render
from upfloat.messages import Message
from upfloat.model import PlayerId
from upfloat.web.confirm_dialog import ask
from upfloat.web.context import NO_SUCH_PAGE, DeskRequest
from upfloat.web.forms import FieldError
from upfloat.web.guards import is_api, too_large
from upfloat.web.problem_details import problem_detail
from upfloat.web.render import page
from upfloat.web.rights import RefusedError

_MOST_PROBLEMS = 100
_KINDS: list[tuple[type[UpfloatError], int, str]] = [
    (FideModeError, 428, "fide_mode"),
    (NotFoundError, 404, "not_found"),
    (ConflictError, 409, "conflict"),
    (LimitError, 413, "too_large"),
    (FieldError, 400, "bad_input"),
    (InputError, 422, "bad_input"),
    (NoLegalPairingError, 422, "no_legal_pairing"),
    (StorageError, 507, "storage"),
]


UNREADABLE_REQUEST = Message("request-unreadable", "The address or the form cannot be read.")


class Failure(NamedTuple):
    """Why a request failed: its HTTP status, the API's name for that, and an error of our own."""

    status: int
    kind: str
    error: UpfloatError

    @property
    def sentences(self) -> list[str]:
        """The first few problems in the reader's language, a line at a time."""
        return render(self.error.message).splitlines()


def failure_of(request: DeskRequest, error: Exception) -> Failure:
    """Return what to answer for any exception: ours, the framework's, or a fault."""
    for error_class, status, kind in _KINDS:
        if isinstance(error, error_class):
            return Failure(status, kind, error)
    if isinstance(error, RefusedError):
        return Failure(error.status, "refused", error)
    if isinstance(error, HTTPException) and (status := error.status_code) < 500:
        if status == 413:
            return Failure(status, "too_large", LimitError(too_large(request)))
        if status in (404, 405):
            return Failure(status, "not_found", NotFoundError(NO_SUCH_PAGE))
        return Failure(status, "bad_input", InputError(UNREADABLE_REQUEST))
    advice = Message(
        "report-fault",
        "Everything that was saved earlier is safe. Please report this, and what you were doing.",
    )
    return Failure(500, "fault", UpfloatError(log_fault(error), advice))


def _typed_texts(fields: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Return what took time to type, with a label for each, so that it can be copied."""
    labels = {
        "players": _("Players"),
        "results": _("Results"),
        "prizes": _("Prize list"),
        "reason": _("Your reason"),
        "text": _("Your list"),
    }
    return [
        (labels.get(name, _("Your text")), text)
        for name, text in sorted(fields)
        # Other forms send a player's id under the name "players".
        if "\n" in text or (name in labels and text.strip() and not text.isdecimal())
    ]


def error_response(
    failure: Failure,
    ids: Mapping[PlayerId, PlayerId] | None = None,
    **more: object,
) -> Response[dict[str, Any]]:
    """Return a failure as the API's JSON. `ids` are the caller's own, by the desk's."""
    problems = failure.error.problems[:_MOST_PROBLEMS]
    content = {
        "error": failure.kind,
        "problems": [line for problem in problems for line in render(problem).splitlines()],
        "details": [problem_detail(problem, ids or {}) for problem in problems],
    }
    return Response(content | more, status_code=failure.status, type_encoders={Message: render})


def answer(request: DeskRequest, error: Exception) -> Response[Any]:
    """Answer an error: as JSON, as a question of FIDE mode, in the form, or as a page."""
    problem = failure_of(request, error)
    if is_api(request.scope):
        return error_response(problem)
    if isinstance(error, FideModeError):
        return ask(request, error.summary, error.notes, error.warnings)
    template = "problem.html" if request.is_htmx else "problem_page.html"
    is_ours = request.method == "POST" and not isinstance(error, RefusedError)
    typed = _typed_texts(request.fields.pairs) if is_ours else []
    field = getattr(error, "field", "")
    return page(request, template, status=problem.status, problem=problem, field=field, typed=typed)
