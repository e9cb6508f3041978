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
    sha256: e0e3b9ade32c4a04e255fad4d0ae94f9a5d6b33aff7d5e1277dd0e73c94ab009
    bin: kubectl-fixit
