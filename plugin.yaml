# The command tree, in the schema of kubectl's first plugins. Written by `python -m release describe`.
# It only describes: kubectl 1.12 and newer and krew ignore it, and older kubectl is not supported.
# To install, use krew-manifest.yaml.
name: fixit
shortDesc: Find the root cause of a Kubernetes fault and repair it, with a diff, a prompt, a backup and undo.
example: kubectl fixit diagnose
tree:
- name: diagnose
  shortDesc: Find what is broken, and why. Changes nothing.
  command: kubectl-fixit diagnose
  flags:
  - name: output
    desc: The form of the result.
    shorthand: o
    defValue: table
  - name: namespace
    desc: Only findings that touch this namespace.
    shorthand: n
  - name: all-namespaces
    desc: The whole cluster (the default).
    shorthand: A
  - name: selector
    desc: Only findings on objects with these labels.
    shorthand: l
  - name: skip
    desc: Leave a rule out. Repeatable.
  - name: min-age
    desc: How long a passing state must have lasted [60s].
    defValue: 60s
  - name: allow-incomplete
    desc: Do not exit 2 for checks that could not run.
  - name: fail-on
    desc: The lowest severity that exits 1.
    defValue: warning
  - name: contexts
    desc: Check every matching context.
  - name: filename
    desc: Read a dump (file, folder or -), not a cluster. Repeatable.
    shorthand: f
  - name: log
    desc: Read a journal or a pasted error (or -). Repeatable.
  - name: kubelet-version
    desc: The kubelet's version, if the node does not show it.
  - name: target-version
    desc: Warn of what this kubelet release will reject.
  - name: ssh
    desc: Reach a node by ssh. Repeatable.
  - name: node
    desc: Reach a node by a privileged pod. Repeatable.
  - name: node-root
    desc: 'A node''s files: / on the node, or a copy.'
  - name: allow-node-pod
    desc: Create that pod without asking.
  - name: node-image
    desc: That pod's image; it needs sh and nsenter.
  - name: offline
    desc: Never contact a cluster.
  - name: state-dir
    desc: Where runs are kept [$XDG_STATE_HOME/kubectl-fixit].
  - name: kubeconfig
    desc: This and the rest are as in kubectl.
  - name: context
    desc: The kubeconfig's context.
  - name: cluster
    desc: The kubeconfig's cluster.
  - name: user
    desc: The kubeconfig's user.
  - name: server
    desc: The API server's address.
    shorthand: s
  - name: token
    desc: A bearer token.
  - name: as
    desc: The user to impersonate.
  - name: as-group
    desc: A group to impersonate. Repeatable.
  - name: as-uid
    desc: The uid to impersonate.
  - name: certificate-authority
    desc: The server's CA.
  - name: client-certificate
    desc: A client certificate.
  - name: client-key
    desc: Its key.
  - name: tls-server-name
    desc: The name to verify.
  - name: insecure-skip-tls-verify
    desc: Do not verify the server.
  - name: request-timeout
    desc: How long to wait for an answer.
- name: apply
  shortDesc: Show each fix, ask, back up, write and verify.
  command: kubectl-fixit apply
  flags:
  - name: dry-run
    desc: Show the diffs and write nothing.
    defValue: none
  - name: 'yes'
    desc: Do not ask.
    shorthand: y
  - name: max-risk
    desc: The most that --yes approves.
    defValue: safe
  - name: override-owner
    desc: 'With --yes: change what Argo CD, Flux or an operator owns.'
  - name: timeout
    desc: How long to wait for each effect [2m].
    defValue: 120s
  - name: all
    desc: 'With --yes: every finding, but no irreversible fix.'
  - name: strategy
    desc: Use this fix instead of the default.
  - name: set
    desc: A value that only you know, for one finding.
  - name: save-plan
    desc: Save what a dry run shows.
  - name: plan
    desc: Apply exactly that saved plan.
  - name: export
    desc: Write the fixes as patch files; change nothing.
  - name: output
    desc: The form of the result.
    shorthand: o
    defValue: table
  - name: namespace
    desc: Only findings that touch this namespace.
    shorthand: n
  - name: all-namespaces
    desc: The whole cluster (the default).
    shorthand: A
  - name: selector
    desc: Only findings on objects with these labels.
    shorthand: l
  - name: skip
    desc: Leave a rule out. Repeatable.
  - name: min-age
    desc: How long a passing state must have lasted [60s].
    defValue: 60s
  - name: allow-incomplete
    desc: Do not exit 2 for checks that could not run.
  - name: filename
    desc: Read a dump (file, folder or -), not a cluster. Repeatable.
    shorthand: f
  - name: log
    desc: Read a journal or a pasted error (or -). Repeatable.
  - name: kubelet-version
    desc: The kubelet's version, if the node does not show it.
  - name: target-version
    desc: Warn of what this kubelet release will reject.
  - name: ssh
    desc: Reach a node by ssh. Repeatable.
  - name: node
    desc: Reach a node by a privileged pod. Repeatable.
  - name: node-root
    desc: 'A node''s files: / on the node, or a copy.'
  - name: allow-node-pod
    desc: Create that pod without asking.
  - name: node-image
    desc: That pod's image; it needs sh and nsenter.
  - name: offline
    desc: Never contact a cluster.
  - name: state-dir
    desc: Where runs are kept [$XDG_STATE_HOME/kubectl-fixit].
  - name: kubeconfig
    desc: This and the rest are as in kubectl.
  - name: context
    desc: The kubeconfig's context.
  - name: cluster
    desc: The kubeconfig's cluster.
  - name: user
    desc: The kubeconfig's user.
  - name: server
    desc: The API server's address.
    shorthand: s
  - name: token
    desc: A bearer token.
  - name: as
    desc: The user to impersonate.
  - name: as-group
    desc: A group to impersonate. Repeatable.
  - name: as-uid
    desc: The uid to impersonate.
  - name: certificate-authority
    desc: The server's CA.
  - name: client-certificate
    desc: A client certificate.
  - name: client-key
    desc: Its key.
  - name: tls-server-name
    desc: The name to verify.
  - name: insecure-skip-tls-verify
    desc: Do not verify the server.
  - name: request-timeout
    desc: How long to wait for an answer.
