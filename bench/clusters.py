"""Filled control planes and dumps. Filling is slow, so both are kept in the lab's cache."""

import json
import shutil
import sys
import tempfile
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from bench import apps
from e2e.lab import objects, status
from e2e.lab.binaries import cache_dir
from e2e.lab.cluster import Cluster

_WRITERS = 8
_EDITION = 1  # Raise it when the objects change, so that no old cache is measured.


def adder(api):
    """Stores objects in a server as their writers do, so that it records their managed fields."""

    def add(item, manager):
        stored = api.create(item, fieldManager=manager)
        if "status" not in item or item["kind"] == "Node":
            return stored
        metadata = stored["metadata"]
        path = api.path(item["kind"], metadata["name"], metadata.get("namespace"), "status")
        reporter = "kubelet" if item["kind"] == "Pod" else apps.CONTROLLER
        stored["status"] = stored["status"] | item["status"]
        return api.request("PUT", path, stored, fieldManager=reporter)

    return add


def side_by_side(work, items):
    with ThreadPoolExecutor(_WRITERS) as pool:
        list(pool.map(work, items))


def add_healthy(add, pods, each=side_by_side):
    """Nodes and applications in proportion to `pods`. Every tenth has an Ingress and a budget too."""
    size = apps.Size.of(pods)
    healthy = [apps.App(number, size.nodes) for number in range(size.apps)]

    def add_one(app):
        apps.add_app(add, app)
        if app.number % 10 == 0:
            add(apps.ingress(app, app.name), apps.PERSON)
            add(apps.budget(app, app.replicas - 1), apps.PERSON)

    for name in sorted({app.namespace for app in healthy}):
        add(objects.namespace(name), apps.PERSON)
    each(partial(apps.add_node, add), range(size.nodes))
    each(add_one, healthy)


def healthy_folder(pods):
    return filled_folder(f"healthy-{pods}", lambda add: add_healthy(add, pods))


def filled_folder(name, fill, base=None):
    """The data of a cluster to which `fill(add)` was done, starting from the folder `base`."""

    def make(path):
        if base:
            shutil.copytree(base, path)
        with _control_plane(path) as cluster:
            fill(adder(cluster.api))

    return _cached(name, make)


@contextmanager
def running(folder=None):
    """A control plane on a copy of the folder, which stays as it is."""
    with tempfile.TemporaryDirectory() as scratch:
        if folder:
            shutil.copytree(folder, scratch, dirs_exist_ok=True)
        with _control_plane(scratch) as cluster:
            yield cluster


def dump_file(pods):
    """One JSON List of the objects of `add_healthy`."""

    def make(path):
        with Path(path).open("w") as file:
            separator = '{"apiVersion":"v1","kind":"List","items":[\n'

            def add(item, _manager):
                nonlocal separator
                stamp = {"uid": str(uuid.uuid4()), "creationTimestamp": status.now(), "generation": 1}
                item["metadata"] |= stamp
                file.write(separator + json.dumps(item))
                separator = ",\n"
                return item

            add_healthy(add, pods, lambda work, items: list(map(work, items)))
            file.write("]}\n")

    return _cached(f"dump-{pods}.json", make)


def _control_plane(folder):
    flags = ["--event-ttl=87600h"]
    return Cluster(controllers=False, scheduler=False, data_dir=folder, apiserver_flags=flags)


def _cached(name, make):
    path = cache_dir() / f"bench-{_EDITION}" / name
    if not path.exists():
        print(f"Making {path}. This is done once, and can take minutes.", file=sys.stderr)
        path.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            make(Path(scratch, name))
            Path(scratch, name).rename(path)
    return path
