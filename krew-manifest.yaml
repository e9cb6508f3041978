# Written by scripts/bundle. The checksums are those of the archives that it built.
apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: fixit
spec:
  version: v0.1.0
  shortDescription: Find a fault's root cause and repair it, with undo
  description: |
    Finds the root cause of a fault in a cluster or on a node, and repairs it.
    Every change is shown as a diff, confirmed, backed up and verified, and the
    run can be undone. It also reads dumps and logs, with no cluster. Nothing is
    installed in the cluster.
  caveats: |
    For tab completion (kubectl 1.26 or newer), put its helper on your PATH:
      krew=${KREW_ROOT:-$HOME/.krew}
      cp "$krew"/store/fixit/*/kubectl_complete-fixit "$krew"/bin/
  platforms:
  - selector:
      matchLabels:
        os: linux
        arch: amd64
    uri: dist/kubectl-fixit_v0.1.0_linux_amd64.tar.gz
    sha256: 080f61c380b2ae360beb924e2a326f2811d31b29046010c29bce1c62b4e68b3b
    bin: kubectl-fixit