- name: undo
  shortDesc: Take back a run, with the same diff and prompt.
  command: kubectl-fixit undo
  flags:
  - name: dry-run
    desc: Show the diffs and write nothing.
    defValue: none
  - name: 'yes'
    desc: Do not ask.
    shorthand: y
  - name: max-risk
    desc: The most that --yes approves.
    defValue: safe
  - name: override-owner
    desc: 'With --yes: change what Argo CD, Flux or an operator owns.'
  - name: timeout
    desc: How long to wait for each effect [2m].
    defValue: 120s
  - name: output
    desc: The form of the result.
    shorthand: o
    defValue: table
  - name: namespace
    desc: Flag writes outside it.
    shorthand: n
  - name: ssh
    desc: Reach a node by ssh. Repeatable.
  - name: node
    desc: Reach a node by a privileged pod. Repeatable.
  - name: node-root
    desc: 'A node''s files: / on the node, or a copy.'
  - name: allow-node-pod
    desc: Create that pod without asking.
  - name: node-image
    desc: That pod's image; it needs sh and nsenter.
  - name: offline
    desc: Never contact a cluster.
  - name: state-dir
    desc: Where runs are kept [$XDG_STATE_HOME/kubectl-fixit].
  - name: kubeconfig
    desc: This and the rest are as in kubectl.
  - name: context
    desc: The kubeconfig's context.
  - name: cluster
    desc: The kubeconfig's cluster.
  - name: user
    desc: The kubeconfig's user.
  - name: server
    desc: The API server's address.
    shorthand: s
  - name: token
    desc: A bearer token.
  - name: as
    desc: The user to impersonate.
  - name: as-group
    desc: A group to impersonate. Repeatable.
  - name: as-uid
    desc: The uid to impersonate.
  - name: certificate-authority
    desc: The server's CA.
  - name: client-certificate
    desc: A client certificate.
  - name: client-key
    desc: Its key.
  - name: tls-server-name
    desc: The name to verify.
  - name: insecure-skip-tls-verify
    desc: Do not verify the server.
  - name: request-timeout
    desc: How long to wait for an answer.
- name: history
  shortDesc: List past runs and their outcomes.
  command: kubectl-fixit history
  flags:
  - name: output
    desc: The form of the result.
    shorthand: o
    defValue: table
  - name: state-dir
    desc: Where runs are kept [$XDG_STATE_HOME/kubectl-fixit].
- name: rules
  shortDesc: List the faults that it knows.
  command: kubectl-fixit rules
  flags:
  - name: output
    desc: The form of the result.
    shorthand: o
    defValue: table
- name: explain
  shortDesc: Describe one rule's cause, evidence, fixes and risks.
  command: kubectl-fixit explain
  flags: []
- name: rbac
  shortDesc: Print the least roles for diagnosing and for fixing.
  command: kubectl-fixit rbac
  flags:
  - name: all
    desc: Add a role for all fixes.
  - name: namespace
    desc: Roles for one namespace.
    shorthand: n
  - name: sensitive
    desc: Add get on Secrets and nodes/proxy, which sharpen a few findings.
  - name: node-pod
    desc: Add what --node needs.
  - name: output
    desc: The form of the result.
    shorthand: o
    defValue: yaml
- name: schema
  shortDesc: Print the JSON Schema of a document.
  command: kubectl-fixit schema
  flags: []
- name: version
  shortDesc: Print the version.
  command: kubectl-fixit version
  flags:
  - name: output
    desc: The form of the result.
    shorthand: o
    defValue: table
