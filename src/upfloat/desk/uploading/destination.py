"""Where a web site goes, and the checks of what was typed for it."""

import re
from pathlib import Path, PurePosixPath
from typing import Annotated, Literal

import msgspec

from upfloat.desk.errors import SettingError
from upfloat.messages import Message
from upfloat.model.checks import NOT_TEXT

Method = Literal["sftp", "ftps", "folder"]
INDEX_FOLDER = "all-events"
"""The folder, beside those of the events, that holds the list of them."""
_Text = Annotated[str, msgspec.Meta(max_length=500)]
_USUAL_PORTS = {"sftp": 22, "ftps": 21}
_SERVER = re.compile(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*")
_FOLDER = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,79}")
_ADDRESS = re.compile(r"https?://[^\s/?#@\\]+(/[^\s?#\\]*)?")


class Destination(msgspec.Struct, frozen=True):
    """A folder for one event's site, on a host or on this computer. It holds no password."""

    method: Method = "sftp"
    server: _Text = ""
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)] | None = None
    user: _Text = ""
    base: _Text = ""
    """The organiser's folder, which holds a folder for each event."""
    folder: _Text = ""
    """This event's folder, inside `base`."""
    address: _Text = ""
    """The address at which visitors reach `base`, if it is known."""

    @property
    def is_local(self) -> bool:
        """Whether the site is written to a folder of this computer."""
        return self.method == "folder"

    @property
    def endpoint(self) -> tuple[str, int]:
        """The server and the port to connect to."""
        return self.server, self.port or _USUAL_PORTS.get(self.method, 0)

    @property
    def path(self) -> str:
        """The path of the event's folder."""
        return str((Path if self.is_local else PurePosixPath)(self.base, self.folder))

    @property
    def site_address(self) -> str:
        """The address at which visitors reach the event's site, or an empty string."""
        return self.address and f"{self.address.rstrip('/')}/{self.folder}/"

    def is_same_place(self, other: "Destination") -> bool:
        """Return whether both name the same folder, by the same account."""
        return msgspec.structs.replace(self, address=other.address) == other


def checked(typed: Destination) -> Destination:
    """Return a destination without stray spaces. Raise `SettingError` for a field that is wrong."""
    fields = msgspec.structs.asdict(typed)
    for field, value in fields.items():
        if isinstance(value, str):
            require_one_line(field, value)
            fields[field] = value.strip()
    fields["server"] = fields["server"].lower()
    if typed.is_local:
        fields |= {"server": "", "port": None, "user": ""}
    destination = Destination(**fields)
    if destination.is_local:
        _check_local_folder(destination.base)
    else:
        _check_account(destination)
    if not _FOLDER.fullmatch(destination.folder):
        problem = Message(
            "site-folder-name",
            "Name this event’s folder with letters, digits and hyphens, such as spring-open.",
        )
        raise SettingError("folder", problem)
    if destination.folder.lower() == INDEX_FOLDER:
        problem = Message(
            "site-folder-reserved",
            "Upfloat keeps the list of your events in {folder}. Choose another name.",
            folder=INDEX_FOLDER,
        )
        raise SettingError("folder", problem)
    if destination.address and not _ADDRESS.fullmatch(destination.address):
        problem = Message(
            "site-address", "Enter the whole address, such as https://example.org/tournaments."
        )
        raise SettingError("address", problem)
    return destination


def require_one_line(field: str, text: str) -> None:
    """Raise if the text has a line break or a control character, which would end an FTP command."""
    if re.search(NOT_TEXT, text):
        problem = Message(
            "site-field-unprintable", "This has an invisible character in it. Type it again."
        )
        raise SettingError(field, problem)


def _check_local_folder(base: str) -> None:
    try:
        is_there = Path(base).is_absolute() and Path(base).is_dir()
    except OSError:
        is_there = False
    if not is_there:
        problem = Message(
            "site-base-missing",
            "Enter the whole path of a folder that exists on this computer, such as {example}.",
            example=str(Path.home()),
        )
        raise SettingError("base", problem)


def _check_account(destination: Destination) -> None:
    if not _SERVER.fullmatch(destination.server):
        problem = Message(
            "site-server-name", "Enter only the server’s name, such as ftp.example.org."
        )
        raise SettingError("server", problem)
    if not destination.user:
        problem = Message("site-user-missing", "Enter the user name that your web host gave you.")
        raise SettingError("user", problem)
