"""Every error as a status and some sentences: on a page, in the form that was sent, or as JSON."""

from typing import Any, NamedTuple

from litestar import Response
from litestar.exceptions import HTTPException

from upfloat.desk.errors import ConflictError, FideModeError, NotFoundError, StorageError, fault
from upfloat.errors import InputError, LimitError, NoLegalPairingError, UpfloatError
from upfloat.language import _
from upfloat.web.confirm_dialog import ask
from upfloat.web.context import DeskRequest
from upfloat.web.forms import FieldError
from upfloat.web.guards import RefusedError, is_api, too_large
from upfloat.web.messages import reworded
from upfloat.web.render import page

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


class Problem(NamedTuple):
    status: int
    kind: str
    sentences: list[str]


def problem_of(request: DeskRequest, error: Exception) -> Problem:
    for each, status, kind in _KINDS:
        if isinstance(error, each):
            return Problem(status, kind, (reworded(error.message) or str(error)).split("\n"))
    if isinstance(error, RefusedError):
        return Problem(error.status, "refused", [str(error)])
    if isinstance(error, HTTPException) and (status := error.status_code) < 500:
        if status == 413:
            return Problem(status, "too_large", [too_large(request)])
        if status in (404, 405):
            return Problem(status, "not_found", [_("There is no such page.")])
        return Problem(status, "bad_input", [_("The address or the form cannot be read.")])
    advice = _("All that was saved before is safe. Please report this, and what you were doing.")
    return Problem(500, "fault", [fault(error), advice])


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


def answer(request: DeskRequest, error: Exception) -> Response[Any]:
    problem = problem_of(request, error)
    if is_api(request.scope):
        content = {"error": problem.kind, "problems": problem.sentences}
        return Response(content, status_code=problem.status)
    if isinstance(error, FideModeError):
        return ask(request, error.summary, error.notes, error.warnings)
    template = "problem.html" if request.is_htmx else "problem_page.html"
    is_ours = request.method == "POST" and not isinstance(error, RefusedError)
    typed = _typed_texts(request.fields.pairs) if is_ours else []
    field = getattr(error, "field", "")
    return page(request, template, status=problem.status, problem=problem, field=field, typed=typed)
