"""Sorting what container runtimes say when a pull fails."""

import re
from typing import NamedTuple


class PullError(NamedTuple):
    pattern: str
    cause: str  # These are templates for {image}, {registry} and {node}.
    advice: str
    step: str
    credentials_may_help: bool = False


DENIED = PullError(
    r"unauthorized|\b40[13] |denied|auth credentials|authoriz|authentication required|insufficient_scope",
    "{registry} denies access: the image is private or does not exist, and registries answer both alike.",
    "check the repository's name, and supply credentials for it",
    "Make a pull secret: kubectl create secret docker-registry NAME -n {namespace} "
    "--docker-server={registry} --docker-username=USER --docker-password=TOKEN",
    credentials_may_help=True,
)
_ERRORS = (
    PullError(
        r"InvalidImageName",
        "That is not a valid image name.",
        "correct the image's name",
        "Look for capitals, spaces, a scheme or a variable that was not filled in.",
    ),
    PullError(
        r"ErrImageNeverPull",
        "Its imagePullPolicy is Never, and {node} does not have the image.",
        "load the image onto the nodes, or allow the pull",
        "To allow it, set imagePullPolicy to IfNotPresent.",
    ),
    PullError(
        r"toomanyrequests|too many requests|rate limit",
        "{registry} has reached its rate limit for this node or account.",
        "pull with an account, use a mirror, or wait",
        DENIED.step,
        credentials_may_help=True,
    ),
    PullError(
        r"HTTP response to HTTPS client|does not look like a TLS handshake",
        "{registry} speaks plain HTTP, and the runtime on {node} expects TLS.",
        "serve the registry over TLS",
        "Or declare it as plain HTTP in the runtime's settings on every node.",
    ),
    PullError(
        r"x509:|tls: ",
        "{node} does not accept the TLS certificate of {registry}.",
        "renew the registry's certificate, or give the nodes its authority",
        "For containerd, the authority goes in /etc/containerd/certs.d/{registry}/. Keep verification on.",
    ),
    PullError(
        r"no such host|lookup \S+",
        "{node} cannot resolve the name {registry}.",
        "correct the registry's name, or the node's DNS",
        "Images are pulled with the node's resolver, not the cluster's: check /etc/resolv.conf there.",
    ),
    PullError(
        r"dial tcp|timeout|deadline exceeded|connection re|unreachable|RegistryUnavailable|\b50[234] ",
        "{node} cannot reach {registry}.",
        "check that the registry is up, and the node's route, proxy and firewall",
        "On the node, try: crictl pull {image}",
    ),
    PullError(
        r"no space left",
        "The disk of {node} is full.",
        "free space on the node",
        "On the node, remove unused images: crictl rmi --prune",
    ),
    PullError(
        r"no match for platform|no matching manifest|no image found in (?:image index|manifest list)",
        "The image has no build for the platform of {node}.",
        "build the image for that platform, or select nodes that it supports",
        "See the nodes' platforms: kubectl get nodes -L kubernetes.io/arch",
    ),
    DENIED,
    PullError(
        r"not ?found|manifest unknown|name unknown",
        "{registry} has no such image or tag.",
        "correct the tag, or push the image",
        "See which tags exist at the registry; none is guessed here.",
        credentials_may_help=True,
    ),
    PullError(
        r"",
        "The runtime's reason is not known.",
        "find out why the pull fails",
        "On {node}, try: crictl pull {image}",
        credentials_may_help=True,
    ),
)


def classify(reason: str, message: str, image: str) -> PullError:
    """Names and addresses are left out first: a repository may be called anything."""
    words = re.sub(r'"[^"]*"|https?://\S+', "", message.replace(image, ""))
    return next(each for each in _ERRORS if re.search(each.pattern, f"{reason} {words}", re.IGNORECASE))
