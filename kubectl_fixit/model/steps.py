"""The small set of steps that every fix is made of. They are stored in plans and run records."""

from enum import Enum
from typing import Any, Literal

from msgspec import Struct, structs

from kubectl_fixit.model.host import Machine
from kubectl_fixit.model.ref import Json, Ref

RUN_ID = "<run-id>"  # Wherever a step holds this text, the engine puts the id of the run.
RUN_ANNOTATION = "kubectl-fixit/run"  # Marks what a run means to take away again.
RUN_MARK = "/metadata/annotations/kubectl-fixit~1run"  # The same, as a JSON pointer.


class State(Enum):
    """What live state says of a write. This one test serves reruns, lost replies and recovery."""

    PENDING = "pending"
    DONE = "done"
    CONFLICT = "conflict"  # Neither as the fix found it nor as the fix leaves it.


class Condition(Struct, frozen=True, omit_defaults=True):
    """A call of a function in `conditions`. Make one with that function's `.of(...)`."""

    name: str
    target: Ref
    args: Json = {}


class BaseStep(Struct, frozen=True, kw_only=True, tag_field="step", rename="camel", omit_defaults=True):
    name: str  # What it does, in the imperative; unique in its list.
    only_after: str = ""  # In an undo: skip it unless the fix's step of this name was done.
    only_if: Condition | None = None  # Skip it, with a note, while this does not hold.
    urgent: bool = False  # Follows the step before it at once: Ctrl-C waits.
    fall_back_to: str = ""  # If it fails, do this earlier step again; recovery resumes from there.
    no_return: bool = False  # Once it is done, recovery goes forward.


class Change(Struct, frozen=True):
    """One field. None stands for a field that is not there."""

    path: str  # A JSON pointer.
    before: Any
    after: Any


class Patch(BaseStep, frozen=True, kw_only=True, tag="patch"):
    target: Ref
    uid: str
    changes: tuple[Change, ...]
    relies_on: Json = {}  # Pointers and their values, such as the name of the list item that is changed.
    subresource: str = ""
    replace: bool = False  # PUT, for a subresource that takes no patch.
    may_vanish: bool = False  # The object can be gone the moment it is changed, as with a last finalizer.

    def inverse(self, name: str = "") -> "Patch":
        changes = tuple(Change(change.path, change.after, change.before) for change in self.changes)
        return structs.replace(
            self,
            name=name or f"restore {self.target}",
            changes=changes,
            only_after=self.name,
            urgent=False,
            no_return=False,
            fall_back_to="",
        )


class Create(BaseStep, frozen=True, kw_only=True, tag="create"):
    target: Ref
    body: Json
    if_absent: bool = False  # Any object of that name will do, as when a controller makes it too.
    no_dry_run: str = ""  # Why the server's dry run of it cannot be believed.


class Delete(BaseStep, frozen=True, kw_only=True, tag="delete"):
    """Done when the object is gone, so a create of the same name can follow."""

    target: Ref
    uid: str = ""  # Empty: the object that this run created, if it did.
    fingerprint: str = ""  # Its content when the fix was planned; empty to accept any.
    propagation: Literal["Background", "Foreground", "Orphan"] = "Background"


class Evict(BaseStep, frozen=True, kw_only=True, tag="evict"):
    target: Ref
    uid: str


class WriteFile(BaseStep, frozen=True, kw_only=True, tag="write-file"):
    """None stands for no file."""

    machine: Machine
    path: str
    before: bytes | None
    after: bytes | None

    def inverse(self) -> "WriteFile":
        return structs.replace(
            self, name=f"restore {self.path}", before=self.after, after=self.before, only_after=self.name
        )


class NodeAction(BaseStep, frozen=True, kw_only=True, tag="node-action"):
    """`restart` also reloads systemd's units and clears the unit's failed state."""

    machine: Machine
    action: Literal["restart", "swapoff", "swapon"]
    argument: str  # The unit, or the swap file or device.


class Wait(BaseStep, frozen=True, kw_only=True, tag="wait"):
    """Named for what it waits for: "the endpoints fill"."""

    condition: Condition
    hold_seconds: float = 0  # How long it must stay true.
    grace_seconds: float = 0  # It cannot be true sooner, so the timeout starts only then.
    once: bool = False  # A check: it must hold now.


ObjectWrite = Patch | Create | Delete | Evict
NodeWrite = WriteFile | NodeAction
Write = ObjectWrite | NodeWrite
Step = Write | Wait
