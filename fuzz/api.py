"""Call the JSON API with what schemathesis makes of its OpenAPI description.

The desk is started on loopback, in a temporary folder, with downloads off. Exits with 1 on a
server error, an answer that does not match the description, or an action that is never carried out.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from random import Random
from typing import Any

import hypothesis
import requests
import schemathesis
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from fuzz import seeds
from fuzz.mutation import Mutator
from fuzz.situations import EXAMPLES, SITUATIONS, Situation, do
from upfloat import to_dict


def _takes_what_is_described(_: Any, response: Any, case: Any) -> None:
    is_wrong = case.meta and case.meta.generation.mode.is_negative
    assert response.status_code != 400 or is_wrong, "it is refused"


_CHECKS = [
    _takes_what_is_described,
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
_ACTIONS = "/api/events/{name}/actions"
_CALLS_AN_EVENT = 8
_MOST_FURTHER_RUNS = 20
_TEXTS = (
    "",
    "1",
    "0.5",
    "-1",
    "1850",
    "Novak, Ana",
    "Ann\nBo",
    "GER",
    "BH/C1",
    "2026-10-03",
    "U18: 5",
)


@contextmanager
def _desk() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "upfloat", "serve", "--no-browser", "--data", folder]
        command += ["--host", "127.0.0.1", "--port", "0"]
        command += ["--hall-host", "127.0.0.1", "--hall-port", "0"]
        offline = os.environ | {"UPFLOAT_FIDE_LISTS": "", "UPFLOAT_HOME": f"{folder}/home"}
        with subprocess.Popen(command, env=offline, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield re.findall(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            finally:
                server.terminate()


class Caller:
    """Generated names, revisions and ids would all miss, so most are aimed at a real event."""

    def __init__(self, url: str, seed: int) -> None:
        self.statuses: Counter[int] = Counter()
        self.done = set[str]()
        """The actions that have changed an event."""
        self.findings: dict[str, str] = {}
        self._url, self._rng = url, Random(seed)
        self._session = requests.Session()
        self._session.trust_env = False  # no proxy
        self._events = [to_dict(event) for event in (*seeds.events(False), *seeds.events(True))]
        self._jsons = seeds.jsons()
        self._mutator = Mutator(self._jsons)
        self._name, self._revision, self._calls_left = "", 1, 0

    def operations(self) -> Iterator[tuple[str, Any]]:
        """Yield each route, and each action by its name, since a choice favours the first."""
        whole = self._session.get(f"{self._url}/api/openapi.json").json()
        acting, schemas = {_ACTIONS: whole["paths"].pop(_ACTIONS)}, whole["components"]["schemas"]
        yield from (("", operation) for operation in self._operations_in(whole))
        for action in schemas["Order"]["properties"]["do"]["anyOf"]:
            description = deepcopy(whole) | {"paths": acting}
            description["components"]["schemas"]["Order"]["properties"]["do"] = action
            tag = schemas[action["$ref"].rpartition("/")[2]]["properties"]["action"]
            [operation] = self._operations_in(description)
            yield tag.get("const") or tag["enum"][0], operation

    def _operations_in(self, description: dict[str, Any]) -> list[Any]:
        schema = schemathesis.openapi.from_dict(description)
        schema.config.update(base_url=self._url)
        return [found.ok() for found in schema.get_all_operations()]

    def _any_situation(self) -> Situation:
        if self._rng.random() < 0.5:
            return self._rng.choice(list(SITUATIONS.values()))
        event, preset = self._rng.choice(self._events), self._rng.choice(("club", "club", "fide"))
        number = len(event["rounds"]) + 1
        steps = do("pair-round", round=number), do("publish-round", round=number)
        return Situation(event, preset, steps[: self._rng.randrange(3)])

    def start_event(self, action: str = "") -> None:
        """Make the event for the next calls: one that suits this action, or else any."""
        situation = SITUATIONS[EXAMPLES[action][0]] if action in EXAMPLES else self._any_situation()
        body = {"tournament": situation.tournament, "preset": situation.preset}
        state = self._confirmed(f"{self._url}/api/events", body | {"name": self._new_title()})
        self._name, self._revision = state.get("name", self._name), state.get("revision", 1)
        for step in situation.steps:
            url = f"{self._url}/api/events/{self._name}/actions"
            outcome = self._confirmed(url, {"do": step, "revision": self._revision})
            self._revision = outcome.get("revision", self._revision)
        self._calls_left = _CALLS_AN_EVENT

    def _new_title(self) -> str:
        return f"Event {self._rng.getrandbits(40)}"

    def _confirmed(self, url: str, body: dict[str, Any]) -> dict[str, Any]:
        for _ in range(3):
            response = self._session.post(url, json=body)
            if response.status_code >= 500:
                self.findings.setdefault(f"preparing an event: {url}", f"{body!r:.2000}")
            answer = response.json()
            if not _confirm(body, answer):
                break
        return answer

    def call(self, case: Any) -> None:
        """Send a generated request, mostly after aiming it at the current event."""
        if not self._calls_left:
            self.start_event()
        self._calls_left -= 1
        if self._rng.random() < 0.9:
            self._aim(case)
        self._send(case)

    def call_example(self, action: str, operation: Any) -> None:
        """Send the action's example as it is, to an event in the situation that it needs."""
        self.start_event(action)
        body = {"do": EXAMPLES[action][1], "revision": self._revision}
        self._send(operation.Case(path_parameters={"name": self._name}, body=body))

    def _send(self, case: Any) -> None:
        for _ in range(3):
            response = case.call(session=self._session, allow_redirects=False)
            try:
                case.validate_response(response, checks=_CHECKS)
            except FailureGroup as group:
                self._keep(case, response, group)
                break
            answer = response.json()
            if response.status_code != 428 or not _confirm(case.body, answer):
                if response.status_code == 200 and "is_repeat" in answer:
                    self._revision = answer["revision"]
                    if answer["entry"] and not answer["is_repeat"]:
                        self.done.add(_action(case))
                break
        self.statuses[response.status_code] += 1

    def _aim(self, case: Any) -> None:
        if "name" in (case.path_parameters or {}):
            case.path_parameters = self._near(case.path_parameters) | {"name": self._name}
        if not isinstance(body := case.body, dict):
            return
        if case.operation.path.endswith(("archive", "delete")):  # any object will do
            self._calls_left = 0
        elif "do" in body:
            order = self._near(body["do"])
            if (action := _action(case)) in EXAMPLES and self._rng.random() < 0.6:
                example = EXAMPLES[action][1].items()
                order |= {field: value for field, value in example if self._rng.random() < 0.8}
            case.body = body | {"do": order, "revision": self._revision}
        elif "entry" in body:
            case.body = body | {"entry": self._rng.randint(1, self._revision)}
        elif not body.keys().isdisjoint(("tournament", "players", "teams")):
            text = self._rng.choice(self._jsons).encode()
            try:
                tournament = json.loads(self._mutator.mutate(text, self._rng))
            except ValueError:
                return
            case.body = body | {"tournament": tournament} if "tournament" in body else tournament

    def _near(self, value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {
                str(self._near(int(name))) if name.isdecimal() else name: self._near(item, name)
                for name, item in value.items()
            }
        if isinstance(value, list):
            return [self._near(item) for item in value]
        if type(value) is str and not value.isascii() and self._rng.random() < 0.7:
            return self._rng.choice(_TEXTS)
        if type(value) is int and self._rng.random() < 0.9:
            return 1 if key == "section" else self._rng.randint(1, 3 if "round" in key else 6)
        return value

    def _keep(self, case: Any, response: Any, group: FailureGroup) -> None:
        for failure in group.exceptions:
            kind = f"{case.operation.label} {_action(case)}: {failure.title} {response.status_code}"
            sent = f"{response.request.url} {response.request.body!r:.2000}"
            self.findings.setdefault(
                kind, f"{sent}\n  {response.text:.300}\n  {failure.message:.300}"
            )


def _action(case: Any) -> str:
    do = case.body.get("do") if isinstance(case.body, dict) else None
    return str(do.get("action")) if isinstance(do, dict) else ""


def _confirm(body: dict[str, Any], answer: dict[str, Any]) -> bool:
    keys = [it["key"] for it in answer.get("warnings", ()) if it["level"] < 5]
    if keys:
        body["confirmed"] = [*body.get("confirmed", ()), *keys]
    return bool(keys)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m fuzz.api", description=__doc__)
    parser.add_argument("--calls", type=int, default=100, help="of each route and each action")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with _desk() as url:
        caller = Caller(url, options.seed)
        actions, by_example = set[str](), set[str]()
        for action, operation in caller.operations():
            actions.add(action)
            caller.start_event(action)
            for mode, share in zip(schemathesis.GenerationMode, (4, 1), strict=True):
                _run(caller, operation.as_strategy(mode), options.calls * share // 5, options.seed)
            if action in EXAMPLES.keys() - caller.done:
                by_example.add(action)
                caller.call_example(action, operation)
            for further in range(1, _MOST_FURTHER_RUNS + 1):
                if action and action not in caller.done:
                    _run(caller, operation.as_strategy(), options.calls, options.seed + further)
    actions.discard("")
    print(f"{caller.statuses.total():,} calls, by status: {dict(sorted(caller.statuses.items()))}")
    print(f"{len(actions & caller.done)} of {len(actions)} actions were carried out at least once")
    print(f"{len(by_example)} of them needed their example: {', '.join(sorted(by_example))}")
    for action in sorted(actions - caller.done):
        caller.findings[f"{action} was never carried out"] = "Give it an example in situations.py."
    print(f"{len(caller.findings)} findings")
    for kind, text in caller.findings.items():
        print(f"{kind}\n  {text}")
    return bool(caller.findings)


def _run(caller: Caller, cases: Any, count: int, seed: int) -> None:
    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=max(count, 1),
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(cases)
    def run(case: Any) -> None:
        caller.call(case)

    with suppress(hypothesis.errors.Unsatisfiable):  # a route without input has no wrong input
        run()


if __name__ == "__main__":
    sys.exit(main())
